#include "labs/parallax/cobbles.h"

#include "core/hash.h"
#include "world/ground/wrapped.h"

namespace farfield::labs {
namespace {

constexpr int kCobbleMapSide = 512, kStonesAcross = 14;

struct Stone {
  /// Four random numbers from 0 to 1.
  vec4 traits{0};
  /// A smooth distance to its joints, in stones.
  float inset = 0;
};

Stone stoneAt(vec2 point) {
  Stone stone;
  float nearest = 9, crowding = 0;
  for (int i = 0; i < 9; ++i) {
    const ivec2 cell = ivec2(point) + ivec2(i % 3 - 1, i / 3 - 1);
    const vec4 traits = glm::unpackUnorm4x8(hashCell((cell + kStonesAcross) % kStonesAcross, 1));
    const vec2 offset = vec2(cell) + 0.2f + 0.6f * vec2(traits) - point;
    const float squared = glm::dot(offset, offset);
    crowding += std::exp(-7 * squared);
    if (squared >= nearest) continue;
    nearest = squared;
    stone.traits = traits;
  }
  stone.inset = -std::log(std::max(crowding * std::exp(7 * nearest) - 1, 1e-4f)) / 14;
  return stone;
}

Raster<float> makeGrain(int cells) {
  Raster<float> grain{ivec2(cells)};
  for (size_t i = 0; i < grain.pixels.size(); ++i) grain.pixels[i] = unitFromHash(hashCell(ivec2(i, cells), 2)) - 0.5f;
  return world::resized(world::resized(grain, ivec2(2 * cells)), ivec2(kCobbleMapSide));
}

}  // namespace

world::SourceMaps makeCobbles() {
  const ivec2 size(kCobbleMapSide);
  const Raster<float> lumps = makeGrain(48), grit = makeGrain(256);
  world::SourceMaps maps{.color = Raster<vec3>(size), .height = Raster<float>(size)};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const Stone stone = stoneAt((vec2(x, y) + 0.5f) * float(kStonesAcross) / vec2(size));
      const float dome = 1 - std::exp(-9 * std::max(stone.inset - 0.03f + 0.03f * lumps.at(x, y), 0.0f));
      maps.height.at(x, y) = dome * (0.7f + 0.3f * stone.traits.z) + 0.08f * lumps.at(x, y) + 0.03f * grit.at(x, y);
      const vec3 rock = glm::mix(vec3(0.26f, 0.26f, 0.27f), vec3(0.36f, 0.27f, 0.19f), stone.traits.w);
      const vec3 color =
          glm::mix(vec3(0.09f, 0.08f, 0.05f), rock * (0.7f + 0.6f * stone.traits.x), std::min(4 * dome, 1.0f));
      maps.color.at(x, y) = color * (1 + 0.5f * lumps.at(x, y) + 0.7f * grit.at(x, y));
    }
  }
  return maps;
}

}  // namespace farfield::labs
