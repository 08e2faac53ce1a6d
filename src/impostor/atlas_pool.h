#pragma once

#include "impostor/install.h"
#include "impostor/packing.h"
#include "world/atlas.h"

namespace farfield::impostor {

/// Up to 32 atlases, each at its own tile size, in one set of textures that is no larger than they need.
class AtlasPool {
 public:
  /// Until an atlas is installed, it covers nothing. The atlases' files are not used.
  AtlasPool(gpu::Device& device, std::vector<world::Atlas> atlases);

  /// Whether `install` would take these.
  [[nodiscard]] Status check(size_t species, int tilePixels, const AtlasTextures& textures) const;
  /// These two take effect at the next `update`.
  Status install(size_t species, int tilePixels, const AtlasTextures& textures);
  void shrink(size_t species, int tilePixels);
  /// The size that is on its way, or zero. New textures leave room for it, so that one set serves many arrivals.
  void expect(size_t species, int tilePixels) { slots_[species].expected = tilePixels; }

  /// Gives what atlas.wgsl needs.
  gpu::Scope update(gpu::Commands& commands);

  [[nodiscard]] const world::Atlas& atlas(size_t species) const { return slots_[species].atlas; }
  /// Of the textures, as of the last `update`.
  [[nodiscard]] uvec2 size() const { return textures_.color.size; }
  /// Zero before the first `install`.
  [[nodiscard]] int tilePixels(size_t species) const { return slots_[species].wanted; }
  /// The GPU memory that the pool takes with these tile sizes if it is not compressed, or nothing if it would pass the
  /// GPU's limits.
  [[nodiscard]] std::optional<uint64_t> bytesFor(std::span<const int> tilePixels) const;

 private:
  struct Slot {
    world::Atlas atlas;
    /// Tile sizes: after the next update, in the textures now, on its way, and that there is room for.
    int wanted = 0, held = 0, expected = 0, room = 0;
    uvec2 origin{0};
    std::optional<AtlasTextures> arrived;
  };

  /// Each atlas takes a multiple of `step` tiles each way.
  [[nodiscard]] Packing pack(std::span<const int> tilePixels, uint32_t step) const;
  void applyChanges(gpu::Commands& commands);
  void repack(gpu::Commands& commands);
  void keep(gpu::Commands& commands, const Slot& slot, uvec2 origin, const AtlasTextures& old) const;
  void describe();

  gpu::Device& device_;
  WGPUTextureFormat format_;
  std::vector<Slot> slots_;
  AtlasTextures textures_;
  gpu::Texture coverage_;
  gpu::Buffer species_, tiles_;
  gpu::Sampler sampler_;
  bool anyLayout_ = false;
  bool changed_ = true;
};

}  // namespace farfield::impostor
