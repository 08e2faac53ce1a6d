#pragma once

#include "caves/lamps.h"
#include "caves/light_cubes.h"
#include "caves/mouths.h"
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
  /// Compiles what `draw` needs with the first frames, and not when a cave comes into view. The pass has its targets.
  void prepare(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Scope& scope) const;
  /// Draws into the surface buffer and depth. `scope` has the ground and its materials.
  void draw(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Scope& scope) const;

  [[nodiscard]] bool active() const { return settings_.present; }
  /// There is something to draw.
  [[nodiscard]] bool inView() const { return !inView_.empty(); }
  [[nodiscard]] bool settled() const { return settled_ && cubes_.settled(); }

 private:
  struct Selected {
    /// Those of EditGrid::featureLevel, which have all openings and lamps; and those to draw.
    std::vector<world::VolumePointer> whole, drawn;
  };

  /// Appends the volumes of a tile, as fine as they are wanted and at hand.
  void select(const world::EditGrid& grid, const View& view, world::TileKey key, const world::EditTile& tile,
              Selected& selected);
  /// Whether the ground hides what lies under it in a sphere, about a drawn position.
  [[nodiscard]] bool hides(vec3 centre, float radius) const;
  void keepMeshes(const View& view, std::span<const world::VolumePointer> volumes);
  void findWindows(const View& view);
  void findHollows(const View& view, terrain::Hollows& hollows);
  void addSkylights(gpu::Frame& frame, wgsl::Lamps& lamps);

  gpu::Device& device_;
  stream::Site& site_;
  const Settings& settings_;
  /// The nearest first.
  std::vector<Mesh> meshes_;
  std::vector<const Mesh*> inView_;
  Mouths mouths_;
  LightCubes cubes_;
  /// Spheres around the openings in view, about drawn positions.
  std::vector<vec4> windows_;
  /// The middles of Lamps::middles, and how far from the eye those begin that have no room among them.
  std::vector<dvec3> skylights_;
  double unlitFrom_ = INFINITY;
  /// The eye is under the ground or under rock.
  bool inside_ = false;
  bool settled_ = true;
};

}  // namespace farfield::caves
