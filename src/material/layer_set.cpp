#include "material/layer_set.h"

#include <algorithm>

#include "material/ground.layout.h"
#include "world/ground/coverage.h"
#include "world/ground/tiling.h"
#include "world/ground/wrapped.h"

namespace farfield::material {
namespace {

static_assert(std::tuple_size_v<decltype(wgsl::GroundLayers::eyeUvs)> ==
              world::kMaxGroundLayers * world::kGroundProjections);

int largestSide(std::span<const world::GroundLayer> layers) {
  int side = 1;
  for (const auto& layer : layers) side = std::max(side, layer.maps.empty() ? 1 : layer.maps.back().size);
  return side;
}

gpu::Texture uploadNoiseMap(gpu::Device& device) {
  Raster<vec4> noise = world::groundNoiseMap();
  const gpu::Texture texture = device.createTexture({.label = "ground noise",
                                                     .format = WGPUTextureFormat_RGBA16Float,
                                                     .size = noise.size,
                                                     .mips = gpu::fullMipCount(noise.size)});
  const auto halves = [](vec4 v) { return uvec2(glm::packHalf2x16({v.x, v.y}), glm::packHalf2x16({v.z, v.w})); };
  for (uint32_t mip = 0; mip < texture.mips; ++mip) {
    noise = world::resized(noise, texture.size >> mip);
    device.write(texture, world::converted(noise, halves).pixels, {.mip = mip});
  }
  return texture;
}

wgsl::GroundLayer layerUniform(const world::GroundLayer& layer, vec2 heightRange) {
  const world::RuleRamps ramps = world::ruleRamps(layer, heightRange);
  const vec2 kind(layer.cover == world::GroundCover::Grass, layer.cover == world::GroundCover::Stones);
  return {.rampScale = ramps.scale,
          .rampBias = ramps.bias,
          .meanColor = layer.meanColor,
          .meanRoughness = layer.meanRoughness,
          .repeatsPerMetre = 1.0f / layer.tileSize,
          .cover = kind * layer.coverDensity,
          .relief = layer.maps.empty() ? 0 : layer.relief,
          .datum = layer.datum,
          .meanHeight = layer.meanHeight,
          .flatness = layer.flatness,
          .tileSize = std::max(layer.tileSize.x, layer.tileSize.y),
          .variation = layer.variation,
          .border = layer.border,
          .mask = layer.rule.mask,
          .paving = layer.paving};
}

/// Positions on the maps are worked out here in doubles, so that shaders add only offsets from the eye.
void placeMaps(wgsl::GroundLayers& uniform, std::span<const world::GroundLayer> layers, dvec3 eye) {
  for (uint32_t projection = 0; projection < world::kGroundProjections; ++projection) {
    const vec2 onCrags = glm::fract(world::projectedUv(projection, eye, vec2(world::kCragSize)));
    uniform.projections[2 * projection] = vec4(world::groundProjection(projection).across, onCrags.x);
    uniform.projections[2 * projection + 1] = vec4(world::groundProjection(projection).down, onCrags.y);
    for (size_t i = 0; i < layers.size(); ++i) {
      const dvec2 uv = world::projectedUv(projection, eye, layers[i].tileSize);
      uniform.eyeUvs[i * world::kGroundProjections + projection] = vec4(glm::fract(uv), glm::floor(uv));
    }
  }
  for (int i = 0; i < 3; ++i) {
    const double period = world::kGroundNoisePeriods[i];
    uniform.noiseScales[i] = vec4(glm::fract(xz(eye) / period), 1 / period, 0);
  }
}

}  // namespace

LayerSet::LayerSet(gpu::Device& device, std::span<const world::GroundLayer> layers, const Land& land)
    : layers_(layers.begin(), layers.end()), land_(land), arrays_(device, largestSide(layers), layers.size()) {
  for (uint32_t i = 0; i < layers.size(); ++i) arrays_.storeMeans(i, layers[i]);
  if (layers.size() > 1 || layers[0].variation > 0) {
    noise_ = uploadNoiseMap(device);
    noiseSampler_ = device.createSampler({.repeat = true, .linearMips = false});
  }
}

void LayerSet::publish(gpu::Frame& frame, const Settings& settings) const {
  wgsl::GroundLayers uniform{
      .count = uint32_t(layers_.size()), .cragsPerMetre = 1 / world::kCragSize, .drapeDistance = land_.drapeDistance};
  for (uint32_t i = 0; i < uniform.count; ++i) {
    uniform.layers[i] = layerUniform(layers_[i], land_.heightRange);
    uniform.layers[i].finestMip = float(arrays_.finestMip(i));
    uniform.layers[i].relief *= settings.amplitude;
  }
  placeMaps(uniform, layers_, frame.view.eye);

  gpu::Scope& scope = frame.scope;
  scope.set("groundLayers", frame.commands.uniform(uniform));
  scope.set("groundNoiseMap", noise_).set("groundNoiseSampler", noiseSampler_);
  arrays_.publish(frame.commands, scope, settings);
  const bool mixed = layers_.size() > 1;
  const bool shuffled = !std::ranges::all_of(layers_, &world::GroundLayer::paving);
  scope.define("GROUND_LAYERS").define("GROUND_MIXED", mixed).define("GROUND_NOISE", bool(noise_));
  scope.define("GROUND_SLOPES", !land_.level).define("GROUND_SHUFFLED", shuffled);
  scope.define("GROUND_BLENDS", mixed || shuffled || !land_.level);
  scope.define("GROUND_CRAGS", shuffled && noise_ && !land_.level);
}

}  // namespace farfield::material
