#include "terrain/stack/window.h"

#include <bit>

namespace farfield::terrain {

Window::Window(const Box& cells, int largestSide)
    : allBlocks_(Box{cells.low, cells.high + 1}.grown(world::Tile::kApron).coarsened(kBlockShift)) {
  const ivec2 texels = (allBlocks_.high - allBlocks_.low) * kBlockSide;
  whole_ = std::max(texels.x, texels.y) <= largestSide;
  side_ = whole_ ? int(std::bit_ceil(uint32_t(std::max(texels.x, texels.y)))) : largestSide;
  needs_.resize(size_t(side_ >> kBlockShift) * size_t(side_ >> kBlockShift));
}

Box Window::texelsAround(dvec2 eye) const {
  const ivec2 centre = (cellUnder(eye) + kBlockSide / 2) >> kBlockShift;
  const Box blocks = whole_ ? allBlocks_ : Box{centre, centre}.grown(side_ / 2 >> kBlockShift);
  return blocks.coarsened(-kBlockShift);
}

void Window::moveTo(const Box& texels) {
  const Box before = blocks_;
  blocks_ = texels.coarsened(kBlockShift).within(allBlocks_);
  if (blocks_ == before || blocks_.empty()) return;
  const Box kept = before.within(blocks_);
  if (kept.empty()) return mark(texels, Need::Fill);
  const ivec2 low = blocks_.low, high = blocks_.high;
  for (const Box& strip : {Box{low, {kept.low.x, high.y}}, Box{{kept.high.x, low.y}, high},
                           Box{low, {high.x, kept.low.y}}, Box{{low.x, kept.high.y}, high}}) {
    if (strip.empty()) continue;
    mark(strip.coarsened(-kBlockShift), Need::Fill);
    mark(strip.grown(1).coarsened(-kBlockShift), Need::Refresh);  // The old rim's normals lacked their neighbours.
  }
}

void Window::mark(const Box& texels, Need need) {
  const Box blocks = texels.coarsened(kBlockShift).within(blocks_);
  if (blocks.empty()) return;
  blocks.forEach([&](ivec2 block) { needOf(block) = std::max(needOf(block), need); });
  marked_ = marked_.empty() ? blocks : Box{glm::min(marked_.low, blocks.low), glm::max(marked_.high, blocks.high)};
}

}  // namespace farfield::terrain
