#pragma once

#include "gpu/frame.h"
#include "lighting/light.h"
#include "stream/site.h"
#include "terrain/terrain.h"

namespace farfield::lighting {

inline bool hasClouds(const Settings& settings, const Light& light) {
  return light.kind == Sky::Physical && settings.clouds > 0;
}

/// What the clouds, the stars, the mist, the user's panorama, the water and the world's edge need on the GPU.
class Weather {
 public:
  Weather(gpu::Device& device, stream::Site& site, const Settings& settings);

  /// Gives what the WGSL of this folder and of the water needs. `wind` moves the clouds.
  gpu::Scope update(gpu::Frame& frame, const Light& light, const terrain::Ground& ground, float wind);

 private:
  /// Whether water lies along much of the world's edge, and so goes on to the horizon.
  bool openSea();
  /// Gives how far the clouds have moved since the last frame.
  dvec3 blow(const gpu::Frame& frame, float wind);

  stream::Site& site_;
  const Settings& settings_;
  gpu::Sampler sampler_;
  gpu::Texture noise_, image_, blank_, cloudMap_, billows_;
  gpu::Buffer stars_;
  dvec3 blown_;
  std::optional<double> lastSeconds_;
  stream::Request imageRequest_;
  /// Altitudes spaced along the edge, once they have arrived. Land that is shut off from the water counts as infinitely
  /// high.
  std::vector<double> rim_;
};

}  // namespace farfield::lighting
