#include "material/layer_set.h"

#include <algorithm>
#include <bit>

#include "core/name_words.h"
#include "material/ground.layout.h"
#include "world/ground/coverage.h"
#include "world/ground/tiling.h"
#include "world/ground/wrapped.h"

namespace farfield::material {
namespace {

static_assert(std::tuple_size_v<decltype(wgsl::GroundLayers::eyeUvs)> ==
              world::kMaxGroundLayers * world::kGroundProjections);

/// Of world::groundNoiseMap.
constexpr double kNoiseSide = 256;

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

float tileSizeOf(const world::GroundLayer& layer) { return std::max(layer.tileSize.x, layer.tileSize.y); }
float reliefOf(const world::GroundLayer& layer) { return layer.maps.empty() ? 0 : layer.relief; }

wgsl::GroundLayer layerUniform(const world::GroundLayer& layer) {
  return {.repeatsPerMetre = 1.0f / layer.tileSize,
          .relief = reliefOf(layer),
          .datum = layer.datum,
          .meanColor = layer.meanColor,
          .meanHeight = layer.meanHeight,
          .flatness = layer.flatness,
          .crags = layer.paving ? 0 : std::min(layer.variation, 1.0f),
          .paving = layer.paving,
          .hidingRelief = layer.cover == world::GroundCover::Grass ? 0 : reliefOf(layer),
          .snow = layer.snow.value_or(std::ranges::count(wordsOf(layer.name), "snow") > 0) ? 1.0f : 0.0f};
}

/// Of the layers from `first` on. The very first covers all that is left, and those that are absent cover nothing.
wgsl::LayerQuad quadOf(std::span<const world::GroundLayer> layers, size_t first, const Land& land) {
  constexpr float kBeyondNoise = 1e6f;
  wgsl::LayerQuad quad{.maskGroups = glm::ivec4(-1), .unmasked = vec4(1), .sharpening = vec4(1)};
  quad.rampBiases.fill(vec4(-kBeyondNoise));
  for (int i = 0; i < 4 && first + size_t(i) < layers.size(); ++i) {
    const world::GroundLayer& layer = layers[first + size_t(i)];
    const bool fills = first == 0 && i == 0;
    const world::RuleRamps ramps = world::ruleRamps(layer, land.heightRange, land.seaLevel);
    for (int ramp = 0; ramp < 4 && (fills || !layer.spare); ++ramp) {
      quad.rampScales[size_t(ramp)][i] = fills ? 0 : ramps.scale[ramp];
      quad.rampBiases[size_t(ramp)][i] = fills ? kBeyondNoise : ramps.bias[ramp];
    }
    const vec2 kind(layer.cover == world::GroundCover::Grass, layer.cover == world::GroundCover::Stones);
    quad.colors[i] = vec4(layer.meanColor, layer.meanRoughness);
    quad.traits[i] = vec4(layer.flatness, layer.variation, kind * layer.coverDensity);
    if (fills || layer.rule.mask < 0) continue;
    int slot = 0;
    while (quad.maskGroups[slot] >= 0 && quad.maskGroups[slot] != layer.rule.mask / 4) ++slot;
    quad.maskGroups[slot] = layer.rule.mask / 4;
    quad.maskPicks[size_t(slot)][layer.rule.mask % 4][i] = 1;
    quad.unmasked[i] = 0;
    quad.fraying[i] = 1.5f * layer.border;
    quad.sharpening[i] = layer.paving ? 6 : 1;
  }
  return quad;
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
    uniform.noiseScales[i] = vec4(glm::fract(xz(eye) / period), 1 / period, std::log2(kNoiseSide / period));
  }
}

}  // namespace

LayerSet::LayerSet(gpu::Device& device, std::span<const world::GroundLayer> layers, const Land& land)
    : layers_(layers.begin(), layers.end()), land_(land), arrays_(device, layers.size()) {
  for (uint32_t i = 0; i < layers.size(); ++i) arrays_.storeMeans(i, layers[i]);
  if (layers.size() > 1 || layers[0].variation > 0) {
    noise_ = uploadNoiseMap(device);
    noiseSampler_ = device.createSampler({.repeat = true, .linearMips = false});
  }
}

void LayerSet::takeRules(std::span<const world::GroundLayer> layers, const Land& land) {
  land_ = land;
  for (size_t i = 0; i < layers.size(); ++i) {
    layers_[i].rule = layers[i].rule;
    layers_[i].spare = layers[i].spare;
  }
}

bool LayerSet::shuffled() const { return !std::ranges::all_of(layers_, &world::GroundLayer::paving); }

int LayerSet::mapSideFor(const View& view) const {
  // About the nearest ground that a walker sees. An eye can come nearer, so the best quality takes whole maps.
  constexpr float kNearestGround = 2;
  const int whole = largestSide(layers_);
  if (view.pixelError <= 1) return whole;
  float texels = 0;
  for (const world::GroundLayer& layer : layers_)
    texels = std::max(texels, tileSizeOf(layer) * view.focal / (kNearestGround * view.pixelError));
  return std::min(
      whole,
      int(std::bit_ceil(uint32_t(std::clamp<float>(texels, world::kMinGroundMapSize, world::kMaxGroundMapSize)))));
}

float LayerSet::nearReach(const View& view, const Settings& settings) const {
  float widestPixel = 0;
  for (const world::GroundLayer& layer : layers_) {
    if (blends()) widestPixel = std::max(widestPixel, tileSizeOf(layer) / wgsl::kLayerContestPixels);
    if (settings.parallax != Parallax::Flat || settings.selfShadows)
      widestPixel = std::max(widestPixel, reliefOf(layer) * settings.amplitude / (2 * view.pixelError));
  }
  return widestPixel * view.focal;
}

gpu::Scope LayerSet::scope(gpu::Frame& frame, const Settings& settings) const {
  wgsl::GroundLayers uniform{.tracing = arrays_.tracing(settings),
                             .cragsPerMetre = 1 / world::kCragSize,
                             .drapeDistance = land_.drapeDistance,
                             .shoreLayers = land_.shoreLayers,
                             .seaLevel = land_.seaLevel};
  for (uint32_t i = 0; i < layers_.size(); ++i) {
    if (i == 0 || !layers_[i].spare) uniform.count = i + 1;
    uniform.layers[i] = layerUniform(layers_[i]);
    uniform.layers[i].finestMip = float(arrays_.finestMip(i));
    uniform.layers[i].relief *= settings.amplitude;
    uniform.largestTile = std::max(uniform.largestTile, tileSizeOf(layers_[i]));
    if (i % 4 == 0) uniform.quads[i / 4] = quadOf(layers_, i, land_);
  }
  placeMaps(uniform, layers_, frame.view.eye);

  gpu::Scope scope = arrays_.scope(settings);
  scope.set("groundLayers", frame.commands.uniform(uniform));
  scope.set("groundNoiseMap", noise_).set("groundNoiseSampler", noiseSampler_);
  return scope.define("GROUND_VARIED", varied()).define("GROUND_SHUFFLED", shuffled()).define("SWARD", settings.cover);
}

}  // namespace farfield::material
