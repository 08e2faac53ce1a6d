#pragma once

#include "material/ground_materials.h"
#include "world/edits/solids_near.h"

namespace farfield::cover {

/// In metres: no blade of grass is farther from the eye.
constexpr float kLongestReach = 36;

/// What stands on the layers that have cover: sprigs of grass and small stones near the eye, and clumps, such as ferns
/// and tussocks, out to eight times as far. Its arguments must outlive it.
class GroundCover {
 public:
  GroundCover(gpu::Device& device, const world::Manifest& manifest);

  struct Conditions {
    /// Of the eye above the ground, in metres.
    double clearance = 0;
    /// One is a fresh breeze.
    float wind = 0;
    /// Where nothing grows; the nearest first.
    std::vector<world::Clearing> clearings;
  };

  /// Lists the sprigs in view. Gives false if this world, as it is drawn, never has any.
  bool scatter(gpu::Frame& frame, const terrain::Ground& ground, const material::Materials& materials,
               const Conditions& conditions);
  /// Draws those into depth and the surface buffer.
  void draw(gpu::Frame& frame, gpu::RenderPass& pass) const;

  [[nodiscard]] bool animated() const { return swaying_; }

 private:
  /// The sprigs, or the clumps.
  struct Tier {
    bool clumps = false;
    gpu::Buffer sprigs, indices, draw, uniform;
  };

  void createBuffers(Tier& tier);

  gpu::Device& device_;
  const world::Manifest& manifest_;
  std::array<Tier, 2> tiers_{{{false}, {true}}};
  bool swaying_ = false;
};

}  // namespace farfield::cover
