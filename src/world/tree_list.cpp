#include "world/tree_list.h"

#include <algorithm>

#include "world/integer_table.h"

namespace farfield::world {
namespace {

/// X, Z, yaw, scale, tint, species.
constexpr size_t kTreeColumns = 6;
constexpr double kStepsPerMetre = 100;
constexpr float kYawStep = 2 * kPi / 3600, kScaleStep = 1.0f / 2000, kTintSteps = 62;
constexpr float kLargestListedScale = 1000;

/// How many positions a cell has along each axis. Its high edges belong to its neighbours.
dvec2 positionsAcross(const Region& cell) { return glm::round(cell.size() * kStepsPerMetre); }

}  // namespace

Status TreeList::check() const {
  const auto isSound = [](const TreeListCell& cell) { return cell.count <= cell.file.bytes / kTreeColumns; };
  const bool fits = cellSize >= 1 && cellSize <= 1e7 && std::abs(origin.x) <= 1e8 && std::abs(origin.y) <= 1e8 &&
                    cellCount.x >= 0 && cellCount.y >= 0 &&
                    uint64_t(cellCount.x) * uint64_t(cellCount.y) == cells.size();
  if (!fits || !std::ranges::all_of(cells, isSound)) return fail("its list of trees does not fit its cells");
  return {};
}

Bytes encodeTrees(std::span<const Tree> trees, const Region& cell) {
  const auto steps = [](float value) { return int32_t(std::lround(value)); };
  const dvec2 last = positionsAcross(cell) - 1.0;
  std::vector<int32_t> rows;
  rows.reserve(trees.size() * kTreeColumns);
  for (const Tree& tree : trees) {
    const ivec2 at(glm::clamp(glm::round((xz(tree.position) - cell.low) * kStepsPerMetre), dvec2(0), last));
    const float scale = std::clamp(tree.scale, kScaleStep, kLargestListedScale);
    rows.insert(rows.end(), {at.x, at.y, steps(glm::mod(tree.yaw, 2 * kPi) / kYawStep), steps(scale / kScaleStep),
                             steps(tree.tint * kTintSteps), int32_t(tree.species)});
  }
  return encodeIntegerTable(rows, kTreeColumns);
}

Result<std::vector<Tree>> decodeTrees(std::span<const uint8_t> bytes, const Region& cell, size_t speciesCount) {
  const auto rows = decodeIntegerTable(bytes, kTreeColumns);
  if (!rows) return fail("the list of trees is cut short");
  const Region positions{dvec2(0), positionsAcross(cell) - 1.0};
  std::vector<Tree> trees(rows->size() / kTreeColumns);
  const int32_t* row = rows->data();
  for (Tree& tree : trees) {
    const dvec2 steps(row[0], row[1]);
    const dvec2 at = cell.low + steps / kStepsPerMetre;
    tree = {.position = {at.x, 0, at.y},
            .yaw = float(row[2]) * kYawStep,
            .scale = float(row[3]) * kScaleStep,
            .tint = float(row[4]) / kTintSteps,
            .species = uint32_t(row[5])};
    const bool sound = positions.contains(steps) && tree.species < speciesCount && tree.scale > 0 &&
                       tree.scale < kLargestListedScale + 1 && tree.tint >= 0 && tree.tint <= 1;
    if (!sound) return fail("the list of trees is damaged");
    row += kTreeColumns;
  }
  return trees;
}

}  // namespace farfield::world
