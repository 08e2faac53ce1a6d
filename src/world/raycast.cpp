#include "world/raycast.h"

#include <algorithm>
#include <bit>

namespace farfield::world {
namespace {

/// A Catmull-Rom patch leaves the range of its samples by at most this share of that range: (1.25^2 - 1) / 2.
constexpr double kCubicOvershoot = 0.28125;

/// Distances along the ray.
struct Stretch {
  double from, to;
};

/// Walks down from the whole world to single cells, nearest first, skipping all that the ray passes over or under.
class GroundRay {
 public:
  GroundRay(Surface& surface, dvec3 origin, dvec3 direction)
      : surface_(surface),
        terrain_(surface.terrain()),
        heights_(terrain_.heights),
        origin_(origin),
        direction_(direction),
        detail_(terrain_.detail.bound(heights_.spacing)),
        stepsPerCell_(8 << terrain_.detail.octaves(heights_.spacing)) {}

  std::optional<RayHit> cast(double maxDistance) {
    search(ivec2(0), heights_.tileCells << (heights_.levels() - 1), {0, maxDistance});
    if (missing_) return {};
    return result_;
  }

 private:
  [[nodiscard]] dvec3 pointAt(double distance) const { return origin_ + distance * direction_; }
  [[nodiscard]] double slackOf(double range) const { return kCubicOvershoot * range + detail_ + 0.01; }

  [[nodiscard]] Stretch between(Stretch stretch, int axis, double low, double high) const {
    if (direction_[axis] == 0) return origin_[axis] >= low && origin_[axis] <= high ? stretch : Stretch{1, 0};
    const double a = (low - origin_[axis]) / direction_[axis], b = (high - origin_[axis]) / direction_[axis];
    return {std::max(stretch.from, std::min(a, b)), std::min(stretch.to, std::max(a, b))};
  }

  /// The heights between which the ground of a tile lies. Its record leaves out the samples just beyond it, which
  /// also shape that ground; its neighbours' records cover those.
  [[nodiscard]] dvec2 tileRange(TileKey key) const {
    float low = 1e30f, high = -1e30f;
    for (int i = 0; i < 9; ++i) {
      const ivec2 at = glm::clamp(key.at + ivec2(i % 3, i / 3) - 1, ivec2(0), heights_.tileCount(key.level) - 1);
      low = std::min(low, heights_.record({key.level, at}).low);
      high = std::max(high, heights_.record({key.level, at}).high);
    }
    return {heights_.record(key).low - slackOf(high - low), heights_.record(key).high + slackOf(high - low)};
  }

  /// The same for a square of cells.
  std::optional<dvec2> groundRange(ivec2 first, int cells) {
    if (cells >= heights_.tileCells) {
      return tileRange({std::countr_zero(uint32_t(cells / heights_.tileCells)), first / cells});
    }
    const auto tile = surface_.tiles().tile(heights_, {0, first / heights_.tileCells});
    if (!tile) return {};
    float low = 1e30f, high = -1e30f;
    const ivec2 corner = first % heights_.tileCells - 1;
    for (int y = corner.y; y < corner.y + cells + 3; ++y) {
      for (int x = corner.x; x < corner.x + cells + 3; ++x) {
        low = std::min(low, tile->at(x, y));
        high = std::max(high, tile->at(x, y));
      }
    }
    return dvec2(low - slackOf(high - low), high + slackOf(high - low));
  }

  /// True when the search is over.
  bool search(ivec2 first, int cells, Stretch stretch) {
    if (first.x >= heights_.samples.x - 1 || first.y >= heights_.samples.y - 1) return false;
    const dvec2 low = heights_.origin + dvec2(first) * heights_.spacing;
    const dvec2 high = heights_.origin + dvec2(glm::min(first + cells, heights_.samples - 1)) * heights_.spacing;
    stretch = between(between(stretch, 0, low.x, high.x), 2, low.y, high.y);
    if (!(stretch.from <= stretch.to)) return false;
    // Between a tile and a few cells, finding the range would cost more than it saves.
    if (cells >= heights_.tileCells || cells <= 4) {
      const auto range = groundRange(first, cells);
      missing_ = !range;
      if (missing_) return true;
      const Stretch close = between(stretch, 1, range->x, range->y);
      if (close.from > close.to) return false;
      if (cells == 1) return march(close);
    }
    const int nearest = (direction_.x < 0 ? 1 : 0) + (direction_.z < 0 ? 2 : 0);
    for (int i = 0; i < 4; ++i) {
      if (search(first + ivec2((i ^ nearest) & 1, (i ^ nearest) >> 1) * (cells / 2), cells / 2, stretch)) return true;
    }
    return false;
  }

  double clearanceAt(double distance) {
    const dvec3 point = pointAt(distance);
    const auto height = surface_.height(xz(point));
    missing_ |= !height;
    return point.y - height.value_or(0);
  }

  /// Steps are a small part of the finest feature, so only a graze that goes in and out within one can be missed.
  bool march(Stretch stretch) {
    const double cellsCrossed = glm::length(xz(direction_) / heights_.spacing) * (stretch.to - stretch.from);
    const int steps = 1 + int(cellsCrossed * std::max(stepsPerCell_, 32));
    Stretch step{stretch.from, stretch.from};
    const double first = clearanceAt(step.from);
    const auto crossed = [&](double distance) { return clearanceAt(distance) * first <= 0; };
    for (int i = 1; i <= steps && !missing_; ++i) {
      step = {step.to, glm::mix(stretch.from, stretch.to, double(i) / steps)};
      if (!crossed(step.to)) continue;
      for (int halving = 0; halving < 32; ++halving) {
        const double middle = (step.from + step.to) / 2;
        (crossed(middle) ? step.to : step.from) = middle;
      }
      const auto ground = surface_.at(xz(pointAt(step.to)));
      if (ground) result_ = {true, step.to, pointAt(step.to), ground->normal()};
      return true;
    }
    return missing_;
  }

  Surface& surface_;
  const Terrain& terrain_;
  const Pyramid& heights_;
  dvec3 origin_, direction_;
  double detail_;
  int stepsPerCell_;
  bool missing_ = false;
  RayHit result_;
};

}  // namespace

std::optional<RayHit> raycast(Surface& surface, dvec3 origin, dvec3 direction, double maxDistance) {
  const double length = glm::length(direction);
  if (!(length > 0) || !std::isfinite(length + origin.x + origin.y + origin.z) || !(maxDistance >= 0)) return RayHit{};
  return GroundRay(surface, origin, direction / length).cast(maxDistance);
}

}  // namespace farfield::world
