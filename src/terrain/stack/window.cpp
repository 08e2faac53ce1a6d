#include "terrain/stack/window.h"

#include <algorithm>
#include <utility>

namespace farfield::terrain {

Window::Window(const Box& cells, int span)
    : allBlocks_(Box{cells.low, cells.high + 1}.grown(world::Tile::kApron).coarsened(kBlockShift)), span_(span) {
  const ivec2 texels = allBlocks_.size() * kBlockSide;
  whole_ = std::max(texels.x, texels.y) <= span;
  side_ = std::min(std::max(texels.x, texels.y), span);
}

Window Window::widened(const Box& cells, int span) {
  const Window widest(cells, 2 * span - 4 * kBlockSide);
  return widest.whole() ? widest : Window(cells, span * 3 / 2);
}

Box Window::texelsAround(dvec2 eye) const {
  const ivec2 centre = (cellUnder(eye) + kBlockSide / 2) >> kBlockShift;
  const Box blocks = whole_ ? allBlocks_ : Box{centre, centre}.grown(span_ / 2 >> kBlockShift);
  return blocks.coarsened(-kBlockShift);
}

void Window::moveTo(const Box& texels, int rim) {
  const Box before = blocks_;
  blocks_ = texels.coarsened(kBlockShift).within(allBlocks_);
  if (blocks_ == before) return;
  for (Box& box : marked_) box = box.within(blocks_);
  std::erase_if(marked_, [](const Box& box) { return box.empty(); });
  if (blocks_.empty()) return;
  for (const Box& strip : blocks_.without(before)) {
    if (!strip.empty()) mark(strip.coarsened(-kBlockShift).grown(rim));
  }
}

void Window::mark(const Box& texels) {
  const Box blocks = texels.coarsened(kBlockShift).within(blocks_);
  const auto covers = [](const Box& outer, const Box& inner) { return inner.within(outer) == inner; };
  if (blocks.empty() || std::ranges::any_of(marked_, [&](const Box& box) { return covers(box, blocks); })) return;
  std::erase_if(marked_, [&](const Box& box) { return covers(blocks, box); });
  marked_.push_back(blocks);
}

std::vector<Box> Window::takeMarked() {
  std::vector<Box> boxes = std::exchange(marked_, {});
  Box all;
  int area = 0;
  for (const Box& box : boxes) {
    all = all.joined(box);
    area += box.area();
  }
  if (area > all.area()) return {all};
  return boxes;
}

std::vector<Box> Window::takeMarked(int& budget) {
  std::vector<Box> boxes;
  while (budget > 0 && !marked_.empty()) {
    Box &rest = marked_.back(), rows = rest;
    rest.low.y = rows.high.y = std::min(rows.high.y, rows.low.y + divideRoundingUp(budget, rows.size().x));
    budget -= boxes.emplace_back(rows).area();
    if (rest.empty()) marked_.pop_back();
  }
  return boxes;
}

}  // namespace farfield::terrain
