#pragma once

#include "gpu/frame.h"
#include "lighting/light.h"
#include "stream/site.h"

namespace farfield::lighting {

/// What the clouds, the user's panorama, the water and the world's edge need on the GPU.
class Weather {
 public:
  Weather(gpu::Device& device, stream::Site& site, const Settings& settings);

  /// Gives what the WGSL of this folder and of the water needs.
  gpu::Scope update(gpu::Frame& frame, Sky sky, bool inlandWater);

 private:
  /// Whether water lies along much of the world's edge, and so goes on to the horizon.
  bool openSea();

  stream::Site& site_;
  const Settings& settings_;
  gpu::Sampler sampler_;
  gpu::Texture noise_, image_, blank_;
  stream::Request imageRequest_;
  /// Altitudes spaced along the edge, once they have arrived. Land that is shut off from the water counts as infinitely
  /// high.
  std::vector<double> rim_;
};

}  // namespace farfield::lighting
