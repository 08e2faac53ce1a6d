#include "import/vector/sound_polygons.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>

#include "import/vector/clipping.h"

namespace farfield::import {
namespace {

constexpr double kStepsPerMetre = 100;

/// In whole steps, so that every test of sides is exact.
struct Corner {
  int64_t x = 0, y = 0;

  auto operator<=>(const Corner&) const = default;
};

/// From the lesser corner to the greater.
using Edge = std::pair<Corner, Corner>;
using Loop = std::vector<Corner>;

Corner cornerAt(dvec2 steps) { return {std::llround(steps.x), std::llround(steps.y)}; }
dvec2 stepsOf(Corner corner) { return {double(corner.x), double(corner.y)}; }
int64_t turnOf(Corner a, Corner b, Corner c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }
bool areOpposite(int64_t a, int64_t b) { return (a < 0 && b > 0) || (a > 0 && b < 0); }

void addEdges(const Loop& path, std::vector<Edge>& edges) {
  for (size_t i = 1; i < path.size(); ++i) {
    if (path[i - 1] != path[i]) edges.emplace_back(std::minmax(path[i - 1], path[i]));
  }
}

/// Sorts the edges. Two that are the same enclose nothing, and go.
void cancelPairs(std::vector<Edge>& edges) {
  std::ranges::sort(edges);
  size_t kept = 0;
  for (const Edge& edge : edges) {
    if (kept > 0 && edges[kept - 1] == edge) {
      --kept;
    } else {
      edges[kept++] = edge;
    }
  }
  edges.resize(kept);
}

/// Where sorted edges must be split, so that they meet only at their ends.
std::map<size_t, Loop> findSplits(const std::vector<Edge>& edges, bool& crossed) {
  std::map<size_t, Loop> splits;
  for (size_t i = 0; i < edges.size(); ++i) {
    const auto& [a, b] = edges[i];
    for (size_t j = i + 1; j < edges.size() && edges[j].first.x <= b.x; ++j) {
      const auto& [c, d] = edges[j];
      if (std::max(a.y, b.y) < std::min(c.y, d.y) || std::max(c.y, d.y) < std::min(a.y, b.y)) continue;
      const int64_t toC = turnOf(a, b, c), toD = turnOf(a, b, d), toA = turnOf(c, d, a), toB = turnOf(c, d, b);
      if (areOpposite(toC, toD) && areOpposite(toA, toB)) {
        const Corner at = cornerAt(glm::mix(stepsOf(a), stepsOf(b), double(toA) / (double(toA) - double(toB))));
        splits[i].push_back(at);
        splits[j].push_back(at);
        crossed = true;
      }
      if (toC == 0 && a < c && c < b) splits[i].push_back(c);
      if (toD == 0 && a < d && d < b) splits[i].push_back(d);
      if (toB == 0 && c < b && b < d) splits[j].push_back(b);
    }
  }
  return splits;
}

/// A crossing is rounded, which bends its edges and may make another. False if that does not end, or is a scribble.
bool untangle(std::vector<Edge>& edges, bool& crossed) {
  constexpr int kMostRounds = 16;
  const size_t mostEdges = 8 * edges.size() + 10'000;
  for (int round = 0; round < kMostRounds && edges.size() <= mostEdges; ++round) {
    cancelPairs(edges);
    std::map<size_t, Loop> splits = findSplits(edges, crossed);
    if (splits.empty()) return true;
    std::vector<Edge> split;
    for (size_t i = 0; i < edges.size(); ++i) {
      const auto [from, to] = edges[i];
      Loop path{from};
      if (const auto found = splits.find(i); found != splits.end()) {
        std::ranges::sort(found->second, {}, [&](Corner at) {
          return std::pair((at.x - from.x) * (to.x - from.x) + (at.y - from.y) * (to.y - from.y), at);
        });
        path.insert(path.end(), found->second.begin(), found->second.end());
      }
      path.push_back(to);
      addEdges(path, split);
    }
    edges = std::move(split);
  }
  return false;
}

/// Edge i has the ends 2i and 2i + 1.
Corner endOf(const std::vector<Edge>& edges, size_t end) {
  return end % 2 == 0 ? edges[end / 2].first : edges[end / 2].second;
}

/// Each corner has an even number of ends. Those that are neighbours around it are paired, so that no walk crosses
/// another.
std::vector<size_t> partnersOfEnds(const std::vector<Edge>& edges) {
  std::vector<size_t> ends(2 * edges.size()), partners(ends.size());
  std::iota(ends.begin(), ends.end(), 0);
  std::ranges::sort(ends, [&](size_t a, size_t b) {
    const Corner at = endOf(edges, a);
    if (at != endOf(edges, b)) return at < endOf(edges, b);
    return a % 2 != b % 2 ? a % 2 < b % 2 : turnOf(at, endOf(edges, a ^ 1), endOf(edges, b ^ 1)) > 0;
  });
  for (size_t i = 0; i < ends.size(); ++i) partners[ends[i]] = ends[i ^ 1];
  return partners;
}

/// In steps. A walk that comes back to a corner has closed a ring.
std::vector<Line> ringsOf(const std::vector<Edge>& edges) {
  const std::vector<size_t> partners = partnersOfEnds(edges);
  std::vector<bool> walked(edges.size());
  std::vector<Line> rings;
  for (size_t first = 0; first < edges.size(); ++first) {
    if (walked[first]) continue;
    Line walk{stepsOf(edges[first].first)};
    std::map<Corner, size_t> placeInWalk{{edges[first].first, 0}};
    for (size_t end = 2 * first; !walked[end / 2]; end = partners[end ^ 1]) {
      walked[end / 2] = true;
      const Corner next = endOf(edges, end ^ 1);
      const auto [seen, isNew] = placeInWalk.emplace(next, walk.size());
      if (isNew) {
        walk.push_back(stepsOf(next));
        continue;
      }
      rings.emplace_back(walk.begin() + ptrdiff_t(seen->second), walk.end());
      for (; walk.size() > seen->second + 1; walk.pop_back()) placeInWalk.erase(cornerAt(walk.back()));
    }
  }
  return rings;
}

/// Gives the x of each side that crosses the line at `y`.
void forEachCrossing(const Line& ring, double y, auto&& visit) {
  for (size_t i = 0; i < ring.size(); ++i) {
    const dvec2 a = ring[i], b = ring[(i + 1) % ring.size()];
    if ((a.y > y) != (b.y > y)) visit(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y));
  }
}

bool encloses(const Line& ring, dvec2 point) {
  bool inside = false;
  forEachCrossing(ring, point.y, [&](double x) { inside ^= x > point.x; });
  return inside;
}

/// Of rings in steps that do not cross: one directly within an outline is its hole.
std::vector<Polygon> nested(const std::vector<Line>& rings) {
  struct Ring {
    const Line* steps;
    double area;
    Region box;
    std::optional<size_t> outlineOf;
  };
  std::vector<Ring> sorted;
  sorted.reserve(rings.size());
  for (const Line& ring : rings) sorted.push_back({&ring, signedArea(ring), boxOf(ring)});
  std::ranges::stable_sort(sorted, {}, [](const Ring& ring) { return -std::abs(ring.area); });
  std::vector<Polygon> polygons;
  for (auto ring = sorted.begin(); ring != sorted.end(); ++ring) {
    // Rings may share corners, but not the middle of a side.
    const dvec2 probe = ((*ring->steps)[0] + (*ring->steps)[1]) / 2.0;
    const auto around = std::find_if(std::reverse_iterator(ring), sorted.rend(), [&](const Ring& larger) {
      return larger.box.contains(probe) && encloses(*larger.steps, probe);
    });
    const auto parent = around == sorted.rend() ? std::nullopt : around->outlineOf;
    Line corners = *ring->steps;
    for (dvec2& corner : corners) corner /= kStepsPerMetre;
    if ((ring->area < 0) != parent.has_value()) std::reverse(corners.begin() + 1, corners.end());
    if (parent) {
      polygons[*parent].holes.push_back(std::move(corners));
    } else {
      ring->outlineOf = polygons.size();
      polygons.push_back({std::move(corners)});
    }
  }
  return polygons;
}

/// The axis and the place of a cut through the middle one of its holes, or else through its own middle.
std::pair<int, double> cutThrough(const Polygon& polygon) {
  const dvec2 size = boxOf(polygon.outline).size();
  const int axis = size.x >= size.y ? 0 : 1;
  std::vector<double> places;
  places.reserve(polygon.holes.size());
  for (const Line& hole : polygon.holes) places.push_back(boxOf(hole).low[axis] + boxOf(hole).size()[axis] / 2);
  if (places.empty()) return {axis, boxOf(polygon.outline).low[axis] + size[axis] / 2};
  std::ranges::sort(places);
  return {axis, places[places.size() / 2]};
}

}  // namespace

