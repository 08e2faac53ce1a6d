#include "impostor/bake/maps.h"

#include <algorithm>

namespace farfield::impostor {
namespace {

/// A rectangle of texels; `high` is just outside it.
struct TexelBox {
  ivec2 low, high;
};

TexelBox coveredPart(const Image& color, const TexelBox& tile) {
  TexelBox covered{tile.high, tile.low};
  const auto isCovered = [](Rgba texel) { return texel.a > 0; };
  for (int y = tile.low.y; y < tile.high.y; ++y) {
    const std::span row(&color.at(tile.low.x, y), size_t(tile.high.x - tile.low.x));
    const auto before = int(std::ranges::find_if(row, isCovered) - row.begin());
    if (before == int(row.size())) continue;
    const auto after = int(std::find_if(row.rbegin(), row.rend(), isCovered) - row.rbegin());
    covered = {glm::min(covered.low, {tile.low.x + before, y}), glm::max(covered.high, {tile.high.x - after, y + 1})};
  }
  return covered;
}

/// For each texel of the box and of a border around it, the way to the nearest covered one, by two sweeps of
/// Danielsson's distance transform.
Raster<ivec2> stepsToCovered(const Image& color, const TexelBox& box) {
  const ivec2 size = box.high - box.low;
  Raster<ivec2> steps(size + 2, ivec2(16384));
  const auto shorter = [](ivec2 a, ivec2 b) { return a.x * a.x + a.y * a.y <= b.x * b.x + b.y * b.y ? a : b; };
  for (const int way : {1, -1}) {
    const ivec2 first = way > 0 ? ivec2(1) : size;
    for (int y = first.y; y >= 1 && y <= size.y; y += way) {
      for (int x = first.x; x >= 1 && x <= size.x; x += way) {
        const auto via = [&](int right, int down) { return steps.at(x + right, y + down) + ivec2(right, down); };
        const bool covered = color.at(box.low.x + x - 1, box.low.y + y - 1).a > 0;
        steps.at(x, y) =
            covered ? ivec2(0) : shorter(shorter(shorter(via(0, 0), via(0, -way)), via(way, -way)), via(-way, 0));
      }
    }
  }
  return steps;
}

/// Fills the box from its covered texels, and the rest of the tile from the box's edges. `kept` masks what is copied.
void padTile(Image& map, const TexelBox& tile, const TexelBox& box, const Raster<ivec2>& steps, Rgba kept) {
  for (int y = box.low.y; y < box.high.y; ++y) {
    for (int x = box.low.x; x < box.high.x; ++x) {
      const ivec2 step = steps.at(x - box.low.x + 1, y - box.low.y + 1);
      if (step != ivec2(0)) map.at(x, y) = map.at(x + step.x, y + step.y) & kept;
    }
    Rgba* row = &map.at(0, y);
    std::fill(row + tile.low.x, row + box.low.x, row[box.low.x] & kept);
    std::fill(row + box.high.x, row + tile.high.x, row[box.high.x - 1] & kept);
  }
  for (int y = tile.low.y; y < tile.high.y; ++y) {
    const int edge = std::clamp(y, box.low.y, box.high.y - 1);
    if (edge == y) continue;
    const std::span from(&map.at(tile.low.x, edge), size_t(tile.high.x - tile.low.x));
    std::ranges::transform(from, &map.at(tile.low.x, y), [=](Rgba texel) { return texel & kept; });
  }
}

Rgba rounded(vec4 bytes) { return {bytes + 0.5f}; }

/// Depth shifts outlines above all, and those run through the texels that are partly covered.
float depthWeight(float coverage) { return 0.02f + coverage * (1 - 0.95f * coverage); }

void halveTexel(const AtlasMaps& maps, int x, int y, AtlasMaps& half) {
  vec4 color(0), normal(0), shape(0);
  vec2 depth(0);
  float brightness = 0;
  for (int i = 0; i < 4; ++i) {
    const ivec2 at(2 * x + i % 2, 2 * y + i / 2);
    const Rgba texel = maps.color.at(at.x, at.y);
    depth += vec2(maps.shape.at(at.x, at.y).x, 1) * depthWeight(float(texel.a) / 255);
    if (texel.a == 0) continue;
    const vec4 premultiplied = vec4(albedoOf(texel), 1) * float(texel.a);
    const float weight = brightnessWeight(premultiplied);
    color += premultiplied;
    brightness += weight;
    normal += vec4(maps.normal.at(at.x, at.y)) * weight;
    shape += vec4(maps.shape.at(at.x, at.y)) * weight;
  }
  if (color.a > 0) {
    half.color.at(x, y) = rounded({255.0f * srgbFromLinear(vec3(color) / color.a), color.a / 4});
    half.normal.at(x, y) = rounded(normal / brightness);
    half.shape.at(x, y) = rounded(shape / brightness);
  } else {
    for (const auto map : {&AtlasMaps::color, &AtlasMaps::normal, &AtlasMaps::shape})
      (half.*map).at(x, y) = (maps.*map).at(2 * x, 2 * y);
  }
  half.shape.at(x, y).x = rounded(vec4(depth.x / depth.y)).x;
}

}  // namespace

vec3 albedoOf(Rgba color) {
  static const auto kLinear = [] {
    std::array<float, 256> linear{};
    for (size_t i = 0; i < linear.size(); ++i) linear[i] = linearFromSrgb(float(i) / 255);
    return linear;
  }();
  return {kLinear[color.r], kLinear[color.g], kLinear[color.b]};
}

void pad(AtlasMaps& maps, ForEach forEach) {
  const ivec2 cells = maps.color.size / maps.tilePixels;
  forEach(cells.x * cells.y, [&](int index) {
    const ivec2 origin = ivec2(index % cells.x, index / cells.x) * maps.tilePixels;
    const TexelBox tile{origin, origin + maps.tilePixels}, box = coveredPart(maps.color, tile);
    if (box.low.x >= box.high.x) return;
    const Raster<ivec2> steps = stepsToCovered(maps.color, box);
    padTile(maps.color, tile, box, steps, {255, 255, 255, 0});
    padTile(maps.normal, tile, box, steps, Rgba(255));
    padTile(maps.shape, tile, box, steps, Rgba(255));
  });
}

AtlasMaps halved(const AtlasMaps& maps) {
  const ivec2 size = maps.color.size / 2;
  AtlasMaps half{maps.tilePixels / 2, Image(size), Image(size), Image(size)};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) halveTexel(maps, x, y, half);
  }
  return half;
}

AtlasTextures upload(gpu::Device& device, const AtlasMaps& maps) {
  const auto create = [&](const Image& image) {
    gpu::Texture texture = device.createTexture({.label = "baked atlas", .size = uvec2(image.size)});
    device.write(texture, image.pixels);
    return texture;
  };
  return {create(maps.color), create(maps.normal), create(halved(maps).shape)};
}

}  // namespace farfield::impostor
