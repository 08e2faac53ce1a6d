#include "terrain/cache/ground_cache.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace farfield::terrain {
namespace {

/// Windows move in steps of this many texels.
constexpr int kWindowStep = 8;
/// Filters and jitter read this many texels past a point.
constexpr int kFilterRim = 2;
constexpr size_t kMostStaleBoxes = 8;

/// In texels from the eye.
int reachOfSide(int side) { return side / 2 - kWindowStep / 2 - kFilterRim; }

Box texelsIn(const Region& region, double texel) {
  return Box{glm::floor(region.low / texel), glm::ceil(region.high / texel)}.grown(kFilterRim);
}

/// Takes rows off the oldest box, for about `budget` texels.
Box takeRows(std::vector<Box>& boxes, const Box& held, int budget) {
  Box& oldest = boxes.front() = boxes.front().within(held);
  Box rows = oldest;
  if (!rows.empty()) oldest.low.y = rows.high.y = std::min(rows.high.y, rows.low.y + budget / rows.size().x + 1);
  if (oldest.empty()) boxes.erase(boxes.begin());
  return rows;
}

}  // namespace

GroundCache::Layout GroundCache::Layout::reaching(double metres, const Region& world, double texel, int side) {
  Layout layout{texel, side, 1};
  const auto suffices = [&](double width) {
    const ivec2 whole = texelsIn(world, width).size();
    return reachOfSide(side) * width >= metres || std::max(whole.x, whole.y) <= side;
  };
  while (!suffices(std::ldexp(texel, layout.levels - 1))) ++layout.levels;
  return layout;
}

GroundCache::GroundCache(gpu::Device& device, const Region& world, const Layout& layout)
    : world_(world),
      layout_(layout),
      texture_(device.createTexture({.label = "ground cache",
                                     .size = uvec2(uint32_t(layout.side)),
                                     .usage = WGPUTextureUsage_StorageBinding,
                                     .layers = 2 * uint32_t(layout.levels)})) {
  for (int level = 0; level < layout.levels; ++level) levels_.push_back({std::ldexp(layout.texel, level)});
}

Box GroundCache::windowOf(const Level& level, dvec2 eye) const {
  const Box whole = texelsIn(world_, level.texel);
  const dvec2 inside = glm::clamp(eye, world_.low, world_.high);
  const ivec2 centre = ivec2(glm::round(inside / (level.texel * kWindowStep))) * kWindowStep;
  const ivec2 low = glm::max(glm::min(centre - layout_.side / 2, whole.high - layout_.side), whole.low);
  return Box{low, low + layout_.side}.within(whole);
}

void GroundCache::refresh(const Region& region) {
  for (Level& level : levels_) {
    const Box box = texelsIn(region, level.texel).within(level.held);
    if (box.empty() || std::ranges::any_of(level.stale, [&](const Box& other) { return box.within(other) == box; }))
      continue;
    if (level.stale.size() < kMostStaleBoxes) {
      level.stale.push_back(box);
    } else {
      level.stale.back() = level.stale.back().joined(box);
    }
  }
}

wgsl::CacheShape GroundCache::update(gpu::Frame& frame, const gpu::Kernel& fill, const gpu::Scope& scope,
                                     double clearance, int budget) {
  const dvec2 eye = xz(frame.view.eye);
  std::vector<wgsl::CacheFill> fills;
  int left = frame.immediate ? std::numeric_limits<int>::max() / 2 : budget;
  const auto add = [&](int number, const Box& box) {
    if (box.empty()) return;
    const double texel = levels_[size_t(number)].texel;
    fills.push_back({(dvec2(box.low) + 0.5) * texel - eye, box.low, box.size(), float(texel), uint32_t(number)});
    left -= box.area();
  };

  const int last = layout_.levels - 1, reach = reachOfSide(layout_.side);
  const auto scopeOf = [&](const wgsl::CacheFill& piece) {
    return gpu::Scope{&scope}.set("cacheFill", frame.commands.uniform(piece)).set("cacheOut", texture_);
  };
  if (!frame.prepare(fill, scopeOf({}))) left = 0;
  int first = last + 1;
  settled_ = true;
  while (first > 0 && (first > last || reach * levels_[size_t(first - 1)].texel > clearance)) {
    if (left <= 0) {
      settled_ = false;
      break;
    }
    Level& level = levels_[size_t(--first)];
    const Box window = windowOf(level, eye);
    for (const Box& strip : window.without(std::exchange(level.held, window))) add(first, strip);
  }
  for (int number = first; number <= last; ++number) {
    Level& level = levels_[size_t(number)];
    while (left > 0 && !level.stale.empty()) add(number, takeRows(level.stale, level.held, left));
    settled_ &= level.stale.empty();
  }

  if (!fills.empty()) {
    auto pass = frame.commands.compute("ground caches");
    for (const wgsl::CacheFill& piece : fills) pass.dispatchPixels(fill, scopeOf(piece), piece.size);
  }
  return {.eye = glm::mod(eye, levels_.back().texel * layout_.side),
          .perWidth = float(1 / (layout_.texel * layout_.side)),
          .perReach = float(1 / (layout_.texel * reach)),
          .firstLevel = first,
          .lastLevel = last,
          .texel = 1 / float(layout_.side)};
}

}  // namespace farfield::terrain
