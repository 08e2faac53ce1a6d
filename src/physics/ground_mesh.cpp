#include "physics/ground_mesh.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "world/edits/volumes_near.h"

namespace farfield::physics {
namespace {

/// In metres: how far an edge may stray from the ground, and the length below which it is left as it is.
constexpr double kEdgeTolerance = 0.007, kShortestEdge = 0.04;
/// A longer edge is also tried at its quarters, since it may cross a bank whose middle lies on it.
constexpr double kLongEdge = 0.3;
constexpr double kNarrowestTriangle = 0.03;

/// Splits triangles where their edges miss the ground. Both triangles of an edge agree on whether it splits, and on
/// the square's border that depends on its ends alone, so squares agree too.
class Tessellation {
 public:
  explicit Tessellation(world::Surface& surface) : surface_(surface) {}

  uint32_t addPoint(dvec2 place) {
    points.emplace_back(place.x, heightAt(place), place.y);
    return uint32_t(points.size() - 1);
  }

  void addTriangle(std::array<uint32_t, 3> corners) {
    std::array<uint32_t, 3> from = corners;
    uint32_t middle = 0;
    double longest = 0;
    for (int turn = 0; turn < 3; ++turn, std::ranges::rotate(corners, corners.begin() + 1)) {
      const uint32_t between = middleOf(corners[0], corners[1]);
      const double length = glm::distance(xz(points[corners[0]]), xz(points[corners[1]]));
      if (between != 0 && length > longest) std::tie(from, middle, longest) = std::tuple(corners, between, length);
    }
    if (middle == 0) return void(indices.insert(indices.end(), corners.begin(), corners.end()));
    const auto [a, b, c] = from;
    const dvec2 base = xz(points[b] - points[a]), cut = xz(points[c] - points[middle]);
    // Slivers would pile up against an edge that only just stays whole.
    if (std::abs(base.x * cut.y - base.y * cut.x) < kNarrowestTriangle * glm::length(cut))
      middles_.try_emplace(keyOf(middle, c));
    addTriangle({a, middle, c});
    addTriangle({middle, b, c});
  }

  void addRectangle(const Region& region) {
    const uint32_t first = addPoint(region.low), east = addPoint({region.high.x, region.low.y}),
                   south = addPoint({region.low.x, region.high.y}), last = addPoint(region.high);
    addTriangle({first, south, east});
    addTriangle({east, south, last});
  }

  std::vector<dvec3> points;
  std::vector<uint32_t> indices;
  bool complete = true;

 private:
  static uint64_t keyOf(uint32_t a, uint32_t b) { return uint64_t(std::min(a, b)) << 32 | std::max(a, b); }

  double heightAt(dvec2 place) {
    const auto height = surface_.height(place);
    complete &= height.has_value();
    return height.value_or(0);
  }

  bool misses(dvec3 a, dvec3 b) {
    const double length = glm::distance(xz(a), xz(b));
    if (length < kShortestEdge || !complete) return false;
    // The tolerance is at right angles to the edge.
    const double allowed = kEdgeTolerance * glm::distance(a, b) / length;
    const auto missesAt = [&](dvec3 on) { return std::abs(heightAt(xz(on)) - on.y) > allowed; };
    return missesAt((a + b) / 2.0) ||
           (length > kLongEdge && (missesAt((3.0 * a + b) / 4.0) || missesAt((a + 3.0 * b) / 4.0)));
  }

  /// Zero, which is a corner of the square, for an edge that stays whole.
  uint32_t middleOf(uint32_t a, uint32_t b) {
    const auto [entry, isNew] = middles_.try_emplace(keyOf(a, b));
    if (isNew && misses(points[a], points[b])) entry->second = addPoint(xz(points[a] + points[b]) / 2.0);
    return entry->second;
  }

  world::Surface& surface_;
  std::unordered_map<uint64_t, uint32_t> middles_;
};

}  // namespace

std::optional<Collider> groundMeshOf(world::Surface& surface, dvec2 corner, int side) {
  const auto openings = world::Openings::in(surface, {corner, corner + double(side)});
  if (!openings) return std::nullopt;
  Tessellation mesh(surface);
  const auto row = uint32_t(side + 1);
  for (uint32_t i = 0; i < row * row; ++i) mesh.addPoint(corner + dvec2(uvec2(i % row, i / row)));
  for (uint32_t i = 0; i < row * (row - 1) && mesh.complete; ++i) {
    if (i % row == row - 1) continue;
    if (const Region square{xz(mesh.points[i]), xz(mesh.points[i + row + 1])};
        openings->any(square, &world::Opening::cut)) {
      openings->forEachWholePart(square, [&](const Region& part) { mesh.addRectangle(part); });
      continue;
    }
    mesh.addTriangle({i, i + row, i + 1});
    mesh.addTriangle({i + 1, i + row, i + row + 1});
  }
  if (!mesh.complete) return std::nullopt;
  const dvec3 origin(corner.x, std::round(mesh.points.front().y), corner.y);
  Collider ground{.position = toVec3(origin), .indices = std::move(mesh.indices)};
  for (const dvec3& point : mesh.points) {
    const vec3 offset = point - origin;
    ground.vertices.insert(ground.vertices.end(), {offset.x, offset.y, offset.z});
  }
  return ground;
}

}  // namespace farfield::physics
