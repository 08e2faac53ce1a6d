#include "editor/features/lake.h"

#include <algorithm>
#include <queue>
#include <unordered_map>

#include "core/result.h"
#include "editor/features/outline.h"
#include "editor/strokes/footprint.h"

namespace farfield::editor {
namespace {

using world::Shape;

/// In metres: how far a lake stays under a sill that it would spill over.
constexpr double kUnderSill = 0.1;
constexpr double kOutlineTolerance = 0.05;
/// A flood is tried on ever coarser grids, until one holds it in this many nodes.
constexpr size_t kMostFloodNodes = 20'000;
constexpr double kFinestFloodCell = 1;

uint64_t codeOfNode(ivec2 node) { return uint64_t(uint32_t(node.y)) << 32 | uint32_t(node.x); }

/// Water that is poured in at the origin of a grid, and always takes the lowest node that it can reach.
struct Flood {
  enum class End { Held, Escaped, TooLarge };

  double cell = 0;
  End end = End::Held;
  /// The level at which it had each node, or infinity for one that it only came up to.
  std::unordered_map<uint64_t, double> levels;
  /// The highest of those.
  double sill = -INFINITY;
  world::Box nodes{ivec2(0), ivec2(1)};

  [[nodiscard]] bool covers(ivec2 node, double level) const {
    const auto found = levels.find(codeOfNode(node));
    return found != levels.end() && found->second < level;
  }
};

Flood pour(dvec2 origin, double level, double cell, Land& land) {
  using Shore = std::tuple<double, int, int>;
  Flood flood{cell};
  std::priority_queue<Shore, std::vector<Shore>, std::greater<>> shore;
  const auto reach = [&](ivec2 node) {
    if (!flood.levels.try_emplace(codeOfNode(node), INFINITY).second) return;
    flood.nodes = flood.nodes.joined({node, node + 1});
    shore.emplace(land.height(origin + dvec2(node) * cell, cell > 8 ? cell / 2 : 0, Land::Stage::Areas), node.y,
                  node.x);
  };
  reach(ivec2(0));
  while (std::get<0>(shore.top()) < level && land.complete()) {
    const auto [height, y, x] = shore.top();
    shore.pop();
    const dvec2 from = dvec2(x, y) * cell;
    flood.levels[codeOfNode({x, y})] = flood.sill = std::max(flood.sill, height);
    if (!land.extent().contains(origin + from) || std::max(std::abs(from.x), std::abs(from.y)) > kWidestFlood ||
        std::isfinite(land.waterLevel(origin + from, height, 0, Land::Stage::Areas))) {
      flood.end = Flood::End::Escaped;
      break;
    }
    if (flood.levels.size() > kMostFloodNodes) {
      flood.end = Flood::End::TooLarge;
      break;
    }
    for (const ivec2 side : kSides) reach(ivec2(x, y) + side);
  }
  return flood;
}

/// Through the dry nodes around all that is under a level, so that the water's edge is where the ground crosses it.
std::vector<dvec2> outlineOf(const Flood& flood, double level) {
  ivec2 start(0);
  flood.nodes.forEach([&](ivec2 node) {
    if (flood.covers(node, level) && node.x > start.x) start = node;
  });
  std::vector<dvec2> outline;
  walkOutline(
      start, [&](ivec2 node) { return flood.covers(node, level); },
      [&](ivec2 node, ivec2 out) {
        const dvec2 corner = dvec2(node + out) * flood.cell;
        if (outline.empty() || outline.back() != corner) outline.push_back(corner);
      });
  return outline;
}

Shape lakeShape(std::span<const dvec2> corners, dvec2 origin, double level, double cut) {
  Shape shape{.kind = Shape::Kind::Lake};
  for (const dvec2 corner : corners) {
    const dvec2 at = origin + corner;
    shape.points.push_back({{world::snapped(at.x, world::kPlaceStep), world::snapped(at.y, world::kPlaceStep)},
                            float(world::snapped(level, world::kHeightStep)),
                            storedDepth(cut)});
  }
  return shape;
}

std::string spillNote(double wanted, double level) {
  return concat("it would spill at ", wanted, " m, so its level is ", std::round(100 * level) / 100, " m.");
}

LaidLake floodHollow(dvec2 at, double wanted, Land& land, std::vector<std::string>& notes) {
  std::vector<Flood> floods;
  Region seen{at, at};
  do {
    const Flood& flood = floods.emplace_back(pour(at, wanted, kFinestFloodCell * double(1 << floods.size()), land));
    const world::Box around = flood.nodes.grown(2);
    seen = world::hullOf(seen, {at + dvec2(around.low) * flood.cell, at + dvec2(around.high) * flood.cell});
  } while (floods.back().end == Flood::End::TooLarge);
  if (!land.complete()) return {};

  // A finer grid that rose as far had already crossed the sill, and knows it better.
  const Flood& last = floods.back();
  const bool spills = last.end == Flood::End::Escaped;
  const Flood& best = *std::ranges::find_if(floods, [&](const Flood& flood) {
    return &flood == &last || (spills && flood.sill >= last.sill - 0.05 * last.cell);
  });
  const double level = spills ? best.sill - kUnderSill : wanted;
  if (!best.covers(ivec2(0), level)) {
    notes.push_back(spills ? "it holds no water, since there is no hollow there. Give it a polygon to dig one."
                           : concat("it holds no water, since the ground there is above ", wanted, " m."));
    return {std::nullopt, seen};
  }
  if (spills) notes.push_back(spillNote(wanted, level));
  return {simplified(lakeShape(outlineOf(best, level), at, level, 0), best.cell / 8), seen};
}

/// Nature leaves no corners on a shore.
std::vector<dvec2> rounded(std::span<const dvec2> corners) {
  constexpr double kLongestBend = 20, kShareOfSide = 0.35;
  constexpr int kSteps = 6;
  std::vector<dvec2> outline;
  for (size_t i = 0; i < corners.size(); ++i) {
    const auto towards = [&](size_t other) {
      const dvec2 side = corners[other % corners.size()] - corners[i];
      return side * std::min(kShareOfSide, kLongestBend / glm::length(side));
    };
    const dvec2 back = towards(i + corners.size() - 1), ahead = towards(i + 1);
    for (int step = 0; step <= kSteps; ++step) {
      const double t = double(step) / kSteps;
      outline.push_back(corners[i] + (1 - t) * (1 - t) * back + t * t * ahead);
    }
  }
  return outline;
}

Shape digLake(const edits::Lake& lake, Land& land, std::vector<std::string>& notes) {
  const std::vector<dvec2> corners = rounded(cornersOf(lake.polygon, true));
  const dvec2 rim = rimOf(corners, land, Land::Stage::Areas);
  // A surveyed level is trusted over a dip in the ground between samples.
  const double level = std::clamp(lake.level.value_or(rim.x - kUnderSill), rim.x - world::kDeepestEarthwork,
                                  lake.islands ? rim.y : rim.x);
  if (lake.level && *lake.level > level + kUnderSill) notes.push_back(spillNote(*lake.level, level));
  const double bed = lake.depth.value_or(std::clamp(std::sqrt(areaOf(corners)) / 20, 0.6, 12.0));
  Shape shape = lakeShape(corners, dvec2(0), level, lake.islands.value_or(rim.y - level) + bed);
  shape.halfWidth = float(world::snapped(lake.islands.value_or(0), world::kPlaceStep));
  shape.graded = true;
  shape.bed = storedDepth(bed);
  return simplified(shape, kOutlineTolerance);
}

}  // namespace

dvec2 rimOf(std::span<const dvec2> corners, Land& land, Land::Stage stage) {
  constexpr double kSoundingStep = 4, kMostSoundings = 64;
  dvec2 rim(INFINITY, -INFINITY);
  for (size_t i = 0; i < corners.size(); ++i) {
    const dvec2 side = corners[(i + 1) % corners.size()] - corners[i];
    const int count = int(std::min(std::ceil(glm::length(side) / kSoundingStep), kMostSoundings));
    for (int step = 0; step < count; ++step) {
      const double height = land.height(corners[i] + side * double(step) / double(count), 0, stage);
      rim = {std::min(rim.x, height), std::max(rim.y, height)};
    }
  }
  return rim;
}

LaidLake layLake(const edits::Lake& lake, uint32_t order, Land& land, std::vector<std::string>& notes) {
  LaidLake laid = lake.at ? floodHollow(toGlm(*lake.at), lake.level.value_or(0), land, notes)
                          : LaidLake{digLake(lake, land, notes)};
  if (laid.shape) laid.shape->order = order;
  return laid;
}

}  // namespace farfield::editor
