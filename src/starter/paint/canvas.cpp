#include "starter/paint/canvas.h"

#include <array>
#include <bit>

#include "world/ground/wrapped.h"

namespace farfield::starter {

Canvas::Canvas(int pixels, float side)
    : pixels_(pixels),
      side_(side),
      maps_{.color = Raster<vec3>(ivec2(pixels)),
            .height = Raster<float>(ivec2(pixels), kBare),
            .normal = Raster<vec3>(ivec2(pixels), vec3(0, 0, 1)),
            .convention = world::NormalConvention::DirectX,
            .roughness = Raster<float>(ivec2(pixels), 0.9f)} {}

void Canvas::forTexels(vec2 low, vec2 high, const auto& visit) const {
  const float texel = side_ / float(pixels_);
  const ivec2 first(glm::floor(low / texel)), last(glm::floor(high / texel));
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      visit(size_t(y & (pixels_ - 1)) * size_t(pixels_) + size_t(x & (pixels_ - 1)), (vec2(x, y) + 0.5f) * texel);
    }
  }
}

Texel Canvas::at(vec2 uv) const {
  const ivec2 texel = ivec2(uv * float(pixels_)) & (pixels_ - 1);
  return {maps_.color.at(texel.x, texel.y), maps_.height.at(texel.x, texel.y), maps_.roughness.at(texel.x, texel.y)};
}

void Canvas::fill(const std::function<Texel(vec2)>& texelAt) {
  forTexels(vec2(0), vec2(side_ * (1 - 0.5f / float(pixels_))), [&](size_t i, vec2 position) {
    const Texel texel = texelAt(position / side_);
    maps_.color.pixels[i] = texel.color;
    maps_.height.pixels[i] = texel.height;
    maps_.roughness.pixels[i] = texel.roughness;
  });
}

void Canvas::paint(const Blade& blade) {
  const vec2 from(blade.from), to(blade.to);
  const float length = glm::distance(from, to), thinnest = 0.6f * side_ / float(pixels_);
  const vec2 along = (to - from) / length, across(-along.y, along.x);
  const float margin = blade.width / 2 + thinnest;
  forTexels(glm::min(from, to) - margin, glm::max(from, to) + margin, [&](size_t i, vec2 position) {
    const float t = glm::dot(position - from, along) / length;
    if (t < 0 || t > 1) return;
    // An egg, widest at 0.4 of its length.
    const float outline = blade.pointed ? 2.2f * std::sqrt(t) * (1 - t) * (1 + 0.5f * t) : 1;
    const float aside = glm::dot(position - from, across) / std::max(outline * blade.width / 2, thinnest);
    const float height = glm::mix(blade.from.z, blade.to.z, t);
    if (std::abs(aside) > 1 || height < maps_.height.pixels[i]) return;
    maps_.height.pixels[i] = height;
    maps_.color.pixels[i] = blade.color * (blade.pointed ? 0.85f + 0.3f * t : 1);
    maps_.normal.pixels[i] = glm::normalize(vec3(blade.tilt + across * aside * (blade.pointed ? 0.3f : 1), 1));
  });
}

void Canvas::paintStone(vec3 centre, float radius, vec3 color, Random& random) {
  // Each plane gives a height, in radii, from (x, y, 1).
  std::array<vec3, 9> planes;
  const float turn = random.angle();
  for (size_t i = 0; i < planes.size(); ++i) {
    const bool isTop = i >= 6;
    const float steepness = isTop ? random.between(0.1f, 0.6f) : random.between(1.2f, 2.6f);
    const vec2 outwards = heading(isTop ? random.angle() : turn + kPi / 3 * (float(i) + random.within(0.3f)));
    const float reach = random.between(0.6f, 1) * (i % 3 == 0 ? 1.2f : 0.8f);
    planes[i] = vec3(-steepness * outwards, isTop ? random.between(0.4f, 0.65f) : steepness * reach);
  }
  forTexels(vec2(centre) - 1.6f * radius, vec2(centre) + 1.6f * radius, [&](size_t i, vec2 position) {
    const vec3 local((position - vec2(centre)) / radius, 1);
    float rise = 1;
    for (const vec3& plane : planes) rise = std::min(rise, glm::dot(plane, local));
    if (rise < 0 || centre.z + rise * radius < maps_.height.pixels[i]) return;
    const float mottle = valueNoise(position * 45.0f, 1) + 0.6f * unitFromHash(hash(uint32_t(i)));
    maps_.height.pixels[i] = centre.z + rise * radius + 0.002f * mottle;
    maps_.color.pixels[i] = color * (0.7f + 0.38f * mottle);
    maps_.roughness.pixels[i] = 0.8f;
  });
}

void Canvas::deriveNormals() {
  const float perTexel = float(pixels_) / side_ / 2;
  for (int y = 0; y < pixels_; ++y) {
    for (int x = 0; x < pixels_; ++x) {
      const auto at = [&](int right, int down) { return world::wrappedAt(maps_.height, x + right, y + down); };
      const vec2 fall = perTexel * vec2(at(-1, 0) - at(1, 0), at(0, -1) - at(0, 1));
      maps_.normal.at(x, y) = glm::normalize(vec3(fall, std::max(1.0f, glm::length(fall) / 2)));
    }
  }
}

Raster<float> Canvas::blurredHeights(float reach) const {
  const ivec2 coarse(int(std::bit_floor(unsigned(side_ / reach))));
  return world::resized(world::resized(maps_.height, coarse), ivec2(pixels_));
}

void Canvas::darkenHollows(float reach, float depth) {
  const Raster<float> mean = blurredHeights(reach);
  for (size_t i = 0; i < mean.pixels.size(); ++i) {
    maps_.color.pixels[i] *= std::exp2(glm::clamp((maps_.height.pixels[i] - mean.pixels[i]) / depth, -2.0f, 0.25f));
  }
}

void Canvas::smoothHeights(float reach) { maps_.height = blurredHeights(reach); }

void Canvas::setMeanColor(vec3 mean) {
  glm::dvec4 sum(0);
  for (size_t i = 0; i < maps_.color.pixels.size(); ++i) {
    if (maps_.height.pixels[i] > kBare) sum += glm::dvec4(maps_.color.pixels[i], 1);
  }
  const vec3 gain = mean / vec3(sum / sum.w);
  for (size_t i = 0; i < maps_.color.pixels.size(); ++i) {
    maps_.color.pixels[i] = maps_.height.pixels[i] > kBare ? glm::min(maps_.color.pixels[i] * gain, 0.95f) : mean;
  }
}

}  // namespace farfield::starter
