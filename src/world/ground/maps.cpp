#include "world/ground/maps.h"

#include <bit>
#include <numeric>

#include "world/ground/cone_map.h"
#include "world/ground/wrapped.h"

namespace farfield::world {
namespace {

constexpr float kDefaultRoughness = 0.8f;

/// The change per texel to the right and downwards, at the corner below and to the right of a texel.
template <class Pixel>
std::pair<Pixel, Pixel> differencesAtCorner(const Raster<Pixel>& raster, int x, int y) {
  const Pixel falling = wrappedAt(raster, x + 1, y + 1) - raster.at(x, y);
  const Pixel rising = wrappedAt(raster, x + 1, y) - wrappedAt(raster, x, y + 1);
  return {(falling + rising) * 0.5f, (falling - rising) * 0.5f};
}

vec2 slopePerTexel(const Raster<float>& height, int x, int y) {
  return 0.5f * vec2(wrappedAt(height, x + 1, y) - wrappedAt(height, x - 1, y),
                     wrappedAt(height, x, y + 1) - wrappedAt(height, x, y - 1));
}

/// The correlation, from -1 to 1, of the two values that `pairAt(x, y)` gives.
double correlation(ivec2 size, const auto& pairAt) {
  dvec3 sums(0);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const dvec2 pair = pairAt(x, y);
      sums += dvec3(pair * pair, pair.x * pair.y);
    }
  }
  return sums.z / std::max(std::sqrt(sums.x * sums.y), 1e-30);
}

template <class Sum, class Pixel>
Sum meanOf(const Raster<Pixel>& raster) {
  const auto add = [](Sum sum, Pixel pixel) { return sum + Sum(pixel); };
  return std::accumulate(raster.pixels.begin(), raster.pixels.end(), Sum(0), add) / double(raster.pixels.size());
}

int commonSide(const SourceMaps& source, int resolution) {
  const ivec2 largest = glm::max(glm::max(source.color.size, source.height.size), source.normal.size);
  const auto side = int(std::bit_ceil(unsigned(std::max(largest.x, largest.y))));
  return std::clamp(std::min(side, int(std::bit_floor(unsigned(resolution)))), kMinGroundMapSize, kMaxGroundMapSize);
}

template <class Pixel>
Raster<Pixel> resizedOr(const Raster<Pixel>& raster, ivec2 size, Pixel otherwise) {
  return raster.pixels.empty() ? Raster<Pixel>(size, otherwise) : resized(raster, size);
}

void stretchHeights(Raster<float>& heights, bool raw, GroundLayer& layer) {
  const auto [low, high] = std::ranges::minmax(heights.pixels);
  const float range = high - low;
  for (float& height : heights.pixels) height = range > 0 ? (height - low) / range : 0.5f;
  if (raw || range == 0) layer.relief *= range;
  layer.datum = raw && range > 0 ? (0.5f - low) / range : 0.5f;
}

Raster<vec3> normalsOfHeights(const Raster<float>& heights, const GroundLayer& layer) {
  const vec2 scale = layer.relief * vec2(heights.size) / layer.tileSize;
  Raster<vec3> normals(heights.size);
  for (int y = 0; y < heights.size.y; ++y) {
    for (int x = 0; x < heights.size.x; ++x) {
      normals.at(x, y) = glm::normalize(vec3(-scale * slopePerTexel(heights, x, y), 1));
    }
  }
  return normals;
}

Raster<vec3> downwardNormals(const SourceMaps& source, ivec2 size) {
  const auto convention = source.convention == NormalConvention::Unknown ? detectConvention(source) : source.convention;
  const float sign = convention == NormalConvention::DirectX ? 1 : -1;
  return converted(resized(source.normal, size), [&](vec3 n) {
    // Maps with two channels leave z out.
    const float z = n.z > 0 ? n.z : std::sqrt(std::max(1 - n.x * n.x - n.y * n.y, 0.01f));
    return glm::normalize(vec3(n.x, sign * n.y, z));
  });
}

