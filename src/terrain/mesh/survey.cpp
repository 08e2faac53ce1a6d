#include "terrain/mesh/survey.h"

#include <algorithm>
#include <bit>

namespace farfield::terrain {
namespace {

constexpr int kPatchShift = std::countr_zero(uint32_t(wgsl::kPatchCells));
/// Between samples, a Catmull-Rom curve bends more sharply than their second differences say.
constexpr float kCubicSharpness = 1.5f;

/// Level -1 is the first to hold an octave, and each finer one holds one more.
float detailErrorAt(const world::Detail& detail, dvec2 spacing, int level) {
  float error = 0;
  for (int octave = 0; octave < detail.octaves(spacing); ++octave) {
    const float amplitude = detail.amplitude(spacing, octave);
    const float missed = amplitude * std::min(std::ldexp(2.5f, 2 * (level + octave)), 1.0f);
    error += missed * missed;
  }
  return std::sqrt(error);
}

}  // namespace

Survey::Survey(const world::Terrain& terrain, const LevelStack& stack, const View& view, float nearestGround)
    : terrain(terrain),
      stack(stack),
      view(view),
      nearestGround(nearestGround),
      sight_(view),
      finest_(stack.plan().finestLevel),
      tileShift_(std::countr_zero(uint32_t(terrain.heights.tileCells))),
      detailHeight_(terrain.detail.bound(terrain.heights.spacing)) {
  const world::Pyramid& heights = terrain.heights;
  for (int level = finest_; level <= stack.tiles().topLevel(); ++level) {
    const dvec2 cellSize = heights.spacing * std::exp2(level);
    levels_.push_back({cellsOf(heights, level).coarsened(kPatchShift), (xz(view.eye) - heights.origin) / cellSize,
                       cellSize, detailErrorAt(terrain.detail, heights.spacing, level),
                       view.curvature * float(glm::dot(cellSize, cellSize)) / 4});
  }
}

ivec2 Survey::firstCell(Node node, int level) const {
  const int shift = kPatchShift + node.level - level;
  return shift >= 0 ? node.at << shift : node.at >> -shift;
}

Survey::Measures Survey::measure(Node node, int tileLevel) const {
  const ivec2 cell = firstCell(node, tileLevel);
  const Resident* resident = stack.tiles().find({tileLevel, cell >> tileShift_});
  if (!resident) return measure(node, tileLevel + 1);

  const int levelsAbove = node.level - tileLevel;
  const int squareShift = std::max(kPatchShift + levelsAbove, ReliefMap::kSmallestShift);
  const Relief& relief = resident->relief.at(cell & ((1 << tileShift_) - 1), squareShift);
  // A stored error that no bend in the tile explains is a feature that slips between its samples, and may be anywhere.
  const float hidden = std::max(resident->error - resident->relief.whole().bend, 0.0f);
  const float error = levelsAbove > 0 ? relief.bend / 2 + hidden
                                      : kCubicSharpness * relief.bend / 8 / float(uint64_t(1) << -2 * levelsAbove);
  const Measures own(relief.low, relief.high, resident->error + relief.bend / 2, error);
  if (resident->share == 1) return own;
  return glm::mix(measure(node, tileLevel + 1), own, resident->share);
}

NodeFacts Survey::factsOf(Node node) const {
  const Level& level = levelOf(node.level);
  const Measures measures = measure(node, std::max(node.level - 1, 0));
  const vec2 low = (dvec2(node.at * wgsl::kPatchCells) - level.eye) * level.cellSize;
  const vec2 high = low + vec2(level.cellSize) * float(wgsl::kPatchCells);
  float error = measures[3] + level.curvatureError;
  if (level.detailError > 0) {
    // The steepest slope among the measured samples is about twice their mean one.
    const auto width = float(levelOf(std::max(node.level, -1)).cellSize.x) * wgsl::kPatchCells;
    error += level.detailError * world::detailWeight(2 * (measures[1] - measures[0]) / width);
  }
  const auto eye = float(view.eye.y);
  return {{{low.x, measures[0] - eye, low.y}, {high.x, measures[1] - eye, high.y}}, measures[2] + detailHeight_, error};
}

bool Survey::sees(const NodeFacts& facts) const {
  const vec3 slack(0, facts.slack + 0.01f * (facts.bounds.high.x - facts.bounds.low.x), 0);
  return sight_.sees({facts.bounds.low - slack, facts.bounds.high + slack});
}

wgsl::TerrainPatch Survey::patchOf(Node node, uint32_t stitches, vec4 lods) const {
  const int tileLevel = std::max(node.level, 0);
  const Resident* resident = stack.tiles().find({tileLevel, firstCell(node, tileLevel) >> tileShift_});
  return {lods, firstCell(node, finest_), uint32_t(node.level - finest_), stitches, resident ? resident->share : 0};
}

}  // namespace farfield::terrain
