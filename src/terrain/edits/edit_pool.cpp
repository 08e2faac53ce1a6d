#include "terrain/edits/edit_pool.h"

#include <algorithm>
#include <bit>

#include "terrain/edits/edits.layout.h"

namespace farfield::terrain {
namespace {

using world::Box, world::Plane;

constexpr Box kTileCells{ivec2(0), ivec2(world::kEditTileCells)};

uint32_t packedBox(const Box& cells) {
  return uint32_t(cells.low.x | cells.low.y << 8 | cells.size().x << 16 | cells.size().y << 24);
}

class TilePacker {
 public:
  explicit TilePacker(PackedWords& packed) : packed_(packed), words_(packed.words) { words_.assign(8, 0); }

  void addSheet(const world::Sheet& sheet, size_t header) {
    addCubic(planeOf(sheet, world::kLift), header);
    addCubic(planeOf(sheet, world::kLevelling), header + 1);
    addList(sheet, world::kEditsPaint, header + 2);
    addList(sheet, world::kEditsPlants, header + 3);
  }

 private:
  void addCubic(const Plane* plane, size_t at) {
    const Box cells = plane ? Box{plane->box.low - 2, plane->box.high + 1}.within(kTileCells) : Box{};
    if (!plane || cells.empty()) return;
    const Box samples{cells.low - 1, cells.high + 2};
    std::vector<float> values(size_t(samples.area()));
    plane->copy(samples, values.data(), samples.size().x);
    packed_.point(at, words_.size(), 4);
    words_.push_back(packedBox(cells));
    for (const float value : values) words_.push_back(std::bit_cast<uint32_t>(value));
  }

  void addLinear(const Plane& plane, const Box& cells) {
    const Box samples{cells.low, cells.high + 1};
    const auto stride = size_t(samples.size().x);
    std::vector<float> values(size_t(samples.area()));
    plane.copy(samples, values.data(), samples.size().x);
    for (float& value : values) {
      const float unit =
          plane.channel >= world::kFirstSowing ? std::sqrt(std::max(value / wgsl::kMostSowing, 0.0f)) : value;
      value = std::clamp(unit, 0.0f, 1.0f) * 255 + 0.5f;
    }
    Box{ivec2(0), cells.size()}.forEach([&](ivec2 cell) {
      const float* at = &values[size_t(cell.y) * stride + size_t(cell.x)];
      words_.push_back(uint32_t(at[0]) | uint32_t(at[1]) << 8 | uint32_t(at[stride]) << 16 |
                       uint32_t(at[stride + 1]) << 24);
    });
  }

  void addList(const world::Sheet& sheet, world::EditKinds kind, size_t at) {
    std::vector<std::pair<const Plane*, Box>> planes;
    for (const auto& plane : sheet) {
      const Box cells = Box{plane->box.low - 1, plane->box.high}.within(kTileCells);
      if (world::kindOf(plane->channel) == kind && !cells.empty()) planes.emplace_back(plane.get(), cells);
    }
    if (planes.empty()) return;
    size_t next = divideRoundingUp<size_t>(words_.size(), 4) * 4;
    words_.resize(next + 4 * planes.size());
    packed_.point(at, next, 1);
    for (const auto& [plane, cells] : planes) {
      words_[next] = plane->channel;
      words_[next + 1] = packedBox(cells);
      packed_.point(next + 2, words_.size(), 4);
      words_[next + 3] = plane == planes.back().first ? 1 : 0;
      addLinear(*plane, cells);
      next += 4;
    }
  }

  PackedWords& packed_;
  std::vector<uint32_t>& words_;
};

}  // namespace

EditPool::EditPool(gpu::Device& device, uint32_t tableQuads) : device_(device), heap_(device, "edits", tableQuads) {}

EditPool::Block EditPool::upload() {
  const Block block = heap_.allocate(std::span(packed_.words).size_bytes());
  for (const auto [at, perQuad] : packed_.addresses) packed_.words[at] += block.address * perQuad;
  if (block.address != 0) device_.write(buffer(), packed_.words, block.address * gpu::Heap::kUnitBytes);
  packed_.words.clear();
  packed_.addresses.clear();
  return block;
}

EditPool::Block EditPool::add(const world::EditTile& tile) {
  TilePacker packer(packed_);
  packer.addSheet(tile.own, 0);
  packer.addSheet(tile.finer, 4);
  return upload();
}

EditPool::Block EditPool::add(std::span<const world::Shape> shapes, const ShapeTile& tile,
                              std::span<const world::GroundLayer> layers) {
  packShapes(shapes, tile, layers, packed_);
  return upload();
}

}  // namespace farfield::terrain
