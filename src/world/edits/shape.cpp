#include "world/edits/shape.h"

#include <algorithm>

namespace farfield::world {
namespace {

Shape withPoints(const Shape& shape, std::vector<ShapePoint> points) {
  return {shape.kind,   shape.order, shape.material,    shape.halfWidth,
          shape.graded, shape.mix,   std::move(points), shape.bed};
}

void appendRuns(const Shape& road, const Region& region, std::vector<Shape>& parts) {
  bool running = false;
  for (size_t i = 1; i < road.points.size(); ++i) {
    const ShapePoint &a = road.points[i - 1], &b = road.points[i];
    const bool near = segmentTouches(a.at, b.at, widened(region, dvec2(std::max(road.reachAt(a), road.reachAt(b)))));
    if (near && !running) parts.push_back(withPoints(road, {a}));
    if (near) parts.back().points.push_back(b);
    running = near;
  }
}

/// One step of Sutherland and Hodgman's clipping: keeps the side where `sign` times a coordinate is under the limit's.
std::vector<ShapePoint> clippedRing(const std::vector<ShapePoint>& ring, int axis, double sign, double limit) {
  std::vector<ShapePoint> kept;
  const auto beyond = [&](const ShapePoint& point) { return sign * (point.at[axis] - limit); };
  for (size_t i = 0; i < ring.size(); ++i) {
    const ShapePoint &a = ring[i], &b = ring[(i + 1) % ring.size()];
    if (beyond(a) <= 0) kept.push_back(a);
    if (beyond(a) * beyond(b) >= 0) continue;
    const dvec2 crossing = a.at + (b.at - a.at) * (beyond(a) / (beyond(a) - beyond(b)));
    kept.emplace_back(a).at = {snapped(crossing.x, kPlaceStep), snapped(crossing.y, kPlaceStep)};
  }
  return kept;
}

size_t pointsIn(const std::vector<Shape>& shapes) {
  size_t count = 0;
  // An area that covers a cell is left with the cell's own four corners.
  for (const Shape& shape : shapes) count += shape.isLine() ? shape.points.size() : shape.points.size() - 3;
  return count;
}

}  // namespace

double Shape::reachAt(const ShapePoint& point) const { return halfWidth + wgsl::kShoulder + bankWidth(point.depth); }

Region Shape::region() const {
  Region all{points.front().at, points.front().at};
  for (const ShapePoint& point : points) all = hullOf(all, widened({point.at, point.at}, dvec2(reachAt(point))));
  return all;
}

void appendClipped(const Shape& shape, const Region& region, std::vector<Shape>& parts) {
  if (shape.isLine()) return appendRuns(shape, region, parts);
  // The edges that clipping makes lie too far out to matter inside the region.
  const Region outer = widened(region, dvec2(shape.reachAt(shape.points.front())));
  std::vector<ShapePoint> ring = shape.points;
  for (int axis = 0; axis < 2; ++axis) {
    ring = clippedRing(clippedRing(ring, axis, -1, std::floor(outer.low[axis])), axis, 1, std::ceil(outer.high[axis]));
  }
  if (ring.size() >= 3) parts.push_back(withPoints(shape, std::move(ring)));
}

Shape simplified(const Shape& shape, double tolerance) {
  const std::vector<ShapePoint>& points = shape.points;
  const auto spatial = [&](size_t i) { return dvec3(points[i].at.x, 4 * points[i].height, points[i].at.y); };
  std::vector<ShapePoint> kept{points.front()};
  std::vector<size_t> ends{points.size() - 1};
  for (size_t first = 0; !ends.empty();) {
    const size_t last = ends.back();
    const dvec3 chord = spatial(last) - spatial(first);
    const double perLength = 1 / std::max(glm::dot(chord, chord), 1e-12);
    std::pair<double, size_t> worst{tolerance * tolerance, first};
    float depth = 0;
    for (size_t i = first + 1; i < last; ++i) {
      const dvec3 from = spatial(i) - spatial(first);
      const dvec3 miss = from - chord * std::clamp(glm::dot(from, chord) * perLength, 0.0, 1.0);
      worst = std::max(worst, {glm::dot(miss, miss), i});
      depth = std::max(depth, points[i].depth);
    }
    if (worst.second != first) {
      ends.push_back(worst.second);
      continue;
    }
    kept.back().depth = std::max(kept.back().depth, depth);
    kept.emplace_back(points[last]).depth = std::max(points[last].depth, depth);
    first = last;
    ends.pop_back();
  }
  return !shape.isLine() && kept.size() < 3 ? shape : withPoints(shape, std::move(kept));
}

Features::Features(const EditGrid& grid, TileKey key, std::vector<Shape> shapes, std::vector<PlantedTree> trees)
    : grid_(grid), key_(key), whole_{std::move(shapes)}, trees_(std::move(trees)) {
  if (key.level == grid.featureLevel && isWorthSplitting(whole_, key.level)) whole_.quarters = 1;
}

bool Features::isWorthSplitting(const Cell& cell, int level) const {
  constexpr size_t kFewPoints = 6;
  constexpr double kNarrowestCell = 16;
  return pointsIn(cell.shapes) > kFewPoints && level > grid_.finest &&
         grid_.cellWidth(level - 1) * kEditTileCells >= kNarrowestCell;
}

void Features::split() const {
  constexpr size_t kMostCopies = 24;
  const size_t budget = kMostCopies * pointsIn(whole_.shapes) + 256;
  std::vector<TileKey> keys{key_};
  for (size_t i = 0, spent = 0; i < keys.size() && spent < budget; ++i) {
    if (i > 0 && !isWorthSplitting(parts_[i - 1], keys[i].level)) continue;
    if (i > 0) parts_[i - 1].quarters = uint32_t(keys.size());
    for (int quarter = 0; quarter < 4; ++quarter) {
      const TileKey key = keys.emplace_back(keys[i].child(quarter));
      const Region region = widened(grid_.regionOf(key), grid_.cellSize(key.level));
      Cell cell;
      for (const Shape& shape : (i > 0 ? parts_[i - 1] : whole_).shapes) appendClipped(shape, region, cell.shapes);
      spent += pointsIn(cell.shapes);
      parts_.push_back(std::move(cell));
    }
  }
}

const Features::Cell& Features::quarter(const Cell& cell, int which) const {
  std::call_once(splitting_, [this] { split(); });
  return parts_[cell.quarters - 1 + uint32_t(which)];
}

const Features::Cell& Features::cellHolding(TileKey key) const {
  const Cell* cell = &whole();
  for (int shift = key_.level - 1 - key.level; shift >= 0 && cell->quarters != 0; --shift) {
    cell = &quarter(*cell, TileKey{0, key.at >> shift}.quarter());
  }
  return *cell;
}

}  // namespace farfield::world