uint8_t toByte(float unit) { return uint8_t(std::lround(glm::clamp(unit, 0.0f, 1.0f) * 255)); }

Image packFinish(const Raster<vec3>& normals, const Raster<float>& roughness) {
  const int side = normals.size.x;
  const auto grey = [](float unit) { return Rgba(toByte(unit), toByte(unit), toByte(unit), 255); };
  Image finish(finishSize(side), grey(0.5f));
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      finish.at(x, y) = grey((128 + 127 * normals.at(x, y).x) / 255);
      finish.at(x, side + y) = grey((128 + 127 * normals.at(x, y).y) / 255);
      finish.at(x / 2, 2 * side + y / 2) = grey(roughness.at(x / 2, y / 2));
    }
  }
  return finish;
}

}  // namespace

NormalConvention detectConvention(const SourceMaps& source) {
  const ivec2 size = glm::min(source.normal.size, 512);
  const Raster<vec3> normals = resized(source.normal, size);
  const Raster<float> heights = resizedOr(source.height, size, 0.0f);
  double downwards =
      correlation(size, [&](int x, int y) { return dvec2(normals.at(x, y).y, -slopePerTexel(heights, x, y).y); });
  if (std::abs(downwards) < 0.2) {
    // The two mixed derivatives of a surface are equal.
    downwards = correlation(size, [&](int x, int y) {
      const auto [right, down] = differencesAtCorner(normals, x, y);
      return dvec2(right.y, down.x);
    });
  }
  return downwards > 0 ? NormalConvention::DirectX : NormalConvention::OpenGl;
}

MatchedMaps matchMaps(const SourceMaps& source, int resolution, bool rawHeights, GroundLayer& layer) {
  const ivec2 size(commonSide(source, resolution));
  layer.tileSize.y = layer.tileSize.x * float(source.color.size.y) / float(source.color.size.x);
  MatchedMaps maps{.color = resized(source.color, size),
                   .height = resizedOr(source.height, size, 0.5f),
                   .roughness = resizedOr(source.roughness, size, kDefaultRoughness)};
  stretchHeights(maps.height, rawHeights, layer);
  maps.normal = source.normal.pixels.empty() ? normalsOfHeights(maps.height, layer) : downwardNormals(source, size);
  const Raster<float> occlusion = resizedOr(source.occlusion, size, 1.0f);
  for (size_t i = 0; i < occlusion.pixels.size(); ++i) {
    // Occlusion is of the sky's light alone, which is about half of what ground gets.
    maps.color.pixels[i] = glm::clamp(maps.color.pixels[i] * (0.5f + 0.5f * occlusion.pixels[i]), 0.0f, 1.0f);
  }
  layer.meanColor = meanOf<dvec3>(maps.color);
  layer.meanRoughness = float(meanOf<double>(maps.roughness));
  layer.meanHeight = float(meanOf<double>(maps.height));
  layer.flatness = float(meanOf<dvec3>(maps.normal).z);
  return maps;
}

GroundMaps packMaps(const MatchedMaps& maps, int side) {
  const ivec2 size(side);
  const Raster<uint8_t> heights = converted(resized(maps.height, size), toByte);
  const Raster<uint8_t> cones = buildConeMap(heights);
  Raster<ReliefTexel> relief(size);
  for (size_t i = 0; i < relief.pixels.size(); ++i) relief.pixels[i] = {heights.pixels[i], cones.pixels[i]};
  const auto encode = [](vec3 linear) { return Rgba(glm::round(255.0f * srgbFromLinear(linear)), 255); };
  return {.color = converted(resized(maps.color, size), encode),
          .finish = packFinish(resized(maps.normal, size), resized(maps.roughness, size / 2)),
          .relief = std::move(relief)};
}

}  // namespace farfield::world
