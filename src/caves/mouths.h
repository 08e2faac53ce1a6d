#pragma once

#include "gpu/frame.h"
#include "world/edits/volumes_near.h"

namespace farfield::caves {

/// The openings of the volumes at hand: a table of their cells for the GPU, and those that lie together as one.
class Mouths {
 public:
  /// Where daylight comes in.
  struct Skylight {
    dvec3 middle{0};
    /// As Opening::area, and the sum of the lengths of those.
    vec3 area{0};
    float size = 0;
  };
  /// A box around cells that the height field lacks.
  struct Cut {
    dvec3 low{0}, high{0};
    /// Nothing shows of it but through a mouth.
    bool ofTunnel = false;
  };

  /// `volumes` are those of EditGrid::featureLevel, which have all the openings under them. The result has what
  /// terrain/openings.wgsl needs.
  gpu::Scope update(gpu::Frame& frame, const world::Manifest& manifest, std::span<const world::VolumePointer> volumes);

  [[nodiscard]] const gpu::Buffer& table() const { return table_; }

  std::vector<Skylight> skylights;
  std::vector<Cut> cuts;

 private:
  void gather(const world::Manifest& manifest, const world::Volume& volume);

  /// The volumes whose openings it holds.
  std::vector<world::VolumePointer> opened_;
  gpu::Buffer table_;
};

}  // namespace farfield::caves
