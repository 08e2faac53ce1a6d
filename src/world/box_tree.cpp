#include "world/box_tree.h"

#include <algorithm>

namespace farfield::world {
namespace {

constexpr uint32_t kBranches = 8;

}  // namespace

BoxTree::BoxTree(uint32_t items, const std::function<Bounds(uint32_t)>& boundsOf) : items_(items) {
  for (uint32_t count = items; levels_.empty() || count > 1; count = divideRoundingUp(count, kBranches)) {
    std::vector<Bounds> level(divideRoundingUp(count, kBranches));
    for (uint32_t i = 0; i < count; ++i) level[i / kBranches].add(levels_.empty() ? boundsOf(i) : levels_.back()[i]);
    levels_.push_back(std::move(level));
  }
}

void BoxTree::walk(vec3 origin, vec3 direction, const float& reach, const std::function<void(uint32_t)>& visit) const {
  // Flat boxes and rays along their faces must still meet.
  constexpr float kMargin = 1e-3f;
  const vec3 perStep = 1.0f / (direction + 1e-20f);
  const auto descend = [&](const auto& self, size_t level, uint32_t index) -> void {
    const Bounds& box = levels_[level][index];
    const vec3 a = (box.low - kMargin - origin) * perStep, b = (box.high + kMargin - origin) * perStep;
    const vec3 in = glm::min(a, b), out = glm::max(a, b);
    if (std::max({in.x, in.y, in.z, 0.0f}) > std::min({out.x, out.y, out.z, reach})) return;
    const uint32_t end = std::min((index + 1) * kBranches, level > 0 ? uint32_t(levels_[level - 1].size()) : items_);
    for (uint32_t i = index * kBranches; i < end; ++i) level > 0 ? self(self, level - 1, i) : visit(i);
  };
  if (items_ > 0) descend(descend, levels_.size() - 1, 0);
}

}  // namespace farfield::world
