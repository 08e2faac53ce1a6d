#include "editor/samples.h"

#include <algorithm>

namespace farfield::editor {
namespace {

using Levels = std::array<int32_t, std::tuple_size_v<Samples>>;

void addLevels(const Plane* plane, int sign, Levels& levels) {
  for (int y = plane ? plane->box.low.y : 0; plane && y < plane->box.high.y; ++y) {
    const ivec2 first(plane->box.low.x, y);
    const int32_t* from = plane->address(first);
    int32_t* to = &levels[indexOf(first)];
    for (int x = 0; x < plane->box.size().x; ++x) to[x] = int32_t(uint32_t(to[x]) + uint32_t(sign) * uint32_t(from[x]));
  }
}

/// Of those that are not zero, all of which lie `within`.
Box extentOf(const Levels& levels, const Box& within) {
  Box extent;
  for (int y = within.low.y; y < within.high.y; ++y) {
    int first = within.low.x, last = within.high.x;
    while (first < last && levels[indexOf({first, y})] == 0) ++first;
    while (first < last && levels[indexOf({last - 1, y})] == 0) --last;
    if (first < last) extent = extent.joined({{first, y}, {last, y + 1}});
  }
  return extent;
}

}  // namespace

Samples samplesOf(const Plane* plane) {
  Samples samples{};
  if (plane) plane->copy(world::kEditTileSamples, samples.data(), kTileSide);
  return samples;
}

void writePlane(Sheet& sheet, Channel channel, const Box& box, const float* values, int stride) {
  constexpr float kLargestLevel = 5e8f;
  const auto slot = std::ranges::find_if(sheet, [&](const auto& plane) { return plane->channel >= channel; });
  const Plane* old = slot != sheet.end() && (*slot)->channel == channel ? slot->get() : nullptr;
  Levels levels{};
  addLevels(old, 1, levels);
  const auto perStep = float(1 / world::stepOf(channel));
  for (int y = box.low.y; y < box.high.y; ++y, values += stride) {
    int32_t* to = &levels[indexOf({box.low.x, y})];
    for (int x = 0; x < box.size().x; ++x) {
      const float steps = std::min(std::max(values[x] * perStep, -kLargestLevel), kLargestLevel);
      to[x] = int32_t(steps + std::copysign(0.5f, steps));
    }
  }
  Plane plane{channel, extentOf(levels, old ? old->box.joined(box) : box)};
  if (plane.box.empty()) {
    if (old) sheet.erase(slot);
    return;
  }
  plane.values.reserve(size_t(plane.box.area()));
  for (int y = plane.box.low.y; y < plane.box.high.y; ++y) {
    const int32_t* row = &levels[indexOf({plane.box.low.x, y})];
    plane.values.insert(plane.values.end(), row, row + plane.box.size().x);
  }
  if (!old) {
    sheet.insert(slot, std::make_shared<const Plane>(std::move(plane)));
  } else if (*old != plane) {
    *slot = std::make_shared<const Plane>(std::move(plane));
  }
}

std::pair<Box, world::EditKinds> differenceOf(const Sheet& a, const Sheet& b) {
  std::pair<Box, world::EditKinds> difference;
  const auto add = [&](const Plane& plane, const Plane* other) {
    if (&plane == other) return;
    Box box = plane.box;
    if (other) {
      Levels levels{};
      addLevels(&plane, 1, levels);
      addLevels(other, -1, levels);
      box = extentOf(levels, box.joined(other->box));
    }
    if (!box.empty()) difference = {difference.first.joined(box), difference.second | world::kindOf(plane.channel)};
  };
  for (const auto& plane : a) add(*plane, planeOf(b, plane->channel));
  for (const auto& plane : b) {
    if (!planeOf(a, plane->channel)) add(*plane, nullptr);
  }
  return difference;
}

}  // namespace farfield::editor
