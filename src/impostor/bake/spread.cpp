#include "impostor/bake/spread.h"

#include <algorithm>

#include "impostor/atlas.layout.h"
#include "impostor/bake/survey.h"
#include "impostor/tile_choice.h"

namespace farfield::impostor {
namespace {

constexpr int kSpreadSamplesPerSide = 32, kFarBlocks = int(wgsl::kFarSpreadPixels);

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
  return samples;
}

/// The spread with which the mean normals catch as much light from one direction as the single ones do, by Newton's
/// method on its root, in which the light is nearly linear.
float spreadTowards(std::span<const SpreadSample> samples, vec3 SpreadSample::* mean, vec3 toLight) {
  float root = 0.5f;
  for (int step = 0; step < 3; ++step) {
    float excess = 0, slope = 1e-9f;
    for (const SpreadSample& sample : samples) {
      const float cosine = glm::dot(sample.*mean, toLight);
      const float scatter = std::max(1 - glm::dot(sample.*mean, sample.*mean), 0.0f);
      const float light = std::sqrt(cosine * cosine + scatter * root * root + 1e-8f);
      excess += sample.weight * (light - std::abs(glm::dot(sample.normal, toLight)));
      slope += sample.weight * scatter * root / light;
    }
    root = std::clamp(root - excess / slope, 0.05f, 1.0f);
  }
  return root * root;
}

vec4 spreadOf(std::span<const SpreadSample> samples, vec3 SpreadSample::* mean) {
  const auto towards = [&](vec3 direction) { return spreadTowards(samples, mean, glm::normalize(direction)); };
  return {towards({1, 0, 0}), towards({0, 1, 0}), towards({0, 0, 1}), towards({0, 1, 1}) - towards({0, -1, 1})};
}

}  // namespace

void fitSpreads(const AtlasMaps& maps, const Image& sampleNormals, world::Atlas& atlas) {
  for (size_t row = 0; row < atlas.silhouettes.size(); ++row) {
    const std::vector<SpreadSample> samples = samplesOfRow(maps, sampleNormals, atlas.grid, row);
    atlas.silhouettes[row].nearSpread = spreadOf(samples, &SpreadSample::nearMean);
    atlas.silhouettes[row].farSpread = spreadOf(samples, &SpreadSample::farMean);
  }
}

}  // namespace farfield::impostor
