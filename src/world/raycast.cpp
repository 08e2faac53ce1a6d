#include "world/raycast.h"

#include <algorithm>
#include <bit>

#include "world/edits/volumes_near.h"

namespace farfield::world {
namespace {

/// A Catmull-Rom patch leaves the range of its samples by at most this share of that range: (1.25^2 - 1) / 2.
constexpr double kCubicOvershoot = 0.28125;

/// Distances along the ray.
struct Stretch {
  double from, to;
};

/// Walks down from the whole world to single cells, and further where edits are finer, nearest first, skipping all that
/// the ray passes over or under. A square is `2^level` cells wide.
class GroundRay {
 public:
  GroundRay(Surface& surface, dvec3 origin, dvec3 direction)
      : surface_(surface),
        terrain_(surface.terrain()),
        heights_(terrain_.heights),
        origin_(origin),
        direction_(direction),
        detail_(terrain_.detail.bound(heights_.spacing)),
        stepsPerCell_(std::max(8 << terrain_.detail.octaves(heights_.spacing), 32)),
        tileLevel_(std::countr_zero(uint32_t(heights_.tileCells))) {}

  std::optional<RayHit> cast(double maxDistance) {
    search({tileLevel_ + heights_.levels() - 1}, {0, maxDistance});
    if (missing_) return {};
    return result_;
  }

 private:
  [[nodiscard]] dvec3 pointAt(double distance) const { return origin_ + distance * direction_; }
  [[nodiscard]] float slackOf(float range) const { return float(kCubicOvershoot * range + detail_ + 0.01); }

  [[nodiscard]] Stretch between(Stretch stretch, int axis, double low, double high) const {
    if (direction_[axis] == 0) return origin_[axis] >= low && origin_[axis] <= high ? stretch : Stretch{1, 0};
    const double a = (low - origin_[axis]) / direction_[axis], b = (high - origin_[axis]) / direction_[axis];
    return {std::max(stretch.from, std::min(a, b)), std::min(stretch.to, std::max(a, b))};
  }

  /// A tile's record leaves out the samples just beyond it, which also shape its ground; its neighbours' records cover
  /// those.
  [[nodiscard]] GroundBounds tileBounds(TileKey key) const {
    float low = 1e30f, high = -1e30f;
    for (int i = 0; i < 9; ++i) {
      const ivec2 at = glm::clamp(key.at + ivec2(i % 3, i / 3) - 1, ivec2(0), heights_.tileCount(key.level) - 1);
      low = std::min(low, heights_.record({key.level, at}).low);
      high = std::max(high, heights_.record({key.level, at}).high);
    }
    return {heights_.record(key).low, heights_.record(key).high, slackOf(high - low)};
  }

  std::optional<GroundBounds> sourceBounds(TileKey square) {
    if (square.level >= tileLevel_) return tileBounds({square.level - tileLevel_, square.at});
    const Box cells = Box{square.at, square.at + 1}.coarsened(-square.level);
    const auto tile = surface_.tiles().tile(heights_, {0, cells.low / heights_.tileCells});
    if (!tile) return {};
    float low = 1e30f, high = -1e30f;
    const ivec2 corner = cells.low % heights_.tileCells;
    Box{corner - 1, corner + cells.size() + 2}.forEach([&](ivec2 at) {
      low = std::min(low, tile->at(at.x, at.y));
      high = std::max(high, tile->at(at.x, at.y));
    });
    return GroundBounds{low, high, slackOf(high - low)};
  }

  std::optional<GroundBounds> boundsOf(TileKey square) {
    const auto source = sourceBounds(square);
    if (!source || !surface_.edits()) return source;
    return surface_.edits()->bounds({square.level - 4, square.at}, *source, true);
  }

