#include "builder/water/streams.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "core/hash.h"
#include "editor/features/river.h"

namespace farfield::builder {
namespace {

using farfield::edits::River;

/// Cells from a source, a lake or a confluence to the next, over which the width stays the same.
struct Reach {
  std::vector<ivec2> cells;
  double width = 0;
  /// The level of the next lake downstream or of the sea, under which it must not sink.
  double base = -INFINITY;
  /// Those that end where it starts, and the one that it ends in.
  std::vector<size_t> feeders;
  std::optional<size_t> outflow;
  /// Infinity if no water gets there.
  double lastLevel = INFINITY;
  /// The level of the lowest pool so far. The next may back the stream up, but not above that.
  double lastPool = INFINITY;
  /// More than one if the ground breaks it.
  std::vector<River> rivers;
};

class Network {
 public:
  Network(const CellGrid& grid, const Drainage& drainage, StillWater& still, const world::Surface& surface)
      : grid_(grid), drainage_(drainage), still_(still), surface_(surface), drained_(grid, 1) {
    for (const ivec2 at : std::views::reverse(drainage.upstream())) {
      if (const auto next = drainage.next(at)) drained_[*next] += drained_[at];
    }
    least_ = leastDrained();
  }

  /// Each comes after its feeders.
  std::vector<Reach> reaches(double seaLevel);
  /// Gives a reach its rivers. `level` is that of the water that it starts in.
  void sound(Reach& reach, double level);

 private:
  [[nodiscard]] int leastDrained() const;
  [[nodiscard]] double widthAt(ivec2 cell) const {
    const double full = std::min(1.5 + 1.2 * std::sqrt(drained_[cell] * grid_.area() / 1e6), 200.0);
    // At its source it is a third of that.
    return std::round(10 * full * (1 - 0.67 * least_ / drained_[cell])) / 10;
  }
  void reachIntoLake(std::vector<ivec2>& cells);
  std::vector<dvec2> courseOf(const Reach& reach);
  double groundAt(dvec2 position) { return surface_.sourceHeight(position).value_or(0); }
  std::optional<double> levelAfter(std::span<const world::ShapePoint> steps, std::span<const ivec2> ends, Reach& reach,
                                   double level);

