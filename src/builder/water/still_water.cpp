#include "builder/water/still_water.h"

#include <algorithm>

#include "editor/features/outline.h"
#include "editor/list/check.h"
#include "world/edits/shape.h"

namespace farfield::builder {
namespace {

/// In metres: a lake lies this far under its patch, so that what the outline leaves of that is dry.
constexpr double kUnderPatch = 0.15;
constexpr std::span<const ivec2> kCellSides(CellGrid::kAround.data(), 4);

/// The cells that connect to `first` by these steps and are not yet `seen`, as far as `joins` takes them in.
std::vector<ivec2> spreadFrom(ivec2 first, std::span<const ivec2> steps, PerCell<uint8_t>& seen, auto&& joins) {
  const world::Box all{ivec2(0), seen.size};
  std::vector<ivec2> cells{first};
  seen[first] = 1;
  for (size_t i = 0; i < cells.size(); ++i) {
    for (const ivec2 step : steps) {
      const ivec2 at = cells[i] + step;
      if (all.contains(at) && joins(at) && std::exchange(seen[at], 1) == 0) cells.push_back(at);
    }
  }
  return cells;
}

/// Each round takes out more of the grid's stairs, and hardly shrinks the ring (Taubin, 1995).
std::vector<dvec2> smoothedRing(std::vector<dvec2> ring, int rounds) {
  for (int pass = 0; pass < 2 * rounds; ++pass) {
    const std::vector<dvec2> before = ring;
    for (size_t i = 0; i < ring.size(); ++i) {
      const dvec2 between = (before[(i + ring.size() - 1) % ring.size()] + before[(i + 1) % ring.size()]) / 2.0;
      ring[i] += (between - before[i]) * (pass % 2 == 0 ? 0.6 : -0.5);
    }
  }
  return ring;
}

}  // namespace

void StillWater::add(Body body) {
  for (const ivec2 cell : body.cells) numbers_[cell] = int(bodies_.size());
  bodies_.push_back(std::move(body));
}

bool StillWater::isLake(std::span<const ivec2> patch) const {
  constexpr double kSmallestLake = 5000, kWideTerrace = 500'000;
  const world::Box all = grid_.all();
  const double area = double(patch.size()) * grid_.area();
  if (patch.size() < 8 || area < kSmallestLake || patch.size() > size_t(all.area() / 4)) return false;
  const float height = grid_[patch.front()].low, step = grid_.heightStep();
  double outside = 0, lower = 0, higher = 0, steep = 0, inner = 0;
  for (const ivec2 cell : patch) {
    const double before = outside + lower + higher;
    for (const ivec2 side : kCellSides) {
      if (!all.contains(cell + side)) {
        ++outside;
        continue;
      }
      const CellGrid::Cell& other = grid_[cell + side];
      if (other.high > height || other.low < height) ++(other.high > height ? higher : lower);
      steep += other.high > height + 1.5f * step ? 1 : 0;
    }
    inner += outside + lower + higher == before ? 1 : 0;
  }
  // A plain with hills on it is open to the world's edge, and a terrace has lower ground along one side.
  if (inner == 0 || 2 * outside > higher || 6 * lower > higher) return false;
  // Rounding leaves ragged flats on any gentle ground, whose rim is one step higher.
  return 2 * steep > higher || (area > kWideTerrace && 20 * lower < higher && inner > 3 * higher);
}

void StillWater::findLakes() {
  PerCell<uint8_t> seen(grid_, 0);
  world::Box{ivec2(0), grid_.all().high - ivec2(1, 0)}.forEach([&](ivec2 first) {
    const float height = grid_[first].low;
    const auto isLevel = [&](ivec2 at) {
      return grid_[at].low == height && grid_[at].high == height && !grid_[at].sea;
    };
    if (seen[first] != 0 || !isLevel(first) || !isLevel(first + ivec2(1, 0))) return;
    std::vector<ivec2> patch = spreadFrom(first, kCellSides, seen, isLevel);
    if (isLake(patch)) add({std::move(patch), height - kUnderPatch, true, true});
  });
}

void StillWater::findPools(Drainage& drainage) {
  const double widestPool = std::max(1.5e6, 64 * grid_.area());
  // The lowest level from which water still gets away.
  PerCell<float> needed(grid_, manifest_.climate.waterLevel.value_or(-INFINITY));
  for (const ivec2 at : drainage.upstream()) {
    const auto next = drainage.next(at);
    if (grid_[at].sea) continue;
    needed[at] = lakeAt(at) ? float(lakeAt(at)->level)
                            : std::max(grid_[at].low - grid_.deepestCut(), next ? needed[*next] : -INFINITY);
  }
  PerCell<uint8_t> seen(grid_, 0);
  for (const ivec2 first : drainage.upstream()) {
    const float level = needed[first];
    if (seen[first] != 0 || grid_[first].low >= level || grid_[first].sea) continue;
    bool leaks = false;
    std::vector<ivec2> cells = spreadFrom(first, CellGrid::kAround, seen, [&](ivec2 at) {
      if (grid_[at].low >= level) return false;
      leaks |= needed[at] < level;
      return needed[at] >= level && !grid_[at].sea;
    });
    if (double(cells.size()) * grid_.area() > widestPool) {
      drainage.end(std::ranges::min(cells, {}, [&](ivec2 at) { return grid_[at].low; }));
    } else if (!leaks) {
      add({std::move(cells), level});
    }
  }
}

bool StillWater::floodAround(std::span<const ivec2> cells, double level) {
  for (const ivec2 cell : cells) {
    for (const ivec2 side : CellGrid::kAround) {
      const ivec2 other = cell + side;
      if (grid_.all().contains(other) && grid_[other].low < level && !grid_[other].sea && !at(other)) return false;
    }
  }
  for (const ivec2 cell : cells) {
    Body* pool = at(cell);
    if (!pool || pool->surveyed || pool->level != level) continue;
    for (const ivec2 other : cells) {
      if (std::ranges::count(pool->cells, other) == 0) pool->cells.push_back(other);
    }
    return true;
  }
  const Body pool{{cells.begin(), cells.end()}, level, false, true};
  if (std::ranges::none_of(bodies_, [&](const Body& other) { return other.cells == pool.cells; }))
    bodies_.push_back(pool);
  return true;
}

std::vector<dvec2> StillWater::shoreOf(const Body& body) const {
  const auto inRows = [](ivec2 at) { return std::pair(at.y, at.x); };
  std::vector<ivec2> cells = body.cells;
  std::ranges::sort(cells, {}, inRows);
  const auto holds = [&](ivec2 at) { return std::ranges::binary_search(cells, inRows(at), {}, inRows); };
  // A pool's outline runs through the dry cells around it, so that its edge is where the ground crosses its level.
  const auto covers = [&](ivec2 at) {
    return holds(at) || (!body.surveyed && grid_.all().contains(at) &&
                         std::ranges::any_of(CellGrid::kAround, [&](ivec2 side) { return holds(at + side); }));
  };
  ivec2 start = std::ranges::max(body.cells, {}, [](ivec2 at) { return at.x; });
  while (covers(start + ivec2(1, 0))) ++start.x;
  std::vector<dvec2> shore;
  editor::walkOutline(start, covers, [&](ivec2 at, ivec2 out) {
    if (out.x != 0 && out.y != 0) return;
    const bool rises = body.surveyed && grid_.all().contains(at + out) && grid_[at + out].low > body.level;
    // A cell of many samples that is not level may still be lake for the most part.
    shore.push_back(grid_.positionOf(dvec2(at) + dvec2(out) * (!rises                       ? 0.05
                                                               : grid_.holdsSingleSamples() ? 0.25
                                                                                            : 0.49)));
  });
  return shore;
}

std::optional<farfield::edits::Lake> StillWater::featureOf(const Body& body) const {
  farfield::edits::Lake lake{.level = std::round(100 * body.level) / 100, .islands = body.surveyed ? 1 : 0.1};
  if (!body.surveyed) lake.depth = 0.1;
  const std::vector<dvec2> shore = shoreOf(body);
  // A narrow arm may cross itself when it is smoothed, and a long shore may have too many corners.
  for (const double tolerance : {0.03, 0.2, 0.5, 2.0}) {
    for (int rounds = body.surveyed ? 4 : 0; rounds >= 0; rounds -= 2) {
      world::Shape ring;
      for (const dvec2 corner : smoothedRing(shore, rounds)) ring.points.push_back({grid_.stored(corner)});
      lake.polygon.clear();
      for (const world::ShapePoint& point : simplified(ring, tolerance * grid_.width()).points)
        lake.polygon.push_back({point.at.x, point.at.y});
      if (editor::checkEdit(manifest_, {lake}, editor::Places::Inside)) return lake;
    }
  }
  return std::nullopt;
}

std::vector<farfield::edits::Lake> StillWater::features(bool surveyed) const {
  constexpr size_t kMostOfAKind = 5000;
  std::vector<const Body*> chosen;
  for (const Body& body : bodies_) {
    if (body.filled && body.surveyed == surveyed) chosen.push_back(&body);
  }
  std::ranges::stable_sort(chosen, std::greater(), [](const Body* body) { return body->cells.size(); });
  std::vector<farfield::edits::Lake> lakes;
  for (size_t i = 0; i < std::min(chosen.size(), kMostOfAKind); ++i) {
    if (auto lake = featureOf(*chosen[i])) lakes.push_back(*std::move(lake));
  }
  return lakes;
}

}  // namespace farfield::builder
