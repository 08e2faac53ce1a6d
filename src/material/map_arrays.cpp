#include "material/map_arrays.h"

#include <algorithm>

#include "gpu/compression/compression.h"
#include "gpu/paint.h"
#include "world/ground/cone_map.h"

namespace farfield::material {
namespace {

constexpr uint32_t kSecantSteps = 3;
constexpr std::string_view kMapShader = "material/map_arrays.wgsl";
/// The channels of a shape that hold its normal.
constexpr vec4 kTiltChannels{0, 0, 1, 1};
constexpr vec4 kColorChannels{1, 1, 1, 0.25f};

gpu::Texture createMip(gpu::Device& device, uint32_t side) {
  return device.createTexture({.label = "ground mip", .size = uvec2(side), .usage = WGPUTextureUsage_StorageBinding});
}

}  // namespace

gpu::Texture createReliefTexture(gpu::Device& device, int side) {
  return device.createTexture({.label = "stored relief", .format = WGPUTextureFormat_RG8Unorm, .size = uvec2(side)});
}

StoredMaps StoredMaps::upload(gpu::Device& device, const world::GroundMaps& maps) {
  StoredMaps stored{device.createTexture({.label = "stored colour", .size = maps.color.size}),
                    device.createTexture({.label = "stored finish", .size = maps.finish.size}),
                    createReliefTexture(device, maps.relief.size.x)};
  device.write(stored.color, maps.color.pixels);
  device.write(stored.finish, maps.finish.pixels);
  device.write(stored.relief, maps.relief.pixels);
  return stored;
}

MapArrays::MapArrays(gpu::Device& device, size_t layers)
    : device_(device),
      format_(gpu::compactFormat(device, WGPUTextureFormat_RGBA8Unorm)),
      trilinear_(device.createSampler({.repeat = true})),
      bilinear_(device.createSampler({.repeat = true, .linearMips = false})),
      finestMips_(layers) {
  create(gpu::kBlockSide);
  std::ranges::fill(finestMips_, colors_.mips - 1);
}

void MapArrays::create(uint32_t side) {
  const auto layers = uint32_t(finestMips_.size());
  const gpu::TextureSpec plain{.size = uvec2(side), .mips = gpu::fullMipCount(uvec2(side)), .layers = layers};
  gpu::TextureSpec colors = plain, shapes = plain;
  colors.label = "ground colours";
  colors.format = format_;
  shapes.label = "ground shapes";
  if (compressed()) {
    colors.layers *= 2;
    shapes.format = WGPUTextureFormat_RG8Unorm;
    shapes.usage = WGPUTextureUsage_RenderAttachment;
  }
  colors_ = device_.createTexture(colors);
  shapes_ = device_.createTexture(shapes);
}

bool MapArrays::makeRoom(gpu::Commands& commands, int side) {
  if (uint32_t(side) <= colors_.size.x) return false;
  const gpu::Texture colors = colors_, shapes = shapes_;
  create(uint32_t(side));
  const uint32_t added = colors_.mips - colors.mips;
  for (const auto& [from, to] : {std::pair(colors, colors_), std::pair(shapes, shapes_)}) {
    for (uint32_t layer = 0; layer < from.layers; ++layer) {
      for (uint32_t mip = 0; mip < from.mips; ++mip)
        commands.copy(from, {.mip = mip, .layer = layer}, to, {.mip = mip + added, .layer = layer});
    }
  }
  for (uint32_t& mip : finestMips_) mip += added;
  return true;
}

void MapArrays::storeMeans(uint32_t index, const world::GroundLayer& layer) {
  const auto bytes = [](vec4 values) { return Rgba(255.0f * glm::clamp(values, 0.0f, 1.0f) + 0.5f); };
  const Rgba color = bytes({glm::sqrt(glm::max(layer.meanColor, 0.0f)), layer.meanRoughness});
  const Rgba shape = bytes({layer.meanHeight, 1, vec2(128.0f / 255)});
  const uint32_t mip = colors_.mips - 1;
  gpu::fillCompactly(device_, color, colors_, {.mip = mip, .layer = compressed() ? 2 * index : index});
  if (compressed()) gpu::fillCompactly(device_, shape, colors_, {.mip = mip, .layer = 2 * index + 1});
  // Shapes of two channels take the first two bytes.
  device_.write(shapes_, std::array{shape}, {.mip = mip, .layer = index});
}

void MapArrays::store(gpu::Commands& commands, uint32_t index, const StoredMaps& maps) {
  const uint32_t first = colors_.mips - std::min(gpu::fullMipCount(maps.color.size), colors_.mips);
  if (first > finestMips_[index]) return;
  finestMips_[index] = first;
  gpu::Scope source;
  source.set("storedColor", maps.color).set("storedFinish", maps.finish).set("storedRelief", maps.relief);
  for (uint32_t side = maps.color.size.x; side > 0; side /= 2) {
    const gpu::Texture color = createMip(device_, side), shape = createMip(device_, side);
    commands.compute("ground maps")
        .dispatchPixels({kMapShader, side == maps.color.size.x ? "unpackMaps" : "halveMaps"},
                        gpu::Scope{&source}.set("mipColors", color).set("mipShapes", shape), color.size);
    if (side <= colors_.size.x) storeMip(commands, index, color, shape);
    source = gpu::Scope().set("finerColors", color).set("finerShapes", shape);
  }
}

void MapArrays::storeMip(gpu::Commands& commands, uint32_t index, const gpu::Texture& color,
                         const gpu::Texture& shape) {
  const uint32_t mip = colors_.mips - gpu::fullMipCount(color.size);
  const gpu::TextureRegion place{.mip = mip, .layer = index};
  if (compressed()) {
    gpu::storeCompactly(commands, color, colors_, {.mip = mip, .layer = 2 * index}, {kColorChannels});
    gpu::storeCompactly(commands, shape, colors_, {.mip = mip, .layer = 2 * index + 1}, {kTiltChannels});
    gpu::paint(commands, {kMapShader, "keepRelief"}, gpu::Scope().set("wholeShapes", shape), shapes_, place);
  } else {
    commands.copy(color, {}, colors_, place);
    commands.copy(shape, {}, shapes_, place);
  }
}

wgsl::ReliefTracing MapArrays::tracing(const Settings& settings) const {
  return {.mapSize = float(colors_.size.x),
          .widestCone = world::kWidestCone,
          .marchSteps = uint32_t(settings.steps),
          .secantSteps = settings.secant ? kSecantSteps : 0};
}

gpu::Scope MapArrays::scope(const Settings& settings) const {
  gpu::Scope scope;
  scope.set("groundColors", colors_).set("groundShapes", shapes_);
  scope.set("groundMapSampler", trilinear_).set("reliefSampler", bilinear_).define("GROUND_COMPRESSED", compressed());
  scope.define("PARALLAX_SINGLE", settings.parallax == Parallax::Single);
  scope.define("PARALLAX_MARCH", settings.parallax == Parallax::March);
  scope.define("PARALLAX_CONES", settings.parallax == Parallax::Cones);
  return scope.define("RELIEF_SHADOWS", settings.selfShadows);
}

}  // namespace farfield::material
