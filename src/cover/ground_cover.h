#pragma once

#include "core/settings.h"
#include "gpu/frame.h"
#include "world/manifest.h"

namespace farfield::cover {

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
  };

  /// Call it after the terrain is drawn. If it draws, it clears `surfaces` first and defines SURFACES.
  void draw(gpu::Frame& frame, const gpu::Texture& depth, const gpu::Texture& surfaces, const Conditions& conditions);

  [[nodiscard]] bool animated() const { return swaying_; }

 private:
  void createBuffers();

  gpu::Device& device_;
  const world::Manifest& manifest_;
  const Settings& settings_;
  gpu::Buffer sprigs_, indices_, draw_;
  bool swaying_ = false;
};

}  // namespace farfield::cover
