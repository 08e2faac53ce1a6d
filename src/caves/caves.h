#pragma once

#include "caves/lamps.h"
#include "caves/walls.layout.h"
#include "lighting/shadow/caster.h"
#include "stream/site.h"
#include "terrain/hollows.h"

namespace farfield::caves {

/// The volumes of a site on the GPU, each place at the level that its distance calls for. Its arguments must outlive
/// it.
class Caves {
 public:
  Caves(gpu::Device& device, stream::Site& site, const Settings& settings)
      : device_(device), site_(site), settings_(settings) {}

  /// Asks for tiles and uploads those that have come. The result's scope also has what lamps.wgsl needs.
  terrain::Hollows update(gpu::Frame& frame);
  [[nodiscard]] lighting::Caster caster(gpu::Frame& frame);
  /// Draws into the surface buffer and depth. `scope` has the ground, the light and the near materials.
  void draw(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Scope& scope, float shadowReach);

  [[nodiscard]] bool active() const { return settings_.present; }
  [[nodiscard]] bool settled() const { return settled_; }

 private:
  struct Mesh {
    world::VolumePointer volume;
    gpu::Buffer corners, indices;
    /// A sphere around it, about a drawn position.
    vec3 centre{0};
    float radius = 0;
  };
  /// An opening that lets light in, from the eye.
  struct Skylight {
    vec3 middle, area;
  };

  /// Appends the volumes of a tile, as fine as they are wanted and at hand.
  void select(const world::EditGrid& grid, const View& view, world::TileKey key, const world::EditTile& tile,
              std::vector<world::VolumePointer>& volumes);
  [[nodiscard]] Mesh upload(const world::VolumePointer& volume) const;
  void keepMeshes(const View& view, std::span<const world::VolumePointer> volumes);
  gpu::Scope keepOpenings(gpu::Frame& frame, const world::EditGrid& grid,
                          std::span<const world::VolumePointer> volumes);
  void findHollows(const View& view, const world::EditGrid& grid, std::span<const world::VolumePointer> volumes,
                   terrain::Hollows& hollows);
  [[nodiscard]] wgsl::WallBatch batchOf(const View& view, const world::Volume& volume, const mat4& clipFromWorld) const;
  void addSkylights(const View& view, const world::Volume& volume, wgsl::WallBatch& batch) const;

  gpu::Device& device_;
  stream::Site& site_;
  const Settings& settings_;
  /// The nearest first.
  std::vector<Mesh> meshes_;
  /// The volumes whose openings the table holds.
  std::vector<world::VolumePointer> opened_;
  gpu::Buffer openingTable_;
  std::vector<Skylight> skylights_;
  /// The eye is in a cave, or an opening is in view.
  bool visible_ = false;
  bool settled_ = true;
};

}  // namespace farfield::caves