  const CellGrid& grid_;
  const Drainage& drainage_;
  StillWater& still_;
  world::Surface surface_;
  /// How many cells drain through each.
  PerCell<int> drained_;
  /// A stream begins at so many.
  int least_ = 0;
};

int Network::leastDrained() const {
  // A smaller catchment's stream is a trickle, or is lost in the grid. The length bounds the site's size.
  constexpr double kSmallestCatchment = 1e6, kFewestCells = 500, kMostMetres = 5e6;
  auto least = int(std::min(std::max(kSmallestCatchment / grid_.area(), kFewestCells), 1e9));
  const auto carries = [&](int drained) { return drained >= least; };
  while (double(std::ranges::count_if(drained_.pixels, carries)) * grid_.width() > kMostMetres) least += least / 2;
  return least;
}

/// A lake's outline may pass inside its outermost cells.
void Network::reachIntoLake(std::vector<ivec2>& cells) {
  const ivec2 last = cells.back(), heading = last - cells[cells.size() - 2];
  const auto depthOf = [&](ivec2 at) {
    return std::ranges::count_if(CellGrid::kAround, [&](ivec2 side) {
      return grid_.all().contains(at + side) && still_.lakeAt(at + side) == still_.lakeAt(last);
    });
  };
  if (!still_.lakeAt(last)) return;
  const ivec2 best = last + std::ranges::max(CellGrid::kAround, {}, [&](ivec2 side) {
                       const bool wet = grid_.all().contains(last + side) && still_.at(last + side) == still_.at(last);
                       return wet ? depthOf(last + side) + side.x * heading.x + side.y * heading.y : -9;
                     });
  if (grid_.all().contains(best) && still_.at(best) == still_.at(last)) cells.push_back(best);
}

std::vector<Reach> Network::reaches(double seaLevel) {
  PerCell<uint8_t> inflows(grid_, 0);
  std::vector<ivec2> carrying;
  for (const ivec2 at : std::views::reverse(drainage_.upstream())) {
    const auto next = drainage_.next(at);
    if (drained_[at] < least_ || !next || (still_.lakeAt(at) && still_.lakeAt(at) == still_.lakeAt(*next))) continue;
    carrying.push_back(at);
    ++inflows[*next];
  }
  std::vector<Reach> all;
  std::map<std::pair<int, int>, std::vector<size_t>> endingAt;
  for (const ivec2 first : carrying) {
    const auto feeders = endingAt.extract({first.x, first.y});
    if (!feeders && inflows[first] > 0) continue;
    Reach& reach = all.emplace_back(Reach{{first}, widthAt(first)});
    if (feeders) reach.feeders = feeders.mapped();
    for (const size_t feeder : reach.feeders) all[feeder].outflow = all.size() - 1;
    for (auto next = drainage_.next(first); next; next = drainage_.next(*next)) {
      reach.cells.push_back(*next);
      if (inflows[*next] > 1 || still_.lakeAt(*next) || widthAt(*next) > 1.15 * reach.width + 0.8) break;
    }
    const ivec2 last = reach.cells.back();
    endingAt[{last.x, last.y}].push_back(all.size() - 1);
    reach.base = still_.lakeAt(last) ? still_.lakeAt(last)->level : grid_[last].sea ? seaLevel : -INFINITY;
    for (int end = 0; end < 2; ++end) {
      reachIntoLake(reach.cells);
      std::ranges::reverse(reach.cells);
    }
  }
  for (Reach& reach : std::views::reverse(all)) {
    if (reach.outflow && !std::isfinite(reach.base)) reach.base = all[*reach.outflow].base;
  }
  return all;
}

/// The grid's zigzag is smoothed out, and each point slides back to the bottom of its valley.
std::vector<dvec2> Network::courseOf(const Reach& reach) {
  constexpr int kRounds = 4;
  constexpr double kFloor = 0.5;
  std::vector<dvec2> course;
  course.reserve(reach.cells.size());
  for (const ivec2 cell : reach.cells) course.push_back(grid_.lowestIn(cell));
  for (int round = 0; round < kRounds; ++round) {
    const std::vector<dvec2> before = course;
    for (size_t i = 1; i + 1 < course.size(); ++i) {
      const dvec2 along = before[i + 1] - before[i - 1],
                  across = dvec2(-along.y, along.x) / (glm::length(along) + 1e-6);
      course[i] = (before[i - 1] + 3.0 * before[i] + before[i + 1]) / 5.0;
      const dvec2 gradient = surface_.sourceAt(course[i], grid_.width() / 4).value_or(world::GroundPoint()).gradient;
      course[i] -= across * grid_.width() * std::clamp(0.6 * glm::dot(gradient, across), -0.2, 0.2);
    }
  }
  for (size_t i = 1; i + 1 < course.size(); ++i) {
    // A stream that is far narrower than a cell winds about, as far as the valley's floor is level.
    const dvec2 along = course[i + 1] - course[i - 1];
    const double wind = (i % 2 == 0 ? 0.07 : -0.07) * unitFromHash(hashCell(reach.cells[i], 1));
    const dvec2 aside = dvec2(-along.y, along.x) * wind * std::max(1 - 3 * reach.width / grid_.width(), 0.0);
    course[i] += aside * (kFloor / std::max(groundAt(course[i] + aside) - groundAt(course[i]), kFloor));
  }
  for (dvec2& point : course) point = grid_.stored(point);
  return course;
}

/// Over the steps of the curve from one cell to the next. Nothing if the water cannot get through.
std::optional<double> Network::levelAfter(std::span<const world::ShapePoint> steps, std::span<const ivec2> ends,
                                          Reach& reach, double level) {
  const double freeboard = editor::freeboardOf({.width = reach.width});
  for (const world::ShapePoint& step : steps) {
    const dvec2 aside = dvec2(-step.heading.y, step.heading.x) * reach.width / 2.0;
    const double middle = groundAt(step.at),
                 low = std::min({middle, groundAt(step.at - aside), groundAt(step.at + aside)});
    if ((grid_[ends.front()].sea || grid_[ends.back()].sea) && middle < reach.base) return reach.base;
    double surface = low - freeboard;
    bool pooled = false;
    for (const ivec2 cell : ends) {
      StillWater::Body* body = still_.at(cell);
      if (!body || low > body->level + (body->surveyed ? 0.5 : 0)) continue;
      body->filled = true;
      pooled |= !body->surveyed;
      if (!body->surveyed) {
        reach.lastPool = body->level = std::min({body->level, level + editor::kBackwater, reach.lastPool});
        if (still_.at(ends.front()) != still_.at(ends.back())) still_.floodAround(ends, body->level);
      }
      surface = body->level;
      if (surface <= level + editor::kBackwater) level = surface;
    }
    if (!pooled && low < reach.base - editor::kBackwater / 4 && still_.floodAround(ends, reach.base))
      surface = reach.base;
    level = std::min(level, surface);
    if (level < reach.base - editor::kBackwater || low - level > 2 * grid_.deepestCut()) return std::nullopt;
  }
  return level;
}

void Network::sound(Reach& reach, double level) {
  const double tolerance = std::clamp(std::round(grid_.width() / 2) / 100, 0.1, 3.0);
  const std::vector<dvec2> course = courseOf(reach);
  if (std::ranges::adjacent_find(course) != course.end()) return;
  const editor::Curve curve = editor::curveThrough(course, tolerance);
  const auto rises = [&](size_t from) { return groundAt(course[from + 1]) > groundAt(course[from]); };
  std::optional<size_t> first;
  double firstLevel = 0;
  const auto endAt = [&](size_t last) {
    if (first && last > *first) {
      River& river = reach.rivers.emplace_back(
          River{.width = reach.width, .level = std::round(1000 * firstLevel) / 1000, .tolerance = tolerance});
      for (size_t i = *first; i <= last; ++i) river.path.push_back({course[i].x, course[i].y});
    }
    first.reset();
  };
  for (size_t from = 0, step = 0; from + 1 < course.size(); ++from) {
    const size_t start = step;
    while (curve.steps[++step] != 0) {
    }
    if (!std::isfinite(level) && rises(from)) continue;
    if (!first) {
      const StillWater::Body* body = still_.at(reach.cells[from]);
      firstLevel = level = std::min(level, body ? body->level : groundAt(course[from]));
      first = from;
    }
    level = levelAfter(std::span(curve.points).subspan(start, step - start + 1),
                       std::span(reach.cells).subspan(from, 2), reach, level)
                .value_or(INFINITY);
    if (std::isfinite(level)) continue;
    // It sinks away at the bottom of its pit, and rises again beyond the sill.
    size_t last = from;
    while (last > *first && rises(last - 1)) --last;
    endAt(last);
    reach.lastPool = INFINITY;
  }
  endAt(course.size() - 1);
  reach.lastLevel = level;
}

/// A river goes on at the level of the water that it starts in, and drops to that which it ends in. So of the reaches
/// that meet, the lowest is laid first, then the one that they feed, and then the others.
std::vector<River> inOrderOfLaying(std::vector<Reach>& reaches) {
  std::vector<River> rivers;
  // With whether its lowest feeder has been laid.
  std::vector<std::pair<size_t, bool>> due;
  for (size_t i = 0; i < reaches.size(); ++i) {
    if (!reaches[i].outflow) due.emplace_back(i, false);
  }
  while (!due.empty()) {
    const auto [index, fed] = due.back();
    due.pop_back();
    Reach& reach = reaches[index];
    if (fed || reach.feeders.empty()) {
      std::ranges::move(reach.rivers, std::back_inserter(rivers));
      continue;
    }
    for (const size_t other : reach.feeders | std::views::drop(1)) due.emplace_back(other, false);
    due.emplace_back(index, true);
    due.emplace_back(reach.feeders.front(), false);
  }
  return rivers;
}

}  // namespace

std::vector<River> findStreams(const CellGrid& grid, const Drainage& drainage, StillWater& still,
                               const world::Surface& surface, double seaLevel) {
  Network network(grid, drainage, still, surface);
  std::vector<Reach> reaches = network.reaches(seaLevel);
  // A tributary may lower a pool that another stream has already passed through.
  for (size_t turn = 0; turn < 2 * reaches.size(); ++turn) {
    Reach& reach = reaches[turn % reaches.size()];
    reach.rivers.clear();
    reach.lastPool = INFINITY;
    for (const size_t feeder : reach.feeders) reach.lastPool = std::min(reach.lastPool, reaches[feeder].lastPool);
    std::ranges::stable_sort(reach.feeders, {}, [&](size_t feeder) { return reaches[feeder].lastLevel; });
    const StillWater::Body* lake = still.lakeAt(reach.cells.front());
    if (lake) reach.lastPool = lake->level;
    network.sound(reach, lake                    ? lake->level
                         : reach.feeders.empty() ? INFINITY
                                                 : reaches[reach.feeders.front()].lastLevel);
  }
  return inOrderOfLaying(reaches);
}

}  // namespace farfield::builder
