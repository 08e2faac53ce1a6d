#pragma once

#include "gpu/frame.h"
#include "stream/site.h"
#include "terrain/hollows.h"
#include "terrain/settings.h"

namespace farfield::terrain {

/// The ground of one frame, for other layers.
struct Ground {
  /// What ground.wgsl needs.
  gpu::Scope scope;
  /// Where it differs from the last frame's, so that what was worked out from it must be refreshed.
  std::vector<world::Change> changed;
  /// The part of that which edits and new rules have made.
  std::vector<world::Change> revised;
  /// No ground is lower or higher.
  vec2 heightRange{0};
  /// A little under the distance from the eye to the nearest ground.
  float clearance = 0;
  /// The side in texels of the windows that follow the eye, which suits the picture's size.
  int windowSide = 0;
  /// There may be lakes or rivers.
  bool inlandWater = false;
};

/// The ground on the GPU: its mesh, and what ground.wgsl needs to look it up from any shader.
class Terrain {
 public:
  Terrain(gpu::Device& device, stream::Site& site, const Settings& settings);
  ~Terrain();

  /// Asks for tiles, uploads what has come, and chooses the mesh.
  Ground update(gpu::Frame& frame, const Hollows& hollows = {});
  /// Draws depth alone, over whatever the pass holds, so it must come first. The ground is shaded later, once per
  /// pixel.
  void draw(gpu::Frame& frame, gpu::RenderPass& pass);
  /// There is ground to draw, however coarse.
  [[nodiscard]] bool ready() const;
  /// All that has arrived is on screen, and nothing is still morphing in.
  [[nodiscard]] bool settled() const;
  /// A height that the ground drawn at a position stays under, which sinks smoothly to the exact height as tiles
  /// arrive and morph in. An eye above it is never under the ground. Nothing until `ready`.
  [[nodiscard]] std::optional<double> ceilingAt(dvec2 position) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farfield::terrain
