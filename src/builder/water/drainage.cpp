#include "builder/water/drainage.h"

#include <algorithm>
#include <bit>
#include <queue>

#include "core/hash.h"

namespace farfield::builder {

Drainage::Drainage(const CellGrid& grid) : ways_(grid, kUnreached) {
  const world::Box all = grid.all();
  // The height over the cell's number, so that no two are equal.
  std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> front;
  const auto reach = [&](ivec2 at, uint8_t way) {
    ways_[at] = way;
    // Heights in whole metres have wide flats, which streams would cross in straight lines.
    const float height = grid[at].low + 0.9f * grid.heightStep() * valueNoise(vec2(at) / 2.7f, 0);
    const auto bits = std::bit_cast<uint32_t>(height);
    front.push(uint64_t(bits >> 31 != 0 ? ~bits : bits | 1U << 31) << 32 | uint32_t(at.y * all.high.x + at.x));
  };
  all.forEach([&](ivec2 at) {
    const auto isLand = [&](ivec2 side) { return all.contains(at + side) && !grid[at + side].sea; };
    if (grid[at].sea) ways_[at] = kNowhere;
    if (grid[at].sea ? std::ranges::any_of(CellGrid::kAround, isLand) : !all.grown(-1).contains(at))
      reach(at, kNowhere);
  });
  order_.reserve(size_t(all.area()));
  while (!front.empty()) {
    const auto number = int(uint32_t(front.top()));
    front.pop();
    const ivec2 at = order_.emplace_back(number % all.high.x, number / all.high.x);
    for (uint8_t way = 0; const ivec2 side : CellGrid::kAround) {
      if (all.contains(at + side) && ways_[at + side] == kUnreached) reach(at + side, way);
      ++way;
    }
  }
}

}  // namespace farfield::builder
