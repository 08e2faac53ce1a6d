#include "forest/tree_pool.h"

#include <limits>
#include <utility>

namespace farfield::forest {

namespace {

constexpr uint64_t kPageBytes = wgsl::kPageTrees * sizeof(wgsl::PackedTree);

}  // namespace

TreePool::TreePool(gpu::Device& device, const std::vector<world::Species>& species, uint32_t capacity)
    : device_(device),
      species_(species),
      pages_(device.createBuffer("tree pages", capacity * sizeof(wgsl::TreePage))),
      capacity_(capacity) {
  for (uint32_t page = 0; page < capacity; ++page) free_.insert(free_.end(), page);
}

TreePool::Change TreePool::pack(std::span<const world::Tree> trees) const {
  Change change{.page = {.count = uint32_t(trees.size())}};
  wgsl::TreePage& page = change.page;
  dvec3 low(std::numeric_limits<double>::max());
  dvec3 high = -low;
  for (const world::Tree& tree : trees) {
    const world::Species& species = species_[tree.species];
    low = glm::min(low, tree.origin());
    high = glm::max(high, tree.origin());
    page.radius = std::max(page.radius, species.radius * tree.scale);
    page.height = std::max(page.height, species.height * tree.scale);
    page.species |= 1U << tree.species;
  }
  page.largest = std::max(page.height, 2 * page.radius);
  low = glm::floor(low);
  page.corner = low;
  page.size = glm::floor(high - low) + 1.0;

  const vec3 steps = 65535.0f / page.size;
  change.trees.reserve(wgsl::kPageTrees);
  for (const world::Tree& tree : trees) {
    const uvec3 at(vec3(tree.origin() - low) * steps + 0.5f);
    const auto yaw = uint32_t(glm::fract(tree.yaw / (2 * kPi)) * 65535);
    const uint32_t scale = glm::packHalf2x16({tree.scale, 0});
    const auto tint = uint32_t(glm::round(tree.tint * 255));
    change.trees.push_back({at.x | at.z << 16, at.y | yaw << 16, scale | tint << 16 | tree.species << 24});
  }
  change.trees.resize(wgsl::kPageTrees);
  return change;
}

TreePool::Pages TreePool::add(std::span<const world::Tree> trees) {
  Pages pages;
  while (!trees.empty()) {
    const size_t count = std::min<size_t>(trees.size(), wgsl::kPageTrees);
    pages.push_back(free_.extract(free_.begin()).value());
    changes_[pages.back()] = pack(trees.first(count));
    usedPages_ = std::max(usedPages_, pages.back() + 1);
    trees = trees.subspan(count);
  }
  return pages;
}

void TreePool::remove(const Pages& pages) {
  for (const uint32_t page : pages) {
    free_.insert(page);
    changes_[page] = {};
  }
}

void TreePool::grow() {
  constexpr uint32_t kPagesAtATime = 1024;
  const uint32_t pages = std::min((usedPages_ / kPagesAtATime + 1) * kPagesAtATime, capacity_);
  const gpu::Buffer smaller = std::exchange(trees_, device_.createBuffer("trees", pages * kPageBytes));
  if (smaller) gpu::Commands(device_).copy(smaller, trees_);
}

void TreePool::publish(gpu::Scope& scope) {
  if (!trees_ || trees_.size < usedPages_ * kPageBytes) grow();
  // A write costs a browser far more than its bytes do, so neighbouring pages go together.
  std::vector<wgsl::TreePage> pages;
  std::vector<wgsl::PackedTree> trees;
  for (auto change = changes_.begin(); change != changes_.end();) {
    const uint32_t first = change->first;
    const bool filled = !change->second.trees.empty();
    pages.clear();
    trees.clear();
    for (; change != changes_.end() && change->first == first + pages.size() && change->second.trees.empty() != filled;
         ++change) {
      pages.push_back(change->second.page);
      trees.insert(trees.end(), change->second.trees.begin(), change->second.trees.end());
    }
    device_.write(pages_, pages, first * sizeof(wgsl::TreePage));
    device_.write(trees_, trees, first * kPageBytes);
  }
  changes_.clear();
  scope.set("treePages", pages_).set("packedTrees", trees_);
}

}  // namespace farfield::forest
