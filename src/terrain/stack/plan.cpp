#include "terrain/stack/plan.h"

#include <algorithm>
#include <bit>

#include "terrain/stack/stack.layout.h"
#include "terrain/stack/window.h"

namespace farfield::terrain {
namespace {

constexpr int kSmallestWindow = 256, kLargestWindow = wgsl::kStackPeriod / 4;
/// Each takes up to 12 MB more.
constexpr int kMostWideLevels = 4;
/// The roughest part of a world is about this much rougher than its typical ground.
constexpr double kRoughestShare = 3;
/// In pixel errors, at the rim of a window; a little under one, since the morph begins before the rim.
constexpr double kToleratedShortfall = 0.95;

/// In metres, at most.
constexpr double kEditedMeshCell = 0.125, kEditedNormalCell = 0.25;

int halvingsTo(const world::Terrain& terrain, double metres) {
  return int(std::ceil(std::log2(widestSpacing(terrain.heights) / metres)));
}

/// Enough levels below the source for a mesh within a centimetre of the surface, as far as 32-bit cells allow.
int finestLevelOf(const world::Terrain& terrain, bool edited) {
  const int wanted = std::max(halvingsTo(terrain, edited ? kEditedMeshCell : 0.5),
                              terrain.detail.octaves(terrain.heights.spacing) + 4);
  const int samples = std::max(terrain.heights.samples.x, terrain.heights.samples.y);
  return -std::min(std::min(wanted, 12), 28 - int(std::bit_width(uint32_t(samples))));
}

/// In metres, for a level above the source.
double typicalErrorOf(const world::Terrain& terrain, int level) {
  // A tile stores its worst error, of which the 99th percentile on screen is about this share.
  constexpr double kTypicalShare = 0.105;
  const world::Pyramid& heights = terrain.heights;
  // A world of one tile stores no error; this suits mountains.
  if (heights.levels() == 1) return (terrain.heightRange().y - terrain.heightRange().x) / 50;
  level = std::min(level, heights.levels() - 1);
  // Some 8 x 8 tiles are enough for a mean.
  const ivec2 count = heights.tileCount(level), stride = count / 8 + 1;
  const Box sampled{ivec2(0), divideRoundingUp(count, stride)};
  double sum = 0;
  sampled.forEach([&](ivec2 at) { sum += heights.record({level, at * stride}).error; });
  return kTypicalShare * sum / sampled.area();
}

/// The levels whose windows would end before the next coarser level is good enough, the worst first.
uint32_t wideLevelsOf(const world::Terrain& terrain, const View& view, const StackPlan& plan, uint32_t wide) {
  std::vector<double> shortfalls;
  for (int level = plan.finestLevel;; ++level) {
    const Window window(cellsOf(terrain.heights, level), level < plan.finestLayered ? plan.narrowSide : plan.side);
    if (window.whole()) break;
    const double error = kRoughestShare * coarseningError(terrain, level) + detailCoarseningError(terrain, level);
    shortfalls.push_back(error * view.focal / view.pixelError / window.reach());
  }
  while (std::popcount(wide) < kMostWideLevels) {
    const auto worst = std::ranges::max_element(shortfalls);
    if (worst == shortfalls.end() || *worst <= kToleratedShortfall) break;
    wide |= 1U << (worst - shortfalls.begin());
    *worst = 0;
  }
  return wide;
}

}  // namespace

double coarseningError(const world::Terrain& terrain, int level) {
  const dvec2 spacing = terrain.heights.spacing;
  // Below the source the surface is smooth, and halving a cell quarters the error.
  const double source = typicalErrorOf(terrain, std::max(level + 1, 1)) * std::exp2(2 * std::min(level, 0));
  return source / (std::min(spacing.x, spacing.y) * std::exp2(level));
}

double detailCoarseningError(const world::Terrain& terrain, int level) {
  // The octaves after the first that is missing add this much to it.
  constexpr double kWithFinerOctaves = 1.3;
  const dvec2 spacing = terrain.heights.spacing;
  const int octave = std::max(-level - 1, 0);
  if (octave >= terrain.detail.octaves(spacing)) return 0;
  return kWithFinerOctaves * terrain.detail.amplitude(spacing, octave) /
         (std::min(spacing.x, spacing.y) * std::exp2(level));
}

float ribStrengthOf(const world::Terrain& terrain) {
  return terrain.detail.strength > 0 ? 0 : 1.25f * glm::smoothstep(10.0f, 30.0f, float(widestSpacing(terrain.heights)));
}

StackPlan planStack(const world::Terrain& terrain, const View& view, int ringSide, bool edited, bool ribs,
                    const StackPlan& current) {
  // Windows about as wide as the picture is high keep normals within a few pixels of the source's sharpness.
  const float texels = std::min(view.focal / std::min(view.pixelError, 1.0f), float(kLargestWindow));
  const int smallest = std::max(ringSide, kSmallestWindow);
  int side = std::max(int(std::bit_ceil(uint32_t(texels))), smallest);
  if (2 * side == current.side) side *= 2;
  const int finest = finestLevelOf(terrain, edited);
  // Four normals to a cell follow the cubic surface closely.
  const float ribStrength = ribs ? ribStrengthOf(terrain) : 0;
  const int finestLayered =
      -std::max({terrain.detail.octaves(terrain.heights.spacing) + 1, ribStrength > 0 ? kRibOctaves : 2,
                 edited ? halvingsTo(terrain, kEditedNormalCell) : 0});
  StackPlan plan{side, finest, std::max(finestLayered, finest), std::max(side / 2, smallest), 0, edited, ribStrength};
  if (ringSide == 0)
    plan.wideLevels =
        wideLevelsOf(terrain, view, plan, side == current.side && edited == current.edited ? current.wideLevels : 0);
  return plan;
}

}  // namespace farfield::terrain
