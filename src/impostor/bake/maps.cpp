#include "impostor/bake/maps.h"

namespace farfield::impostor {
namespace {

/// For each texel of a tile, the nearest covered one, by two sweeps of Danielsson's distance transform.
void findNearestCovered(const Image& color, ivec2 origin, Raster<ivec2>& nearest) {
  const int side = nearest.size.x - 2;
  const auto sweep = [&](int step) {
    const int first = step > 0 ? 1 : side;
    for (int y = first; y >= 1 && y <= side; y += step) {
      for (int x = first; x >= 1 && x <= side; x += step) {
        const auto distanceTo = [&](ivec2 texel) { return (texel.x - x) * (texel.x - x) + (texel.y - y) * (texel.y - y); };
        ivec2& best = nearest.at(x, y);
        if (color.at(origin.x + x - 1, origin.y + y - 1).a > 0) best = {x, y};
        for (const ivec2 other : {nearest.at(x - step, y), nearest.at(x, y - step), nearest.at(x + step, y - step)}) {
          if (distanceTo(other) < distanceTo(best)) best = other;
        }
      }
    }
  };
  sweep(1);
  sweep(-1);
}

Rgba rounded(vec4 bytes) { return {bytes + 0.5f}; }

}  // namespace

vec3 albedoOf(Rgba color) {
  static const auto kLinear = [] {
    std::array<float, 256> linear{};
    for (size_t i = 0; i < linear.size(); ++i) linear[i] = linearFromSrgb(float(i) / 255);
    return linear;
  }();
  return {kLinear[color.r], kLinear[color.g], kLinear[color.b]};
}

void pad(AtlasMaps& maps) {
  constexpr ivec2 kNone(-16384);
  const int side = maps.tilePixels;
  for (ivec2 origin(0); origin.y < maps.color.size.y; origin.y += side) {
    for (origin.x = 0; origin.x < maps.color.size.x; origin.x += side) {
      Raster<ivec2> nearest(ivec2(side + 2), kNone);
      findNearestCovered(maps.color, origin, nearest);
      for (int i = 0; i < side * side; ++i) {
        const ivec2 inTile(i % side, i / side), source = nearest.at(inTile.x + 1, inTile.y + 1);
        const ivec2 to = origin + inTile, from = origin + source - 1;
        if (source == kNone || from == to) continue;
        maps.color.at(to.x, to.y) = Rgba(glm::u8vec3(maps.color.at(from.x, from.y)), 0);
        maps.normal.at(to.x, to.y) = maps.normal.at(from.x, from.y);
        maps.shape.at(to.x, to.y) = maps.shape.at(from.x, from.y);
      }
    }
  }
}

AtlasMaps halved(const AtlasMaps& maps) {
  const ivec2 size = maps.color.size / 2;
  AtlasMaps half{maps.tilePixels / 2, Image(size), Image(size), Image(size)};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      vec4 color(0), normal(0), shape(0);
      for (int i = 0; i < 4; ++i) {
        const ivec2 at(2 * x + i % 2, 2 * y + i / 2);
        const Rgba texel = maps.color.at(at.x, at.y);
        if (texel.a == 0) continue;
        color += vec4(albedoOf(texel), 1) * float(texel.a);
        normal += vec4(maps.normal.at(at.x, at.y)) * float(texel.a);
        shape += vec4(maps.shape.at(at.x, at.y)) * float(texel.a);
      }
      if (color.a == 0) continue;
      half.color.at(x, y) = rounded({255.0f * srgbFromLinear(vec3(color) / color.a), color.a / 4});
      half.normal.at(x, y) = rounded(normal / color.a);
      half.shape.at(x, y) = rounded(shape / color.a);
    }
  }
  pad(half);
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