  /// How many steps it takes to miss nothing across a square, or zero if its quarters must be looked at.
  int stepsAcross(TileKey square, const Region& region) {
    constexpr int kFewestSteps = 8;
    if (square.level > 0) return 0;
    const int steps = std::max(stepsPerCell_ >> -square.level, kFewestSteps);
    EditReader* edits = surface_.edits();
    if (!edits) return steps;
    const auto grain = edits->grainAt((region.low + region.high) / 2.0);
    missing_ |= !grain;
    // With cells this wide, one tile of the edits holds the square, and nothing finer lies in it.
    return grain && std::max(region.size().x, region.size().y) > 4 * *grain ? 0 : steps;
  }

  /// True when the search is over.
  bool search(TileKey square, Stretch stretch) {
    const double cells = EditGrid::scaleOf(square.level);
    const dvec2 first = dvec2(square.at) * cells, last = heights_.samples - 1;
    if (first.x >= last.x || first.y >= last.y) return false;
    const Region region{heights_.origin + first * heights_.spacing,
                        heights_.origin + glm::min(first + cells, last) * heights_.spacing};
    stretch = between(between(stretch, 0, region.low.x, region.high.x), 2, region.low.y, region.high.y);
    if (!(stretch.from <= stretch.to)) return false;
    // Between a tile and a few cells, finding the bounds would cost more than it saves.
    if (square.level >= tileLevel_ || square.level <= 2) {
      const auto bounds = boundsOf(square);
      missing_ = !bounds;
      if (missing_) return true;
      const Stretch close = between(stretch, 1, bounds->low - bounds->slack, bounds->high + bounds->slack);
      if (close.from > close.to) return false;
      if (const int steps = stepsAcross(square, region)) return march(close, steps / cells);
    }
    const int nearest = (direction_.x < 0 ? 1 : 0) + (direction_.z < 0 ? 2 : 0);
    for (int i = 0; i < 4; ++i) {
      if (search(square.child(i ^ nearest), stretch)) return true;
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
  bool march(Stretch stretch, double stepsPerCell) {
    const double cellsCrossed = glm::length(xz(direction_) / heights_.spacing) * (stretch.to - stretch.from);
    const int steps = 1 + int(cellsCrossed * stepsPerCell);
    Stretch step{stretch.from, stretch.from};
    double first = clearanceAt(step.from);
    const auto crossed = [&](double distance) { return clearanceAt(distance) * first <= 0; };
    for (int i = 1; i <= steps && !missing_; ++i) {
      step = {step.to, glm::mix(stretch.from, stretch.to, double(i) / steps)};
      if (!crossed(step.to)) continue;
      const double beyond = step.to;
      for (int halving = 0; halving < 32; ++halving) {
        const double middle = (step.from + step.to) / 2;
        (crossed(middle) ? step.to : step.from) = middle;
      }
      const dvec2 place = xz(pointAt(step.to));
      const auto openings = Openings::in(surface_, {place, place});
      missing_ |= !openings;
      if (openings && openings->cuts(place)) {
        first = clearanceAt(step.to = beyond);
        continue;
      }
      const auto ground = surface_.at(place);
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
  int stepsPerCell_, tileLevel_;
  bool missing_ = false;
  RayHit result_;
};

}  // namespace

std::optional<RayHit> raycast(Surface& surface, dvec3 origin, dvec3 direction, double maxDistance) {
  const double length = glm::length(direction);
  if (!(length > 0) || !std::isfinite(length + origin.x + origin.y + origin.z) || !(maxDistance >= 0)) return RayHit{};
  direction /= length;
  const auto ground = GroundRay(surface, origin, direction).cast(maxDistance);
  const EditReader* edits = surface.edits();
  if (!ground || !edits) return ground;
  const double reach = ground->hit ? ground->distance : std::min(maxDistance, 1e10);
  std::vector<VolumePointer> volumes;
  if (!gatherVolumes(edits->grid(), &edits->source(), origin, origin + reach * direction, 0, volumes)) return {};
  const RayHit wall = raycast(volumes, origin, direction, reach).ray;
  return wall.hit ? wall : ground;
}

}  // namespace farfield::world
