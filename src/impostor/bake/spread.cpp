#include "impostor/bake/spread.h"

#include <algorithm>

#include "impostor/atlas.layout.h"
#include "impostor/bake/silhouettes.h"
#include "impostor/tile_choice.h"

namespace farfield::impostor {
namespace {

constexpr int kSpreadSamplesPerSide = 32, kFarBlocks = int(wgsl::kFarSpreadPixels);
constexpr size_t kEnoughSpreadSamples = 10'000;

/// In the level frame of its tile: one single normal, and the means of the pixel that it falls in, from near and from
/// far.
struct SpreadSample {
  vec3 normal, nearMean, farMean;
  float weight;
};

vec3 normalOf(Rgba texel) { return vec3(texel) / 127.5f - 1.0f; }

/// The normals of a square of texels times their weights, and the weights.
vec4 normalSum(const AtlasMaps& maps, ivec2 first, int side) {
  vec4 sum(0);
  for (int i = 0; i < side * side; ++i) {
    const ivec2 at = first + ivec2(i % side, i / side);
    const Rgba color = maps.color.at(at.x, at.y);
    sum += vec4(normalOf(maps.normal.at(at.x, at.y)), 1) * brightnessWeight(vec4(albedoOf(color), 1) * float(color.a));
  }
  return sum;
}

/// Those of one of a tile's kFarBlocks x kFarBlocks blocks.
void addSpreadSamples(const AtlasMaps& maps, const Image& sampleNormals, ivec2 origin, const mat3& axes,
                      std::vector<SpreadSample>& samples) {
  const int side = maps.tilePixels / kFarBlocks, step = std::max(maps.tilePixels / kSpreadSamplesPerSide, 2);
  const int nearSide = std::max(maps.tilePixels / int(wgsl::kNearSpreadPixels), 1);
  const size_t first = samples.size();
  vec4 farSum(0);
  for (int y = origin.y; y < origin.y + side; y += step) {
    for (int x = origin.x; x < origin.x + side; x += step) {
      const Rgba color = maps.color.at(x, y);
      if (color.a == 0) continue;
      const vec4 nearSum = normalSum(maps, {x, y}, nearSide);
      farSum += nearSum;
      const Rgba single = sampleNormals.at(x / 2, y / 2);
      samples.push_back({.normal = normalOf(single) * axes,
                         .nearMean = vec3(nearSum) / nearSum.w * axes,
                         .weight = float(color.a) * float(single.a * single.a) / (255 * 255)});
    }
  }
  for (SpreadSample& sample : std::span(samples).subspan(first)) sample.farMean = vec3(farSum) / farSum.w * axes;
}

std::vector<SpreadSample> samplesOfRow(const AtlasMaps& maps, const Image& sampleNormals, const world::AtlasGrid& grid,
                                       size_t row) {
  const std::vector<float> weights = tileWeightsOfRow(grid, row);
  std::vector<SpreadSample> samples;
  for (int tile = 0; tile < grid.tileCount(); ++tile) {
    if (weights[size_t(tile)] < 1e-3f) continue;
    const vec3 right = ViewAxes::from(tileDirection(grid, tile)).right, up(0, 1, 0);
    const mat3 axes(right, up, glm::cross(right, up));
    const size_t first = samples.size();
    for (int block = 0; block < kFarBlocks * kFarBlocks; ++block) {
      const ivec2 place = grid.cellOf(tile) * kFarBlocks + ivec2(block % kFarBlocks, block / kFarBlocks);
      addSpreadSamples(maps, sampleNormals, place * maps.tilePixels / kFarBlocks, axes, samples);
    }
    for (SpreadSample& sample : std::span(samples).subspan(first)) sample.weight *= weights[size_t(tile)];
  }
  const size_t stride = (samples.size() / kEnoughSpreadSamples) | 1;
  for (size_t i = 0; i * stride < samples.size(); ++i) samples[i] = samples[i * stride];
  samples.resize(divideRoundingUp(samples.size(), stride));
  return samples;
}

/// Under one sun.
struct SpreadFit {
  float spread = 0;
  /// The share by which the model's light changes with it.
  float sensitivity = 0;
};

/// The spread with which the mean normals catch as much light from one direction as the single ones do, by Newton's
/// method on its root, in which the light is nearly linear.
SpreadFit spreadTowards(std::span<const SpreadSample> samples, vec3 SpreadSample::* mean, vec3 toLight,
                        float translucency) {
  // What the sky adds, against a sun that meets the surface squarely.
  constexpr float kSkyShare = 0.2f;
  float wanted = 0, rest = 1e-9f;
  for (const SpreadSample& sample : samples) {
    const float cosine = glm::dot(sample.normal, toLight);
    wanted += sample.weight * std::abs(cosine);
    rest += sample.weight * (cosine * (1 - translucency) / (1 + translucency) + kSkyShare);
  }
  float root = 0.5f, slope = 0;
  for (int step = 0; step < 2; ++step) {
    float caught = 0;
    slope = 1e-9f;
    for (const SpreadSample& sample : samples) {
      const float cosine = glm::dot(sample.*mean, toLight);
      const float scatter = std::max(1 - glm::dot(sample.*mean, sample.*mean), 0.0f);
      const float light = std::sqrt(cosine * cosine + scatter * root * root + 1e-8f);
      caught += sample.weight * light;
      slope += sample.weight * scatter * root / light;
    }
    root = std::clamp(root - (caught - wanted) / slope, 0.05f, 1.0f);
  }
  return {root * root, slope / (2 * root) / (wanted + rest)};
}

/// The terms of world::Silhouette that err least in brightness, by least squares over suns all across the sky.
vec4 spreadOf(std::span<const SpreadSample> samples, vec3 SpreadSample::* mean, float translucency) {
  constexpr int kSuns = 16;
  // Where brightness hardly depends on the spread, it stays even.
  constexpr float kStiffness = 1e-4f;
  mat4 products(kStiffness);
  vec4 sums = kStiffness * world::Silhouette().nearSpread;
  for (int i = 0; i < kSuns; ++i) {
    const vec3 sun =
        directionAt(kPi * glm::fract(std::numbers::phi_v<float> * float(i)), kPi / 2 * (float(i) + 0.5f) / kSuns);
    const auto [spread, sensitivity] = spreadTowards(samples, mean, sun, translucency);
    const vec4 terms = vec4(sun * sun, sun.y * sun.z) * sensitivity;
    products += glm::outerProduct(terms, terms);
    sums += terms * spread * sensitivity;
  }
  return glm::inverse(products) * sums;
}

}  // namespace

void fitSpreads(const AtlasMaps& maps, const Image& sampleNormals, world::Atlas& atlas, ForEach forEach) {
  forEach(2 * world::kSilhouetteRows, [&](int job) {
    const auto row = size_t(job / 2);
    const bool isNear = job % 2 == 0;
    world::Silhouette& seen = atlas.silhouettes[row];
    (isNear ? seen.nearSpread : seen.farSpread) =
        spreadOf(samplesOfRow(maps, sampleNormals, atlas.grid, row),
                 isNear ? &SpreadSample::nearMean : &SpreadSample::farMean, seen.translucency);
  });
}

}  // namespace farfield::impostor