SoundPolygons soundPartsOf(const Polygon& polygon, const Region& box) {
  const Region inSteps{glm::ceil(box.low * kStepsPerMetre - 1e-3), glm::floor(box.high * kStepsPerMetre + 1e-3)};
  std::vector<Edge> edges;
  const auto addRing = [&](Line ring) {
    for (dvec2& point : ring) point *= kStepsPerMetre;
    Loop path;
    for (const dvec2 point : clipRing(std::move(ring), inSteps)) path.push_back(cornerAt(point));
    if (!path.empty()) path.push_back(path.front());
    addEdges(path, edges);
  };
  addRing(polygon.outline);
  std::ranges::for_each(polygon.holes, addRing);
  SoundPolygons sound;
  if (untangle(edges, sound.repaired)) sound.polygons = nested(ringsOf(edges));
  return sound;
}

std::vector<Line> withoutHoles(Polygon polygon, size_t mostCorners) {
  // No cut would open a hole that is narrower.
  constexpr double kNarrowest = 5 / kStepsPerMetre;
  const auto isNarrow = [](const Line& ring) {
    return std::min(boxOf(ring).size().x, boxOf(ring).size().y) < kNarrowest;
  };
  std::vector<Line> outlines;
  for (std::vector<Polygon> left{std::move(polygon)}; !left.empty();) {
    Polygon next = std::move(left.back());
    left.pop_back();
    if (isNarrow(next.outline)) continue;
    std::erase_if(next.holes, isNarrow);
    if (next.holes.empty() && next.outline.size() <= mostCorners) {
      outlines.push_back(std::move(next.outline));
      continue;
    }
    const auto [axis, at] = cutThrough(next);
    Region before = boxOf(next.outline), after = before;
    before.high[axis] = after.low[axis] = std::round(at * kStepsPerMetre) / kStepsPerMetre;
    for (const Region& half : {after, before})
      std::ranges::move(soundPartsOf(next, half).polygons, std::back_inserter(left));
  }
  return outlines;
}

dvec2 pointWithin(const Polygon& polygon) {
  const Region box = boxOf(polygon.outline);
  const double y = (box.low.y + box.high.y) / 2;
  std::vector<double> crossings;
  const auto add = [&](double x) { crossings.push_back(x); };
  forEachCrossing(polygon.outline, y, add);
  for (const Line& hole : polygon.holes) forEachCrossing(hole, y, add);
  std::ranges::sort(crossings);
  dvec2 widest(box.low.x);
  for (size_t i = 1; i < crossings.size(); i += 2) {
    if (crossings[i] - crossings[i - 1] > widest.y - widest.x) widest = {crossings[i - 1], crossings[i]};
  }
  return {(widest.x + widest.y) / 2, y};
}

}  // namespace farfield::import
