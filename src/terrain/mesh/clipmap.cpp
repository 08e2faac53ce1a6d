#include "terrain/mesh/clipmap.h"

#include <algorithm>
#include <bit>

namespace farfield::terrain {
namespace {

/// A ring moves by whole blocks of the next, so its centre is up to one of its own blocks from the eye.
constexpr int kRingStep = 2 * wgsl::kPatchCells;

/// The spare cell keeps rounding in the shader from leaving the rim short of the next ring.
float ringReach(int ringSize) { return float(ringSize) / 2 - wgsl::kPatchCells - 1; }

/// The height error of the mesh that takes over at a ring's rim, per metre of the ring's cells, in typical ground.
double steepestError(const world::Terrain& terrain) {
  double steepest = 0;
  for (int level = 0; level < std::max(terrain.heights.levels() - 1, 1); ++level) {
    steepest = std::max(steepest, coarseningError(terrain, level));
  }
  return steepest + detailCoarseningError(terrain, 0);
}

/// Along any line from `centre`, nearer cells come first.
void forEachOutwards(const Box& box, ivec2 centre, auto&& visit) {
  centre = glm::clamp(centre, box.low, box.high - 1);
  const auto outwards = [&](int axis, auto&& step) {
    for (int i = centre[axis]; i < box.high[axis]; ++i) step(i);
    for (int i = centre[axis] - 1; i >= box.low[axis]; --i) step(i);
  };
  outwards(1, [&](int y) { outwards(0, [&](int x) { visit(ivec2(x, y)); }); });
}

}  // namespace

int Clipmap::ringSizeFor(int ringSize, const world::Terrain& terrain, const View& view) {
  if (ringSize > 0) return std::clamp((ringSize + kRingStep / 2) / kRingStep * kRingStep, kSmallestRing, kLargestRing);
  const double cells = 2 * steepestError(terrain) * view.focal / view.pixelError + kRingStep;
  // However small the picture, detail underfoot has to be within a centimetre.
  const int smallest = terrain.detail.strength > 0 ? 192 : kSmallestRing;
  return int(std::clamp<double>(std::ceil(cells / kRingStep) * kRingStep, smallest, kLargestRing));
}

int Clipmap::windowSideFor(int ringSize) { return int(std::bit_ceil(uint32_t(ringSize + 2 * kRingStep))); }

Clipmap::Clipmap(const Survey& survey, int ringSize, int rings) : survey_(survey), ringSize_(ringSize) {
  const world::Pyramid& heights = survey.terrain.heights;
  outermost_ = survey.stack.plan().finestLevel;
  while (glm::any(glm::greaterThan(cellsOf(heights, outermost_).high, ivec2(ringSize)))) ++outermost_;
  // From high up, a ring is dropped once all of the ground is beyond its reach.
  const double reaches = std::max(survey.nearestGround / (ringReach(ringSize) * widestSpacing(heights)), 1e-9);
  finest_ = std::max(float(std::log2(reaches)) + 0.5f, survey.stack.finestShown());
  if (rings > 0) finest_ = std::max(finest_, float(outermost_ - rings + 1));
  outermost_ = std::max(outermost_, int(std::ceil(survey.stack.finestShown())));
  finest_ = std::min(finest_, float(outermost_));
}

Box Clipmap::blocksOf(int level) const {
  if (level == outermost_) return survey_.nodesOf(level);
  const ivec2 low = 2 * cellUnder((survey_.eyeCell(level) - ringSize_ / 2.0) / double(kRingStep) + 0.5);
  return {low, low + ringSize_ / wgsl::kPatchCells};
}

void Clipmap::selectRing(int level, const Box& hole, Selection& selection) const {
  const Box ring = blocksOf(level), blocks = ring.within(survey_.nodesOf(level));
  if (blocks.empty()) return;
  const auto boundsOf = [&](Node node) { return survey_.boundsOf(node, survey_.measure(node)); };
  const auto selectBlock = [&](ivec2 at) {
    if (hole.contains(at)) return;
    const Bounds bounds = boundsOf({level, at});
    if (!selection.mayShow(bounds)) return;
    const uint32_t rim =
        (at.x == ring.low.x ? wgsl::kStitchWest : 0) | (at.x == ring.high.x - 1 ? wgsl::kStitchEast : 0) |
        (at.y == ring.low.y ? wgsl::kStitchNorth : 0) | (at.y == ring.high.y - 1 ? wgsl::kStitchSouth : 0);
    selection.add(bounds, survey_.patchOf({level, at}, level < outermost_ ? rim : 0));
  };
  // Most blocks are out of sight, so they are first tested four at a time.
  const Box fours = blocks.coarsened(1);
  const ivec2 eye = cellUnder(survey_.eyeCell(level) / double(wgsl::kPatchCells));
  forEachOutwards(fours, eye >> 1, [&](ivec2 at) {
    const Box four = Box{at, at + 1}.coarsened(-1).within(blocks);
    if (four.within(hole) == four) return;
    if (level == outermost_ || selection.mayShow(boundsOf({level + 1, at}))) forEachOutwards(four, eye, selectBlock);
  });
}

void Clipmap::select(Selection& selection) const {
  Box hole;
  for (int level = int(std::floor(finest_)); level <= outermost_; ++level) {
    selectRing(level, hole, selection);
    hole = blocksOf(level).coarsened(1);
  }
}

void Clipmap::describe(wgsl::TerrainMesh& mesh) const {
  const auto first = float(survey_.stack.plan().finestLevel);
  mesh.ringReach = ringReach(ringSize_);
  mesh.finestRing = finest_ - first;
  mesh.outermostRing = float(outermost_) - first;
}

}  // namespace farfield::terrain
