#include "terrain/mesh/survey.h"

#include <algorithm>
#include <bit>

namespace farfield::terrain {
namespace {

using stream::Relief, stream::ReliefMap;

constexpr int kPatchShift = std::countr_zero(uint32_t(wgsl::kPatchCells));
/// Between samples, a Catmull-Rom curve bends more sharply than their second differences say.
constexpr float kCubicSharpness = 1.35f;

/// What the levels below a tile add to the error of the level above it, in natural ground.
constexpr float kFinerLevelsShare = 1.2f;

/// Level -1 is the first to hold an octave, and each finer one holds one more. An octave that a level lacks counts in
/// full, and the others by how well its cells follow their waves.
float detailErrorAt(const world::Detail& detail, dvec2 spacing, int level) {
  float squares = 0;
  for (int octave = 0; octave < detail.octaves(spacing); ++octave) {
    const float cellsPerWave = float(world::Detail::wavelength(octave) / std::exp2(level));
    const float missed = detail.amplitude(spacing, octave) *
                         (level + octave >= 0 ? 1 : std::min(12 / (cellsPerWave * cellsPerWave), 1.0f));
    squares += missed * missed;
  }
  return std::sqrt(squares);
}

/// For a square that is smaller than those of the tile's map, where one cliff may be all there is.
Relief reliefOfFew(const world::Tile& tile, ivec2 first, int cells, const Relief& around) {
  // Of the bend at a sample, the mesh beside it misses at least this much.
  constexpr float kLocalShare = 0.8f;
  Relief relief{.bend = around.bend, .typicalBend = around.typicalBend};
  Box{first, first + cells + 1}.forEach([&](ivec2 at) {
    const float* sample = tile.address(at.x, at.y);
    relief.low = std::min(relief.low, *sample);
    relief.high = std::max(relief.high, *sample);
    relief.typicalBend = std::max(relief.typicalBend, kLocalShare * stream::bendAt(sample, tile.side));
  });
  return relief;
}

}  // namespace

Survey::Survey(const world::Terrain& terrain, const LevelStack& stack, const View& view, float nearestGround)
    : terrain(terrain),
      stack(stack),
      view(view),
      nearestGround(nearestGround),

      finest_(stack.plan().finestLevel),
      tileShift_(std::countr_zero(uint32_t(terrain.heights.tileCells))),
      detailHeight_(terrain.detail.bound(terrain.heights.spacing)) {
  const world::Pyramid& heights = terrain.heights;
  if (stack.edits()) edits_.emplace(heights, *stack.edits());
  for (int level = finest_; level <= stack.tiles().topLevel(); ++level) {
    const dvec2 cellSize = heights.spacing * std::exp2(level);
    levels_.push_back({cellsOf(heights, level).coarsened(kPatchShift), (xz(view.eye) - heights.origin) / cellSize,
                       cellSize, float(std::min(cellSize.x, cellSize.y)),
                       detailErrorAt(terrain.detail, heights.spacing, level),
                       view.curvature * float(glm::dot(cellSize, cellSize)) / 4});
  }
}

ivec2 Survey::firstCell(Node node, int level) const {
  const int shift = kPatchShift + node.level - level;
  return shift >= 0 ? node.at << shift : node.at >> -shift;
}

Survey::Measures Survey::measure(Node node) const {
  const Measures source = measure(node, std::max(node.level - 1, 0));
  Measures all = edits_ ? edits_->bounds({node.level, node.at}, source, false).value_or(source) : source;
  all.error += levelOf(node.level).curvatureError;
  return all;
}

Survey::Measures Survey::measure(Node node, int tileLevel) const {
  const ivec2 first = firstCell(node, tileLevel);
  const Resident* resident = stack.tiles().find({tileLevel, first >> tileShift_});
  if (!resident) return measure(node, tileLevel + 1);

  const ivec2 cell = first & ((1 << tileShift_) - 1);
  const int levelsAbove = node.level - tileLevel, shift = kPatchShift + levelsAbove;
  const Relief& mapped = resident->tile->relief.at(cell, std::max(shift, ReliefMap::kSmallestShift));
  const int cells = 1 << std::max(shift, 0);
  const Relief relief = shift >= ReliefMap::kSmallestShift ? mapped : reliefOfFew(*resident->tile, cell, cells, mapped);

  // A stored error that no bend in the tile explains is a feature that slips between its samples, and may be anywhere.
  const float hidden = std::max(resident->error - resident->tile->relief.bend(), 0.0f);
  float error = levelsAbove > 0 ? relief.typicalBend / 2 * (tileLevel > 0 ? kFinerLevelsShare : 1) + hidden / 2
                                : kCubicSharpness * relief.typicalBend / 8 / float(uint64_t(1) << -2 * levelsAbove);
  if (detailHeight_ > 0) {
    const float steepest =
        ((relief.high - relief.low) / float(cells) + relief.typicalBend / 2) / levelOf(tileLevel).narrowCell;
    error = glm::length(vec2(error, levelOf(node.level).detailError * world::detailWeight(steepest)));
  }
  const Measures own{relief.low, relief.high, resident->error + relief.bend / 2 + detailHeight_ + 0.01f, error};
  if (resident->share == 1) return own;
  const Measures coarser = measure(node, tileLevel + 1);
  const auto mixed = [&](float Measures::* field) { return glm::mix(coarser.*field, own.*field, resident->share); };
  return {mixed(&Measures::low), mixed(&Measures::high), mixed(&Measures::slack), mixed(&Measures::error)};
}

wgsl::TerrainPatch Survey::patchOf(Node node, uint32_t stitches, vec4 lods) const {
  const int tileLevel = std::max(node.level, 0);
  const Resident* resident = stack.tiles().find({tileLevel, firstCell(node, tileLevel) >> tileShift_});
  return {lods, firstCell(node, finest_), uint32_t(node.level - finest_), stitches, resident ? resident->share : 0};
}

}  // namespace farfield::terrain
