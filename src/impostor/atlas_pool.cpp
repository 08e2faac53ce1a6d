#include "impostor/atlas_pool.h"

#include <algorithm>
#include <bit>

#include "gpu/compression/compression.h"
#include "impostor/atlas.layout.h"
#include "impostor/tile_choice.h"
#include "world/species.h"

namespace farfield::impostor {
namespace {

static_assert(wgsl::AtlasSpeciesTable().species.size() == world::kMaxSpecies &&
              wgsl::AtlasSpeciesTable().spreads.size() == 2 * world::kMaxSpecies * world::kSilhouetteRows);

constexpr int kLastMipTilePixels = 4;
// Two maps of four bytes and one of a quarter of the size, with their mips.
constexpr uint64_t kPoolBytesPerTexel = 12;

TileBlock blockOf(const world::Atlas& atlas, int tilePixels) {
  return {uvec2(atlas.grid.cells()), uint32_t(std::max(tilePixels, kLastMipTilePixels))};
}

/// In the last mip of the shapes, a compressed block holds 2 x 2 tiles, which must be of one atlas.
uint32_t tileStepOf(WGPUTextureFormat format) { return gpu::isCompressed(format) ? 2 : 1; }

uint32_t mipCountOf(int tilePixels) { return std::bit_width(unsigned(std::max(tilePixels / kLastMipTilePixels, 1))); }

wgsl::AtlasTile describeTile(const world::Atlas& atlas, int tile, vec2 uv) {
  const ViewAxes axes = ViewAxes::from(tileDirection(atlas.grid, tile));
  const world::TileOutline outline = atlas.outline(tile);
  const vec4 bounds(outline.bounds[0], outline.bounds[1], outline.bounds[2], outline.bounds[3]);
  return {.right = axes.right,
          .reach = float(outline.reach) / 127.5f * atlas.radius,
          .up = axes.up,
          .bounds = (bounds / 127.5f - 1.0f) * atlas.radius,
          .uv = uv,
          .cutWidths = std::bit_cast<uint32_t>(outline.cutWidths),
          .cutHeights = std::bit_cast<uint32_t>(outline.cutHeights)};
}

}  // namespace

AtlasPool::AtlasPool(gpu::Device& device, std::vector<world::Atlas> atlases)
    : device_(device),
      format_(gpu::compactFormat(device, WGPUTextureFormat_RGBA8Unorm)),
      species_(device.createBuffer("atlas species", sizeof(wgsl::AtlasSpeciesTable), WGPUBufferUsage_Uniform)),
      sampler_(device.createSampler({})) {
  assert(atlases.size() <= world::kMaxSpecies);
  uint64_t tiles = 0;
  for (world::Atlas& atlas : atlases) {
    tiles += uint64_t(atlas.grid.tileCount());
    anyLayout_ = anyLayout_ || atlas.grid.layout != world::AtlasLayout::HemiOctahedral;
    slots_.push_back({.atlas = std::move(atlas)});
  }
  tiles_ = device.createBuffer("atlas tiles", tiles * sizeof(wgsl::AtlasTile));
}

Status AtlasPool::check(size_t species, int tilePixels, const AtlasTextures& textures) const {
  const uvec2 size = blockOf(slots_[species].atlas, tilePixels).size();
  if (textures.color.size != size || textures.normal.size != size || textures.shape.size != size / 2U) {
    return fail("the impostor's images do not have the size that its description gives. Build the site again");
  }
  return {};
}

Status AtlasPool::install(size_t species, int tilePixels, const AtlasTextures& textures) {
  FF_CHECK(check(species, tilePixels, textures));
  slots_[species].wanted = tilePixels;
  slots_[species].arrived = textures;
  changed_ = true;
  return {};
}

void AtlasPool::shrink(size_t species, int tilePixels) {
  Slot& slot = slots_[species];
  if (tilePixels >= slot.wanted) return;
  slot.arrived.reset();
  slot.wanted = std::min(tilePixels, slot.held);
  changed_ = true;
}

gpu::Scope AtlasPool::update(gpu::Commands& commands) {
  if (std::exchange(changed_, false)) applyChanges(commands);
  gpu::Scope scope;
  scope.set("atlases", species_).set("atlasTiles", tiles_).set("atlasSampler", sampler_);
  scope.set("atlasColors", textures_.color).set("atlasNormals", textures_.normal).set("atlasShapes", textures_.shape);
  return scope.set("atlasCoverage", coverage_).define("ATLAS_ANY_LAYOUT", anyLayout_);
}

std::optional<uint64_t> AtlasPool::bytesFor(std::span<const int> tilePixels) const {
  const uvec2 size = pack(tilePixels, tileStepOf(format_)).size;
  if (std::max(size.x, size.y) > world::kMaxAtlasPixels) return std::nullopt;
  const uvec2 plain = pack(tilePixels, 1).size;
  return kPoolBytesPerTexel * plain.x * plain.y;
}

Packing AtlasPool::pack(std::span<const int> tilePixels, uint32_t step) const {
  std::vector<TileBlock> blocks;
  blocks.reserve(slots_.size());
  for (size_t i = 0; i < slots_.size(); ++i) {
    const TileBlock tiles = blockOf(slots_[i].atlas, tilePixels[i]);
    blocks.push_back({divideRoundingUp(tiles.cells, uvec2(step)), step * tiles.tilePixels});
  }
  return packBlocks(blocks, world::kMaxAtlasPixels);
}

void AtlasPool::applyChanges(gpu::Commands& commands) {
  const auto mustMove = [](const Slot& slot) { return slot.wanted > slot.room || slot.wanted < slot.held; };
  if (!textures_.color || std::ranges::any_of(slots_, mustMove)) repack(commands);
  for (Slot& slot : slots_) {
    slot.held = slot.wanted;
    if (const auto arrived = std::exchange(slot.arrived, std::nullopt))
      installAtlas(commands, *arrived, uint32_t(slot.held), mipCountOf(slot.held), textures_, slot.origin);
  }
  describe();
}

void AtlasPool::repack(gpu::Commands& commands) {
  std::vector<int> sizes;
  uint32_t mips = 1;
  for (Slot& slot : slots_) {
    slot.room = std::max(slot.wanted, slot.expected);
    sizes.push_back(slot.room);
    mips = std::max(mips, mipCountOf(slot.room));
  }
  const Packing packing = pack(sizes, tileStepOf(format_));
  const WGPUTextureFormat colors = gpu::compactFormat(device_, WGPUTextureFormat_RGBA8UnormSrgb);
  const auto create = [&](WGPUTextureFormat format, uvec2 size) {
    return device_.createTexture({.label = "impostor atlases",
                                  .format = format,
                                  .size = glm::max(size, gpu::kBlockSide),
                                  .mips = mips,
                                  .viewFormat = format_});
  };
  const AtlasTextures old = std::exchange(
      textures_, {create(colors, packing.size), create(format_, packing.size), create(format_, packing.size / 2U)});
  coverage_ = device_.view(textures_.color, {.mips = mips, .format = format_});
  for (size_t i = 0; i < slots_.size(); ++i) {
    Slot& slot = slots_[i];
    if (!slot.arrived && slot.wanted > 0) keep(commands, slot, packing.origins[i], old);
    slot.origin = packing.origins[i];
    // A compressed block of zeros is not valid, and may be read as opaque.
    if (slot.wanted == 0)
      gpu::fillCompactly(device_, Rgba(0), textures_.color, {slot.origin, blockOf(slot.atlas, 0).size()});
  }
}

void AtlasPool::keep(gpu::Commands& commands, const Slot& slot, uvec2 origin, const AtlasTextures& old) const {
  const uint32_t mips = mipCountOf(slot.wanted), dropped = mipCountOf(slot.held) - mips;
  const auto copy = [&](const gpu::Texture& from, const gpu::Texture& to, uint32_t halvings) {
    for (uint32_t mip = 0; mip < mips; ++mip) {
      const uint32_t shift = mip + halvings;
      const uvec2 size = blockOf(slot.atlas, slot.wanted).size() >> shift;
      commands.copy(from, {slot.origin >> (shift + dropped), size, mip + dropped}, to, {origin >> shift, size, mip});
    }
  };
  copy(old.color, textures_.color, 0);
  copy(old.normal, textures_.normal, 0);
  copy(old.shape, textures_.shape, 1);
}

void AtlasPool::describe() {
  std::vector<wgsl::AtlasSpecies> species;
  std::vector<vec4> spreads;
  std::vector<wgsl::AtlasTile> tiles;
  for (const Slot& slot : slots_) {
    const world::Atlas& atlas = slot.atlas;
    const auto tilePixels = float(blockOf(atlas, slot.held).tilePixels);
    const vec2 tileSize = tilePixels / vec2(textures_.color.size);
    const world::Silhouette& typical = atlas.silhouettes[1];
    species.push_back({.grid = {uint32_t(atlas.grid.layout), uint32_t(atlas.grid.frames), uint32_t(atlas.grid.rows),
                                uint32_t(tiles.size())},
                       .centre = atlas.centre,
                       .radius = atlas.radius,
                       .halfTile = tileSize / 2.0f,
                       .texelsPerMetre = tilePixels / (2 * atlas.radius),
                       .lastMip = float(mipCountOf(slot.held) - 1),
                       .finish = {typical.roughness, typical.translucency},
                       .solidity = atlas.solidity});
    for (const world::Silhouette& row : atlas.silhouettes)
      spreads.insert(spreads.end(), {row.nearSpread, row.farSpread});
    for (int tile = 0; tile < atlas.grid.tileCount(); ++tile) {
      const vec2 middle = vec2(slot.origin) / tilePixels + vec2(atlas.grid.cellOf(tile)) + 0.5f;
      tiles.push_back(describeTile(atlas, tile, middle * tileSize));
    }
  }
  device_.write(species_, species);
  device_.write(species_, spreads, offsetof(wgsl::AtlasSpeciesTable, spreads));
  device_.write(tiles_, tiles);
}

}  // namespace farfield::impostor
