#include "forest/tree_pool.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

#include <glm/gtc/packing.hpp>

#include "terrain/sight.h"

namespace farfield::forest {
namespace {

static_assert(wgsl::kLeanStep == world::kLeanStep);

constexpr uint64_t kPageBytes = wgsl::kPageTrees * sizeof(wgsl::PackedTree);

std::vector<wgsl::PackedTree> pack(std::span<const world::Tree> trees, const wgsl::TreePage& page) {
  const vec3 steps = 65535.0f / page.size;
  std::vector<wgsl::PackedTree> packed(wgsl::kPageTrees);
  // Each species keeps together, since a GPU reads their table once for every species among neighbouring threads.
  std::array<uint16_t, world::kMaxSpecies + 1> slots{};
  for (const world::Tree& tree : trees) ++slots[tree.species + 1];
  std::partial_sum(slots.begin(), slots.end(), slots.begin());
  for (const world::Tree& tree : trees) {
    const uvec3 at(vec3(tree.origin() - dvec3(page.corner)) * steps + 0.5f);
    const bool leans = tree.lean != vec2(0);
    const uvec2 lean(tree.lean / world::kLeanStep + 15.5f);
    const auto yaw = leans ? uint32_t(std::lround(tree.yaw / world::kLeaningYawStep)) % 64 << 10 | lean.y << 5 | lean.x
                           : uint32_t(glm::fract(tree.yaw / (2 * kPi)) * 65535);
    const uint32_t scale = glm::packHalf1x16(tree.scale);
    const auto tint = uint32_t(glm::round(tree.tint * 255));
    packed[slots[tree.species]++] = {at.x | at.z << 16, at.y | yaw << 16,
                                     scale | tint << 16 | tree.species << 24 | (leans ? wgsl::kTreeLeans : 0)};
  }
  return packed;
}

}  // namespace

TreePool::TreePool(gpu::Device& device, const std::vector<world::Species>& species, uint32_t capacity)
    : device_(device),
      species_(species),
      pageBuffer_(device.createBuffer("tree pages", capacity * sizeof(wgsl::TreePage))),
      pages_(capacity) {
  for (uint32_t page = 0; page < capacity; ++page) free_.push(page);
}

wgsl::TreePage TreePool::describe(std::span<const world::Tree> trees) const {
  wgsl::TreePage page{.count = uint32_t(trees.size())};
  dvec3 low(std::numeric_limits<double>::max());
  dvec3 high = -low;
  for (const world::Tree& tree : trees) {
    const world::Species& species = species_[tree.species];
    low = glm::min(low, tree.origin());
    high = glm::max(high, tree.origin());
    page.radius = std::max(page.radius, species.radius * tree.scale);
    page.height = std::max(page.height, species.height * tree.scale);
  }
  page.largest = std::max(page.height, 2 * page.radius);
  low = glm::floor(low);
  page.corner = low;
  page.size = glm::floor(high - low) + 1.0;
  return page;
}

void TreePool::setPage(uint32_t index, const wgsl::TreePage& page) {
  pages_[index] = page;
  changedPages_ = {std::min(changedPages_.x, index), std::max(changedPages_.y, index + 1)};
}

TreePool::Pages TreePool::add(std::span<const world::Tree> trees) {
  Pages pages;
  while (!trees.empty()) {
    const auto own = trees.first(std::min<size_t>(trees.size(), wgsl::kPageTrees));
    const uint32_t index = pages.emplace_back(free_.top());
    free_.pop();
    setPage(index, describe(own));
    newTrees_[index] = pack(own, pages_[index]);
    usedPages_ = std::max(usedPages_, index + 1);
    trees = trees.subspan(own.size());
  }
  return pages;
}

void TreePool::remove(const Pages& pages) {
  for (const uint32_t index : pages) {
    free_.push(index);
    setPage(index, {});
  }
}

void TreePool::grow() {
  constexpr uint32_t kPagesAtATime = 1024;
  const uint32_t pages = std::min((usedPages_ / kPagesAtATime + 1) * kPagesAtATime, uint32_t(pages_.size()));
  const gpu::Buffer smaller = std::exchange(trees_, device_.createBuffer("trees", pages * kPageBytes));
  if (smaller) gpu::Commands(device_).copy(smaller, trees_);
}

gpu::Scope TreePool::upload() {
  if (!trees_ || trees_.size < usedPages_ * kPageBytes) grow();
  // A write costs a browser far more than its bytes do, so neighbouring pages go together.
  if (const uvec2 range = std::exchange(changedPages_, uvec2(UINT32_MAX, 0)); range.x < range.y) {
    device_.write(pageBuffer_, std::span(pages_).subspan(range.x, range.y - range.x), range.x * sizeof(wgsl::TreePage));
  }
  std::vector<wgsl::PackedTree> run;
  for (auto page = newTrees_.begin(); page != newTrees_.end(); run.clear()) {
    const uint32_t first = page->first;
    for (; page != newTrees_.end() && page->first == first + run.size() / wgsl::kPageTrees; ++page) {
      run.insert(run.end(), page->second.begin(), page->second.end());
    }
    device_.write(trees_, run, first * kPageBytes);
  }
  newTrees_.clear();
  return gpu::Scope().set("treePages", pageBuffer_).set("packedTrees", trees_);
}

TreePool::InView TreePool::inView(const View& view, float reach) const {
  const terrain::Sight sight(view);
  // The bits of a positive float are ordered as it is.
  std::vector<uint64_t> keys;
  InView found;
  for (uint32_t index = 0; index < usedPages_; ++index) {
    const wgsl::TreePage& page = pages_[index];
    if (page.count == 0) continue;
    const vec3 corner = dvec3(page.corner) - view.eye,
               rim = vec3(page.radius, 0, page.radius) + wgsl::kTreePadding * page.largest;
    const terrain::Bounds bounds{corner - rim, corner + page.size + rim + vec3(0, page.height, 0)};
    if (glm::length(bounds.nearest()) > reach || !sight.sees(bounds)) continue;
    keys.push_back(uint64_t(std::bit_cast<uint32_t>(glm::length(bounds.low + bounds.high))) << 32 | index);
    found.trees += page.count;
  }
  std::ranges::sort(keys);
  for (const uint64_t key : keys) found.pages.push_back(uint32_t(key));
  return found;
}

}  // namespace farfield::forest
