#pragma once

#include "gpu/commands.h"
#include "material/ground.layout.h"
#include "material/settings.h"
#include "world/ground/maps.h"

namespace farfield::material {

/// world::GroundMaps on the GPU.
struct StoredMaps {
  gpu::Texture color, finish, relief;

  static StoredMaps upload(gpu::Device& device, const world::GroundMaps& maps);
};

gpu::Texture createReliefTexture(gpu::Device& device, int side);

/// The textures of relief.wgsl. Maps that are smaller than they are fill the coarser mips, and larger ones are reduced.
class MapArrays {
 public:
  /// At first there is room for the means alone.
  MapArrays(gpu::Device& device, size_t layers);

  /// Grows to `side` texels, keeping what it holds. Returns whether it was smaller.
  bool makeRoom(gpu::Commands& commands, int side);
  /// Fills the last mip with the layer's means.
  void storeMeans(uint32_t index, const world::GroundLayer& layer);
  /// Fills the mip of the maps' size and all coarser ones, unless finer maps are there already.
  void store(gpu::Commands& commands, uint32_t index, const StoredMaps& maps);
  [[nodiscard]] uint32_t finestMip(uint32_t index) const { return finestMips_[index]; }

  /// What relief.wgsl needs.
  [[nodiscard]] gpu::Scope scope(const Settings& settings) const;
  [[nodiscard]] wgsl::ReliefTracing tracing(const Settings& settings) const;

 private:
  [[nodiscard]] bool compressed() const { return gpu::isCompressed(format_); }
  void create(uint32_t side);
  void storeMip(gpu::Commands& commands, uint32_t index, const gpu::Texture& color, const gpu::Texture& shape);

  gpu::Device& device_;
  WGPUTextureFormat format_;
  gpu::Texture colors_, shapes_;
  gpu::Sampler trilinear_, bilinear_;
  std::vector<uint32_t> finestMips_;
};

}  // namespace farfield::material
