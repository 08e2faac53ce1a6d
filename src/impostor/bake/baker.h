#pragma once

#include "impostor/bake/maps.h"
#include "impostor/bake/sphere.h"
#include "impostor/gpu_model.h"

namespace farfield::impostor {

struct BakeOptions {
  world::AtlasGrid grid;
  int tilePixels = 128;
  /// A texel takes the square of this, and one more; fewer where tiles are very large.
  int samples = 3;
  /// What the tiles span. By default it is the smallest sphere that leaves a texel free around the model.
  std::optional<Sphere> frame;

  [[nodiscard]] Status check() const;
};

struct Baked {
  /// Without levels.
  world::Atlas atlas;
  /// Padded.
  AtlasMaps maps;
};

/// Bakes the occlusion of `onGpu`, which is `model` and must be ready, and then its atlas. `done` is called as that of
/// gpu::Commands::read is, or at once with an error.
void bake(gpu::Device& device, const world::Model& model, const GpuModel& onGpu, const BakeOptions& options,
          const std::function<void(Result<Baked>)>& done, ForEach forEach = inTurn);

}  // namespace farfield::impostor
