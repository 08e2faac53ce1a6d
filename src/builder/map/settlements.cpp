#include "builder/map/settlements.h"

#include <algorithm>
#include <bitset>
#include <map>

#include "editor/features/outline.h"
#include "editor/list/fields.h"
#include "import/vector/sound_polygons.h"
#include "world/edits/shape.h"

namespace farfield::builder {
namespace {

/// The ground is marked on a grid, and outlined a block at a time, so that no outline has many corners or encloses much
/// that is unsettled.
constexpr double kSettledCell = 16;
constexpr int kBlockShift = 5, kBlockSide = 1 << kBlockShift;

class Block {
 public:
  [[nodiscard]] bool has(ivec2 cell) const { return kAll.contains(cell) && cells_[indexOf(cell)]; }
  void add(ivec2 cell) { cells_.set(indexOf(cell)); }

  /// In cells from the block's corner. Neighbouring blocks' outlines meet along their borders.
  std::vector<import::Line> takeOutlines() {
    std::vector<import::Line> outlines;
    for (int x = kBlockSide - 1; x >= 0; --x) {
      for (int y = 0; y < kBlockSide; ++y) {
        if (!has({x, y})) continue;
        import::Line& outline = outlines.emplace_back();
        editor::walkOutline(
            {x, y}, [&](ivec2 cell) { return has(cell); },
            [&](ivec2 cell, ivec2 out) {
              const bool diagonal = out.x != 0 && out.y != 0;
              if (!diagonal || !kAll.contains(cell + out)) outline.push_back(dvec2(cell) + 0.5 + dvec2(out) / 2.0);
            });
        erase({x, y});
      }
    }
    return outlines;
  }

 private:
  static constexpr world::Box kAll{ivec2(0), ivec2(kBlockSide)};
  static size_t indexOf(ivec2 cell) { return size_t(cell.y) * kBlockSide + size_t(cell.x); }

  /// With all that connect to it.
  void erase(ivec2 cell) {
    if (!has(cell)) return;
    cells_.reset(indexOf(cell));
    for (const ivec2 side : editor::kSides) erase(cell + side);
  }

  std::bitset<size_t(kBlockSide) * kBlockSide> cells_;
};

}  // namespace

std::vector<std::vector<dvec2>> settledGround(std::span<const edits::Building> buildings,
                                              std::span<const dvec2> streetPoints, const Region& world) {
  constexpr double kGarden = 26;
  std::map<std::pair<int, int>, Block> blocks;
  const auto mark = [&](dvec2 middle, double radius) {
    const world::Box around{world::cellUnder((middle - radius) / kSettledCell),
                            world::cellUnder((middle + radius) / kSettledCell) + 1};
    around.forEach([&](ivec2 cell) {
      if (glm::distance((dvec2(cell) + 0.5) * kSettledCell, middle) < radius)
        blocks[{cell.x >> kBlockShift, cell.y >> kBlockShift}].add(cell & (kBlockSide - 1));
    });
  };
  for (const edits::Building& building : buildings) {
    const Region box = import::boxOf(editor::cornersOf(building.polygon, true));
    mark((box.low + box.high) / 2.0, std::min(glm::length(box.size()) / 2, 4 * kGarden) + kGarden);
  }
  for (const dvec2 point : streetPoints) mark(point, kGarden);

  std::vector<std::vector<dvec2>> outlines;
  for (auto& [at, block] : blocks) {
    for (const import::Line& cells : block.takeOutlines()) {
      world::Shape shape;
      for (const dvec2 cell : cells)
        shape.points.push_back({(dvec2(at.first, at.second) * double(kBlockSide) + cell) * kSettledCell});
      import::Polygon polygon;
      for (const auto& point : simplified(shape, kSettledCell / 3).points) polygon.outline.push_back(point.at);
      for (import::Polygon& part : import::soundPartsOf(polygon, world).polygons)
        outlines.push_back(std::move(part.outline));
    }
  }
  return outlines;
}

}  // namespace farfield::builder
