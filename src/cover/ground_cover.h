#pragma once

#include "core/settings.h"
#include "material/ground_materials.h"
#include "world/edits/solids_near.h"

namespace farfield::cover {

/// In metres: no sprig is farther from the eye.
constexpr float kLongestReach = 36;

struct Settings {
  void describe(SettingsTable& table);

  bool enabled = true;
};

/// Tufts of grass and small stones near the eye, on the layers that have them. Its arguments must outlive it.
class GroundCover {
 public:
  GroundCover(gpu::Device& device, const world::Manifest& manifest, const Settings& settings);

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
  void createBuffers();

  gpu::Device& device_;
  const world::Manifest& manifest_;
  const Settings& settings_;
  gpu::Buffer sprigs_, indices_, draw_, uniform_;
  bool swaying_ = false;
};

}  // namespace farfield::cover
