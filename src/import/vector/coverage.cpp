#include "import/vector/coverage.h"

#include <algorithm>
#include <numbers>

namespace farfield::import {
namespace {

/// Dots along each side of a sample's cell.
constexpr int kDotsPerSide = 4;

/// A window of samples as a finer raster of dots, which are covered or not.
class Dots {
 public:
  Dots(const Window& window, dvec2 origin, dvec2 spacing)
      : dots_(window.size() * kDotsPerSide, 0),
        step_(spacing / double(kDotsPerSide)),
        first_(origin + (dvec2(window.first) - 0.5) * spacing + step_ / 2.0) {}

  [[nodiscard]] Region region() const { return {first_, first_ + dvec2(dots_.size - 1) * step_}; }

  void fill(const Polygon& polygon) {
    cross(polygon.outline);
    for (const Line& hole : polygon.holes) cross(hole);
    fillBetweenCrossings();
  }

  void stroke(const Line& line, double radius) {
    for (size_t i = line.size() > 1 ? 1 : 0; i < line.size(); ++i) {
      const dvec2 a = line[i == 0 ? 0 : i - 1], b = line[i];
      if (!meet({glm::min(a, b) - radius, glm::max(a, b) + radius}, region())) continue;
      // Half a circle around each end.
      constexpr int kSides = 12;
      const double heading = std::atan2(b.y - a.y, b.x - a.x);
      std::array<dvec2, 2 * (kSides + 1)> ring{};
      for (int corner = 0; corner <= kSides; ++corner) {
        const double angle = heading + std::numbers::pi * (double(corner) / kSides - 0.5);
        const dvec2 reach = radius * dvec2(std::cos(angle), std::sin(angle));
        ring[size_t(corner)] = b + reach;
        ring[size_t(corner) + kSides + 1] = a - reach;
      }
      cross(ring);
      fillBetweenCrossings();
    }
  }

  [[nodiscard]] Samples shares() const {
    Samples samples(dots_.size / kDotsPerSide, 0.0f);
    for (int y = 0; y < dots_.size.y; ++y) {
      for (int x = 0; x < dots_.size.x; ++x)
        samples.at(x / kDotsPerSide, y / kDotsPerSide) += float(dots_.at(x, y)) / (kDotsPerSide * kDotsPerSide);
    }
    return samples;
  }

 private:
  /// The first dot at or after a place along an axis, or the count of dots.
  [[nodiscard]] int dotFrom(double place, int axis) const {
    return int(std::clamp(std::ceil((place - first_[axis]) / step_[axis]), 0.0, double(dots_.size[axis])));
  }

  void cross(std::span<const dvec2> ring) {
    for (size_t i = 0; i < ring.size(); ++i) {
      const dvec2 a = ring[i], b = ring[(i + 1) % ring.size()];
      for (int row = dotFrom(std::min(a.y, b.y), 1), end = dotFrom(std::max(a.y, b.y), 1); row < end; ++row)
        crossings_.emplace_back(row, dotFrom(glm::mix(a.x, b.x, (first_.y + row * step_.y - a.y) / (b.y - a.y)), 0));
    }
  }

  void fillBetweenCrossings() {
    std::ranges::sort(crossings_);
    for (size_t i = 0; i + 1 < crossings_.size(); i += 2) {
      const auto [row, from] = crossings_[i];
      std::fill_n(&dots_.at(0, row) + from, crossings_[i + 1].second - from, 1);
    }
    crossings_.clear();
  }

  Raster<uint8_t> dots_;
  dvec2 step_, first_;
  /// Rows and columns.
  std::vector<std::pair<int, int>> crossings_;
};

}  // namespace

Grid coverageOf(std::shared_ptr<const Covered> covered, ivec2 samples, dvec2 origin, dvec2 spacing) {
  const auto boxes = std::make_shared<std::vector<Region>>();
  for (const Polygon& polygon : covered->polygons) boxes->push_back(boxOf(polygon.outline));
  for (const auto& [line, radius] : covered->strokes) {
    const Region box = boxOf(line);
    boxes->push_back({box.low - radius, box.high + radius});
  }
  const auto draw = [=, covered = std::move(covered)](const Window& piece) -> Result<Samples> {
    Dots dots(piece, origin, spacing);
    const Region region = dots.region();
    for (size_t i = 0, polygons = covered->polygons.size(); i < boxes->size(); ++i) {
      if (!meet((*boxes)[i], region)) continue;
      i < polygons ? dots.fill(covered->polygons[i])
                   : dots.stroke(covered->strokes[i - polygons].first, covered->strokes[i - polygons].second);
    }
    return dots.shares();
  };
  constexpr int kPieceSide = 256;
  return {samples, [draw](const Window& window) { return readInPieces(window, kPieceSide, draw); }};
}

}  // namespace farfield::import
