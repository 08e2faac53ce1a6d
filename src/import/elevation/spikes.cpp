#include "import/elevation/spikes.h"

#include <algorithm>
#include <array>

namespace farfield::import {
namespace {

/// A sample is judged by the square ring so far around it.
constexpr int kSpikeRing = 3;
/// A spike stands further above nearly all of that ring than this gradient would take it.
constexpr float kSpikeGradient = 0.5f;

float despiked(const Samples& all, ivec2 at, float margin) {
  std::array<float, size_t(8) * kSpikeRing> ring{};
  const auto valueAt = [&](ivec2 offset) {
    const ivec2 inside = glm::clamp(at + offset, ivec2(0), all.size - 1);
    return all.at(inside.x, inside.y);
  };
  const float own = valueAt(ivec2(0));
  size_t count = 0, lower = 0, higher = 0;
  for (int step = -kSpikeRing; step < kSpikeRing; ++step) {
    for (const ivec2 offset :
         {ivec2(step, -kSpikeRing), ivec2(kSpikeRing, step), ivec2(-step, kSpikeRing), ivec2(-kSpikeRing, -step)}) {
      const float other = ring[count++] = valueAt(offset);
      lower += other < own - margin ? 1 : 0;
      higher += other > own + margin ? 1 : 0;
    }
  }
  // A ridge or a gorge meets the ring twice. One other spike may lie on it.
  if (std::max(lower, higher) + 1 < count) return own;
  std::ranges::nth_element(ring, ring.begin() + ring.size() / 2);
  return ring[ring.size() / 2];
}

}  // namespace

Grid withoutSpikes(const Grid& heights, double spacing) {
  const auto margin = float(kSpikeGradient * kSpikeRing * spacing);
  return {heights.size, [=](const Window& window) -> Result<Samples> {
            const Window around = window.grown(kSpikeRing).within(heights.whole());
            FF_TRY(const Samples all, heights.read(around));
            Samples cleaned(window.size());
            for (int y = 0; y < cleaned.size.y; ++y) {
              for (int x = 0; x < cleaned.size.x; ++x)
                cleaned.at(x, y) = despiked(all, window.first - around.first + ivec2(x, y), margin);
            }
            return cleaned;
          }};
}

}  // namespace farfield::import
