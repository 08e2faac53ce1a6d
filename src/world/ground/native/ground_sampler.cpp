#include "world/ground/native/ground_sampler.h"

#include <numeric>

#include "world/ground/tiling.h"
#include "world/ground/wrapped.h"

namespace farfield::world {

struct GroundSampler::Blend {
  void add(const Layer& layer, float share, dvec2 uv, const GroundProjection& axes);
  void addProjection(const Layer& layer, float share, uint32_t projection);

  dvec3 position;
  vec3 normal;
  GroundSample sum;
  float total = 0;
};

Result<GroundSampler> GroundSampler::open(const Manifest& manifest, const ReadFile& read) {
  GroundSampler sampler;
  for (const GroundLayer& record : manifest.layers) {
    Layer& layer = sampler.layers_.emplace_back(
        record, ruleRamps(record, manifest.terrain.heightRange(), manifest.climate.waterLevel.value_or(-INFINITY)));
    const int side = record.maps.empty() ? 1 : record.maps.back().size;
    layer.color = Raster<vec4>(ivec2(side), vec4(record.meanColor, record.meanRoughness));
    layer.shape = Raster<vec3>(ivec2(side), vec3(record.meanHeight, 0, 0));
    if (record.maps.empty()) continue;
    FF_TRY(const GroundMaps maps, readGroundMaps(record.maps.back(), read));
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const uint8_t roughness = maps.finish.at(x / 2, 2 * side + y / 2).g;
        const vec2 tilt = (vec2(maps.finish.at(x, y).g, maps.finish.at(x, side + y).g) - 128.0f) / 127.0f;
        layer.color.at(x, y) = vec4(linearFromSrgb(vec3(maps.color.at(x, y)) / 255.0f), float(roughness) / 255);
        layer.shape.at(x, y) = vec3(float(maps.relief.at(x, y).x) / 255, tilt);
      }
    }
  }
  return sampler;
}

void GroundSampler::Blend::add(const Layer& layer, float share, dvec2 uv, const GroundProjection& axes) {
  const auto color = sampleWrapped<vec4>(layer.color, uv);
  const auto shape = sampleWrapped<vec3>(layer.shape, uv);
  const vec3 tilt = shape.y * axes.across + shape.z * axes.down;
  const float upright = std::sqrt(std::max(1 - shape.y * shape.y - shape.z * shape.z, 0.0f));
  const float weight = heightBlendWeight(share, shape.x - layer.record.meanHeight);
  sum.albedo += weight * vec3(color);
  sum.normal += weight * (tilt + normal * (upright - glm::dot(tilt, normal)));
  sum.roughness += weight * color.a;
  sum.displacement += weight * layer.record.relief * (shape.x - layer.record.datum);
  total += weight;
}

void GroundSampler::Blend::addProjection(const Layer& layer, float share, uint32_t projection) {
  const auto [across, down] = groundProjection(projection);
  const vec2 tileSize = layer.record.tileSize;
  const dvec2 uv = projectedUv(projection, position, tileSize);
  if (layer.record.paving) return add(layer, share, uv, {across, down});
  const dvec2 cells = uv * double(kPatchesPerRepeat);
  const GroundChoice patches = choosePatches(glm::fract(cells));
  for (int i = 0; i < 3 && patches.weights[i] > 0; ++i) {
    const ivec2 point = ivec2(glm::floor(cells)) + ivec2(patches.ids[i] & 1, patches.ids[i] >> 1);
    const auto [centre, turn] = groundPatch(point, projection != 0);
    const vec2 metres = vec2(cells - dvec2(point)) * tileSize / float(kPatchesPerRepeat);
    const vec2 turned(turn.x * metres.x - turn.y * metres.y, turn.y * metres.x + turn.x * metres.y);
    add(layer, share * patches.weights[i], centre + turned / tileSize,
        {turn.x * across - turn.y * down, turn.y * across + turn.x * down});
  }
}

void GroundSampler::addCrags(GroundSample& sample, const GroundChoice& shown, dvec3 position, vec3 normal,
                             float eyeDistance, vec2 warp) const {
  const Layer& layer = layers_[shown.ids.x];
  const GroundChoice sides = chooseProjections(normal);
  const float strength = cragStrength(normal, eyeDistance, shown, sides) * std::min(layer.record.variation, 1.0f);
  if (strength == 0 || layer.record.paving) return;
  const auto [across, down] = groundProjection(sides.ids.x);
  const auto shape =
      sampleWrapped<vec3>(layer.shape, projectedUv(sides.ids.x, position, vec2(kCragSize)) + 0.3 * dvec2(warp));
  const vec3 tilt = 1.2f * strength * (shape.y * across + shape.z * down);
  sample.normal = glm::normalize(sample.normal + tilt - normal * glm::dot(tilt, normal));
  sample.albedo *= 1 + strength * (shape.x - layer.record.meanHeight);
}

GroundSample GroundSampler::at(dvec3 position, vec3 normal, float eyeDistance, std::span<const float> masks,
                               const Painted& painted) const {
  const GroundNoise noise = groundNoise(xz(position), normal);
  const float slope = glm::degrees(std::acos(std::min(normal.y, 1.0f)));
  GroundChoice shown;
  std::array shares = painted.shares;
  const RoadPoint& road = painted.road;
  const bool paved = road.outside < 0 && road.road->material >= 0;
  if (paved) {
    shares = {};
    shares[size_t(road.road->material)] = 1;
  }
  float uncovered = std::max(1 - std::reduce(shares.begin(), shares.end()), 0.0f), variation = 0;
  for (size_t i = layers_.size(); i-- > 0;) {
    const GroundLayer& record = layers_[i].record;
    float coverage = record.spare ? 0 : ruleCoverage(layers_[i].ramps, slope, float(position.y), noise);
    if (size_t(record.rule.mask) < masks.size())
      coverage *= maskCoverage(masks[record.rule.mask], record.border, record.paving, noise);
    const float ruled = i == 0 ? uncovered : uncovered * coverage, share = ruled + shares[i];
    uncovered -= ruled;
    variation += share * record.variation;
    shown = offerChoice(shown, uint32_t(i), share);
  }
  Blend blend{position, normal};
  const GroundChoice sides = chooseProjections(normal);
  const Layer& chief = layers_[shown.ids.x];
  const bool followsRoad = paved && chief.record.paving;
  if (followsRoad) {
    const vec3 ahead(road.heading.x, 0, road.heading.y);
    blend.add(chief, 1, dvec2(road.onRoad.x, -road.onRoad.y) / dvec2(chief.record.tileSize),
              {{-ahead.z, 0, ahead.x}, -ahead});
  }
  for (int i = 0; i < 3 && shown.weights[i] > 0 && !followsRoad; ++i) {
    for (int side = 0; side < 3 && sides.weights[side] > 0; ++side) {
      blend.addProjection(layers_[shown.ids[i]],
                          shown.weights[i] / shown.weights.x * sides.weights[side] / sides.weights.x, sides.ids[side]);
    }
  }
  GroundSample sample{.albedo = blend.sum.albedo / blend.total * groundTint(variation, noise),
                      .normal = glm::normalize(blend.sum.normal),
                      .roughness = blend.sum.roughness / blend.total,
                      .displacement = blend.sum.displacement / blend.total};
  addCrags(sample, shown, position, normal, eyeDistance, noise.warp);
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
