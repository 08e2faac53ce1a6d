#include "editor/strokes/footprint.h"

#include <algorithm>
#include <numeric>

namespace farfield::editor {
namespace {

using world::kEditTileCells, world::kEditTileSamples;

/// How a kind of stroke fades out unless its brush says otherwise.
struct Softness {
  /// As shares of the radius, and of the root of a polygon's area.
  double ofRadius = 1, ofPolygon = 1.0 / 12;
  double cellsPerEdge = 10;
  /// How many cells away a sample still has an effect.
  double filter = 2.83;
};

Softness softnessOf(const edits::Action& action) {
  using std::holds_alternative;
  if (holds_alternative<edits::Flatten>(action) || holds_alternative<edits::Ramp>(action)) return {0.5};
  if (holds_alternative<edits::Raise>(action)) return {.cellsPerEdge = 13};
  if (holds_alternative<edits::Erode>(action)) return {.cellsPerEdge = 16};
  if (holds_alternative<edits::Stamp>(action)) return {1.0 / 3};
  if (holds_alternative<edits::Paint>(action)) return {0.5, 1.0 / 16, 6, 1.42};
  if (holds_alternative<edits::Scatter>(action)) return {0.3, 1.0 / 16, 5, 1.42};
  if (holds_alternative<edits::Clear>(action)) return {1.0 / 20, 1.0 / 96, 1, 0};
  return {};
}

/// The widest cell that shows what the stroke draws.
double grainOf(const edits::Action& action, double size) {
  if (const auto* roughen = std::get_if<edits::Roughen>(&action)) return bumpSizeOf(*roughen, size) / 6;
  const auto* stamp = std::get_if<edits::Stamp>(&action);
  return stamp ? 2 * size / double(std::max(stamp->heights.size(), stamp->heights.front().size())) : size;
}

}  // namespace

double lengthOf(std::span<const dvec2> path) {
  double length = 0;
  for (size_t i = 1; i < path.size(); ++i) length += glm::distance(path[i - 1], path[i]);
  return length;
}

Footprint::Footprint(const world::EditGrid& grid, const Edit& stroke)
    : grid_(grid), closed_(brushOf(stroke)->path.empty()), hard_(std::holds_alternative<edits::Clear>(stroke.action)) {
  const edits::Brush& brush = *brushOf(stroke);
  if (closed_) points_ = cornersOf(brush.polygon, true);
  for (const edits::Place& place : brush.path) points_.push_back(toGlm(place));
  pressures_ = brush.pressure;
  if (std::holds_alternative<edits::Ramp>(stroke.action)) {
    const double length = lengthOf(points_);
    shares_.assign(points_.size(), 0);
    for (size_t i = 1; i < points_.size(); ++i)
      shares_[i] = shares_[i - 1] + glm::distance(points_[i - 1], points_[i]) / length;
  }

  const Softness softness = softnessOf(stroke.action);
  const double width = closed_ ? std::sqrt(areaOf(points_)) : brush.radius;
  size_ = closed_ ? width / 2 : width;
  double edge = width * (closed_ ? softness.ofPolygon : softness.ofRadius);
  if (brush.edge && !hard_) edge = closed_ ? *brush.edge : std::min(*brush.edge, width);
  level_ = grid.levelOfWidth(std::min(edge / softness.cellsPerEdge, grainOf(stroke.action, size_)));

  // Both limits are drawn in by the filter's reach, so that what the stroke promises holds between the samples too.
  const double cell = grid.cellWidth(level_);
  const bool keepsInside = hard_ || std::holds_alternative<edits::Scatter>(stroke.action);
  const double outer = !closed_ ? width : keepsInside ? 0 : edge;
  core_ = hard_ ? outer - cell : outer - edge + (closed_ || edge < width ? std::min(softness.filter, 2.0) * cell : 0);
  reach_ = hard_ ? outer + cell : std::max(outer - softness.filter * cell, core_ + cell);
}

Region Footprint::region() const {
  Region all{points_.front(), points_.front()};
  for (const dvec2 point : points_) all = world::hullOf(all, {point, point});
  return world::widened(all, dvec2(std::max(reach_, 0.0) + 3 * grid_.cellWidth(level_)));
}

double Footprint::samples() const {
  const dvec2 cell = grid_.cellSize(level_), box = glm::min(region().size(), dvec2(grid_.cells) * grid_.spacing);
  const double band = 2 * std::max(reach_, cell.x),
               area = (closed_ ? areaOf(points_) : 0) + (lengthOf(points_) + band) * band;
  return std::min(area, box.x * box.y) / (cell.x * cell.y);
}

float Footprint::profile(float distance) const {
  const float t = std::clamp(float((distance - core_) / (reach_ - core_)), 0.0f, 1.0f);
  return hard_ ? 1 - t : (1 - t * t) * (1 - t * t);
}

std::vector<double> Footprint::crossingsAt(double z) const {
  std::vector<double> crossings;
  for (uint32_t i = 0; i < points_.size(); ++i) {
    const dvec2 a = points_[i], b = endOf(i);
    if ((a.y > z) != (b.y > z)) crossings.push_back(a.x + (b.x - a.x) * (z - a.y) / (b.y - a.y));
  }
  std::ranges::sort(crossings);
  return crossings;
}

std::optional<Footprint::Touched> Footprint::quarterOf(const Touched& touched, int quarter) const {
  Touched part{touched.key.child(quarter)};
  if (!grid_.tilesAt(part.key.level).contains(part.key.at)) return std::nullopt;
  // Wide enough for the tile's apron, and for the filter of the stroke's own level.
  const double margin = std::max(reach_, -core_) + 3 * grid_.cellWidth(std::max(part.key.level, level_));
  const Region tile = grid_.regionOf(part.key), near = world::widened(tile, dvec2(margin));
  for (const uint32_t segment : touched.segments) {
    if (world::segmentTouches(points_[segment], endOf(segment), near)) part.segments.push_back(segment);
  }
  if (!part.segments.empty()) return part;
  const auto isWest = [&](double crossing) { return crossing < tile.low.x; };
  return closed_ && std::ranges::count_if(crossingsAt(tile.low.y), isWest) % 2 == 1 ? std::optional(part)
                                                                                    : std::nullopt;
}

void Footprint::gather(const Touched& touched, size_t firstSegment, std::vector<Touched>& tiles) const {
  if (firstSegment > 0 && (touched.segments.empty() || touched.segments.back() < firstSegment)) return;
  if (touched.key.level == level_) return tiles.push_back(touched);
  for (int quarter = 0; quarter < 4; ++quarter) {
    if (const auto part = quarterOf(touched, quarter)) gather(*part, firstSegment, tiles);
  }
}

std::vector<Footprint::Touched> Footprint::tiles(size_t firstPoint) const {
  Touched all{{grid_.top}, std::vector<uint32_t>(closed_ ? points_.size() : std::max<size_t>(points_.size() - 1, 1))};
  std::iota(all.segments.begin(), all.segments.end(), 0);
  std::vector<Touched> tiles;
  gather(all, firstPoint, tiles);
  return tiles;
}

void Footprint::addSegment(TileKey key, uint32_t segment, Samples& nearest, Weights& sums, Samples& totals) const {
  const dvec2 a = points_[segment], b = endOf(segment), along = b - a, cell = grid_.cellSize(key.level);
  const ivec2 corner = key.at * kEditTileCells;
  const Box near =
      grid_.samplesIn(key.level, world::widened({glm::min(a, b), glm::max(a, b)}, dvec2(std::max(reach_, -core_))));
  const Box box = Box{near.low - corner, near.high - corner}.within(kEditTileSamples);
  const dvec2 perLength = along / std::max(glm::dot(along, along), 1e-12);
  const size_t next = std::min<size_t>(segment + 1, points_.size() - 1);
  // Whole samples times the cell come out alike in every tile that holds them.
  const dvec2 origin = grid_.origin - a;
  for (int y = box.low.y; y < box.high.y; ++y) {
    const double z = origin.y + double(corner.y + y) * cell.y;
    const size_t row = indexOf({0, y});
    // The share of the segment at which it comes nearest, and the square of that distance.
    const auto approach = [&](int x) {
      const double east = origin.x + double(corner.x + x) * cell.x;
      const double share = std::min(std::max(east * perLength.x + z * perLength.y, 0.0), 1.0);
      const double missX = east - along.x * share, missZ = z - along.y * share;
      return std::pair(share, float(missX * missX + missZ * missZ));
    };
    // Most strokes need only this loop, which vectorises.
    float* nearestOfRow = &nearest[row];
    for (int x = box.low.x; x < box.high.x; ++x) nearestOfRow[x] = std::min(nearestOfRow[x], approach(x).second);
    if (pressures_.empty() && shares_.empty()) continue;
    for (int x = box.low.x; x < box.high.x; ++x) {
      const auto [share, square] = approach(x);
      const size_t i = row + size_t(x);
      if (!pressures_.empty()) {
        sums.weights[i] = std::max(sums.weights[i], profile(std::sqrt(square)) *
                                                        float(glm::mix(pressures_[segment], pressures_[next], share)));
      }
      if (shares_.empty()) continue;
      // The nearest segment has most of the say, so that a ramp has no step inside a bend.
      const float room = std::max(1 - square / float(reach_ * reach_), 0.0f),
                  say = (room * room) * (room * room) / (square + float(cell.x * cell.x));
      sums.shares[i] += say * float(glm::mix(shares_[segment], shares_[next], share));
      totals[i] += say;
    }
  }
}

Footprint::Weights Footprint::weightsOf(const Touched& touched) const {
  Weights out;
  Samples nearest, totals{};
  nearest.fill(1e30f);
  for (const uint32_t segment : touched.segments) addSegment(touched.key, segment, nearest, out, totals);
  const ivec2 corner = touched.key.at * kEditTileCells;
  for (int y = kEditTileSamples.low.y; y < kEditTileSamples.high.y; ++y) {
    const auto positionAt = [&](int x) { return grid_.positionOf(touched.key.level, corner + ivec2(x, y)); };
    const std::vector<double> crossings = closed_ ? crossingsAt(positionAt(0).y) : std::vector<double>();
    size_t crossed = 0;
    int first = kEditTileSamples.high.x, last = kEditTileSamples.low.x;
    for (int x = kEditTileSamples.low.x; x < kEditTileSamples.high.x; ++x) {
      while (crossed < crossings.size() && crossings[crossed] < positionAt(x).x) ++crossed;
      const size_t i = indexOf({x, y});
      if (crossed % 2 == 0 && nearest[i] == 1e30f) continue;
      if (pressures_.empty()) out.weights[i] = profile(std::sqrt(nearest[i]) * (crossed % 2 == 1 ? -1.0f : 1.0f));
      if (totals[i] > 0) out.shares[i] /= totals[i];
      if (out.weights[i] <= 0) continue;
      first = std::min(first, x);
      last = x + 1;
    }
    if (first < last) out.box = out.box.joined({{first, y}, {last, y + 1}});
  }
  return out;
}

}  // namespace farfield::editor
