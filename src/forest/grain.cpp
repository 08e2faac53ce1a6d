#include "forest/grain.h"

#include <algorithm>
#include <vector>

#include "core/hash.h"
#include "forest/cards.layout.h"

namespace farfield::forest {
namespace {

/// Thin strokes lie over broad ones, so that every mip has some of its own size.
std::vector<float> paintStrokes() {
  constexpr int kSide = wgsl::kGrainSide;
  std::vector<float> grain(size_t(kSide) * kSide);
  uint32_t random = 1;
  const auto next = [&] { return unitFromHash(random = hash(random)); };
  for (const int width : {4, 2, 1}) {
    const int length = 4 + 2 * width;
    for (int stroke = 0; stroke < kSide * kSide / (width * length); ++stroke) {
      const vec2 start{next() * kSide + kSide, next() * kSide + kSide};
      const float angle = next() * 2 * kPi, tone = stroke % 2 == 0 ? 0.45f : -0.45f;
      for (int i = 0; i < length * width * width; ++i) {
        const ivec2 along(start + vec2(std::cos(angle), std::sin(angle)) * float(int(i / (width * width))));
        const ivec2 at = (along + ivec2(i % width, i / width % width)) % kSide;
        grain[size_t(at.y) * kSide + size_t(at.x)] += tone / float(width);
      }
    }
  }
  return grain;
}

}  // namespace

gpu::Texture makeGrain(gpu::Device& device) {
  constexpr uint32_t kSide = wgsl::kGrainSide, kMips = wgsl::kGrainOctaves + 1;
  const std::vector<float> grain = paintStrokes();
  gpu::Texture texture = device.createTexture(
      {.label = "grain", .format = WGPUTextureFormat_R8Snorm, .size = uvec2(kSide), .mips = kMips});
  for (uint32_t mip = 0; mip < kMips; ++mip) {
    const uint32_t side = kSide >> mip;
    std::vector<float> sums(size_t(side) * side);
    for (uint32_t i = 0; i < grain.size(); ++i) sums[(i / kSide >> mip) * side + (i % kSide >> mip)] += grain[i];
    std::vector<int8_t> texels;
    texels.reserve(sums.size());
    for (const float sum : sums) texels.push_back(int8_t(127 * std::clamp(sum / float(1U << (2 * mip)), -1.0f, 1.0f)));
    device.write(texture, texels, {.mip = mip});
  }
  return texture;
}

}  // namespace farfield::forest
