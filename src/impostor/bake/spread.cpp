#include "impostor/bake/spread.h"

#include "impostor/atlas.layout.h"
#include "impostor/bake/survey.h"
#include "impostor/tile_choice.h"

namespace farfield::impostor {
namespace {

/// Normals are in the frame of their tile.
struct SpreadSample {
  vec3 normal, mean;
  float weight;
};

vec3 normalOf(Rgba texel) { return vec3(texel) / 127.5f - 1.0f; }

std::vector<SpreadSample> spreadSamples(const AtlasMaps& maps, const Image& sampleNormals, const AtlasMaps& means,
                                        const world::AtlasGrid& grid, std::span<const float> tileWeights) {
  const int side = maps.tilePixels / 2, step = std::max(side / 32, 1), shrink = maps.tilePixels / means.tilePixels;
  std::vector<SpreadSample> samples;
  for (int tile = 0; tile < grid.tileCount(); ++tile) {
    if (tileWeights[size_t(tile)] == 0) continue;
    const ViewAxes view = ViewAxes::from(tileDirection(grid, tile));
    const mat3 axes(view.right, view.up, view.toEye);
    const ivec2 origin = grid.cellOf(tile) * side;
    for (int y = origin.y; y < origin.y + side; y += step) {
      for (int x = origin.x; x < origin.x + side; x += step) {
        const Rgba color = maps.color.at(2 * x, 2 * y);
        if (color.a == 0) continue;
        samples.push_back({normalOf(sampleNormals.at(x, y)) * axes,
                           normalOf(means.normal.at(2 * x / shrink, 2 * y / shrink)) * axes,
                           tileWeights[size_t(tile)] * float(color.a) * (luminance(albedoOf(color)) + 0.01f)});
      }
    }
  }
  return samples;
}

/// The spread with which the mean normals catch as much light from one direction as the single ones do.
float spreadTowards(std::span<const SpreadSample> samples, vec3 toLight) {
  float low = 0, high = 1;
  for (int halving = 0; halving < 8; ++halving) {
    const float spread = (low + high) / 2;
    double excess = 0;
    for (const auto& [normal, mean, weight] : samples) {
      const float cosine = glm::dot(mean, toLight), scatter = std::max(1 - glm::dot(mean, mean), 0.0f);
      excess += weight * (std::sqrt(cosine * cosine + scatter * spread) - std::abs(glm::dot(normal, toLight)));
    }
    (excess > 0 ? high : low) = spread;
  }
  return (low + high) / 2;
}

vec4 spreadOf(std::span<const SpreadSample> samples) {
  const auto towards = [&](vec3 direction) { return spreadTowards(samples, glm::normalize(direction)); };
  return {towards({1, 0, 0}), towards({0, 1, 0}), towards({0, 0, 1}), towards({0, 1, 1}) - towards({0, -1, 1})};
}

}  // namespace

void fitSpreads(const AtlasMaps& maps, const Image& sampleNormals, world::Atlas& atlas) {
  const auto fit = [&](const AtlasMaps& means, vec4 world::Silhouette::* spread) {
    for (size_t row = 0; row < atlas.silhouettes.size(); ++row) {
      atlas.silhouettes[row].*spread = spreadOf(spreadSamples(maps, sampleNormals, means, atlas.grid, tileWeightsOfRow(atlas.grid, row)));
    }
  };
  AtlasMaps means = halved(maps);
  while (means.tilePixels > int(wgsl::kNearSpreadPixels)) means = halved(means);
  fit(means, &world::Silhouette::nearSpread);
  while (means.tilePixels > int(wgsl::kFarSpreadPixels)) means = halved(means);
  fit(means, &world::Silhouette::farSpread);
}

}  // namespace farfield::impostor
