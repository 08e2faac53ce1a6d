#include "world/ground/native/ground_sampler.h"

#include "world/ground/tiling.h"
#include "world/ground/wrapped.h"

namespace farfield::world {

struct GroundSampler::Blend {
  GroundSample sum;
  float total = 0;
};

Result<GroundSampler> GroundSampler::open(const Manifest& manifest, const ReadFile& read) {
  GroundSampler sampler;
  for (const GroundLayer& record : manifest.layers) {
    Layer& layer = sampler.layers_.emplace_back(record, ruleRamps(record, manifest.terrain.heightRange()));
    const int side = record.maps.empty() ? 1 : record.maps.back().size;
    layer.color = Raster<vec4>(ivec2(side), vec4(record.meanColor, record.meanRoughness));
    layer.shape = Raster<vec3>(ivec2(side), vec3(record.meanHeight, 0, 0));
    if (record.maps.empty()) continue;
    FF_TRY(const GroundMaps maps, readGroundMaps(record.maps.back(), read));
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const float roughness = float(maps.finish.at(x / 2, 2 * side + y / 2).g) / 255;
        const vec2 tilt = (vec2(maps.finish.at(x, y).g, maps.finish.at(x, side + y).g) - 128.0f) / 127.0f;
        layer.color.at(x, y) = vec4(linearFromSrgb(vec3(maps.color.at(x, y)) / 255.0f), roughness);
        layer.shape.at(x, y) = vec3(float(maps.relief.at(x, y).x) / 255, tilt);
      }
    }
  }
  return sampler;
}

void GroundSampler::blendLayer(Blend& blend, const Layer& layer, float share, dvec3 position, vec3 normal) {
  const GroundLayer& record = layer.record;
  const GroundChoice projections = chooseProjections(normal);
  for (int p = 0; p < 3 && projections.weights[p] > 0; ++p) {
    const auto [across, down] = groundProjection(projections.ids[p]);
    const dvec2 uv = projectedUv(projections.ids[p], position, record.tileSize);
    const GroundChoice patches =
        record.paving ? GroundChoice{.weights = {1, 0, 0}} : choosePatches(glm::floor(uv), glm::fract(uv));
    for (int i = 0; i < 3 && patches.weights[i] > 0; ++i) {
      const dvec2 shifted = uv + dvec2(patchShift(patches.ids[i]));
      const auto color = sampleWrapped<vec4>(layer.color, shifted);
      const auto shape = sampleWrapped<vec3>(layer.shape, shifted);
      const vec3 tilt = shape.y * across + shape.z * down;
      const float upright = std::sqrt(std::max(1 - shape.y * shape.y - shape.z * shape.z, 0.0f));
      const float weight =
          heightBlendWeight(share * projections.weights[p] * patches.weights[i], shape.x - record.meanHeight);
      blend.sum.albedo += weight * vec3(color);
      blend.sum.normal += weight * (tilt + normal * (upright - glm::dot(tilt, normal)));
      blend.sum.roughness += weight * color.a;
      blend.sum.displacement += weight * record.relief * (shape.x - record.datum);
      blend.total += weight;
    }
  }
}

void GroundSampler::addCrags(GroundSample& sample, const GroundChoice& shown, dvec3 position, vec3 normal, vec2 warp) const {
  const Layer& layer = layers_[shown.ids.x];
  const GroundChoice sides = chooseProjections(normal);
  const float strength = cragStrength(normal, shown, sides) * std::min(layer.record.variation, 1.0f);
  if (strength == 0 || layer.record.paving) return;
  const auto [across, down] = groundProjection(sides.ids.x);
  const auto shape = sampleWrapped<vec3>(layer.shape, projectedUv(sides.ids.x, position, vec2(kCragSize)) + 0.3 * dvec2(warp));
  const vec3 tilt = 1.2f * strength * (shape.y * across + shape.z * down);
  sample.normal = glm::normalize(sample.normal + tilt - normal * glm::dot(tilt, normal));
  sample.albedo *= 1 + strength * (shape.x - layer.record.meanHeight);
}

GroundSample GroundSampler::at(dvec3 position, vec3 normal, std::span<const float> masks) const {
  const GroundNoise noise = groundNoise(xz(position), normal);
  const float slope = glm::degrees(std::acos(std::min(normal.y, 1.0f)));
  GroundChoice shown;
  float uncovered = 1, variation = 0;
  for (size_t i = layers_.size(); i-- > 0;) {
    const GroundLayer& record = layers_[i].record;
    float coverage = ruleCoverage(layers_[i].ramps, slope, float(position.y), noise);
    if (size_t(record.rule.mask) < masks.size())
      coverage *= maskCoverage(masks[record.rule.mask], record.border, noise);
    const float share = i == 0 ? uncovered : uncovered * coverage;
    uncovered -= share;
    variation += share * record.variation;
    shown = offerChoice(shown, uint32_t(i), share);
  }
  Blend blend;
  for (int i = 0; i < 3 && shown.weights[i] > 0; ++i) {
    blendLayer(blend, layers_[shown.ids[i]], shown.weights[i], position, normal);
  }
  GroundSample sample{.albedo = blend.sum.albedo / blend.total * groundTint(variation, noise),
                      .normal = glm::normalize(blend.sum.normal),
                      .roughness = blend.sum.roughness / blend.total,
                      .displacement = blend.sum.displacement / blend.total};
  addCrags(sample, shown, position, normal, noise.warp);
  sample.albedo = glm::min(sample.albedo, 1.0f);
  return sample;
}

vec2 GroundSampler::displacementRange() const {
  vec2 range(0);
  for (const Layer& layer : layers_) {
    const vec2 own = layer.record.relief * (vec2(0, 1) - layer.record.datum);
    range = {std::min(range.x, own.x), std::max(range.y, own.y)};
  }
  return range;
}

}  // namespace farfield::world
