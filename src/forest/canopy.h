#pragma once

#include "forest/canopy.layout.h"
#include "forest/resident_trees.h"
#include "world/habitat.h"

namespace farfield::forest {

wgsl::Habitat habitatForShaders(const world::Habitat& habitat);

/// The table from which canopy.wgsl works out what the forest looks like on average.
class Canopy {
 public:
  explicit Canopy(const world::Manifest& manifest);

  void publish(gpu::Frame& frame, const ResidentTrees& resident, vec3 toSun);
  [[nodiscard]] uint32_t rowOf(uint32_t species) const;

 private:
  void add(const world::Manifest& manifest, uint32_t species, bool endsStand);

  wgsl::CanopyTable table_;
  /// The index in the manifest of each row.
  std::vector<uint32_t> species_;
};

}  // namespace farfield::forest
