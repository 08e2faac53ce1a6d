#pragma once

#include "gpu/frame.h"
#include "material/settings.h"
#include "terrain/terrain.h"

namespace farfield::material {

/// The ground's materials in one frame, for other layers.
struct Materials {
  /// What this folder's WGSL needs, but for the flags of `near` and `far`.
  gpu::Scope scope;
  /// For ground nearer along the view axis than `nearReach`, which shows relief, and for any ground.
  gpu::Scope near, far;
  float nearReach = 0;
  /// The ground has layers, and is not plain.
  bool layered = false;
  /// And those have their ground cover.
  bool covered = false;
};

/// The maps of the ground's layers on the GPU, and a cache of which lie where near the eye.
class GroundMaterials {
 public:
  GroundMaterials(gpu::Device& device, stream::Site& site, const Settings& settings);
  ~GroundMaterials();

  /// `nearReach` is at least `leastReach`.
  Materials update(gpu::Frame& frame, const terrain::Ground& ground, float leastReach);
  /// No map that has arrived is still being unpacked, and the cache is whole.
  [[nodiscard]] bool settled() const;

 private:
  struct Layers;

  gpu::Device& device_;
  stream::Site& site_;
  const Settings& settings_;
  /// Null while the ground is plain, which then fetches nothing.
  std::unique_ptr<Layers> layers_;
};

}  // namespace farfield::material
