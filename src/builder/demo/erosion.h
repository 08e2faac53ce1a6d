#pragma once

#include <functional>

#include "core/image.h"

namespace farfield::builder {

/// What lies under one place of a landscape.
struct Bedrock {
  /// The rise per metre of a stream that drains one square kilometre, once uplift and erosion balance.
  float steepness = 0;
  /// The rise per metre at which a slope collapses, at sea level.
  float talus = 0.8f;
  /// From 0 for bare rock to 1 for deep soil.
  float creep = 0;
  /// Water leaves the landscape here, and the ground stays at `baseLevel`.
  bool isOutlet = false;
  float baseLevel = 0;
};

/// The heights of a square, `width` metres wide and centred on the origin, after rivers have cut into rising ground.
/// `cells` is a power of two from 64, and there is one more sample than that on each side.
Raster<float> erodeLandscape(const std::function<Bedrock(vec2)>& bedrockAt, float width, int cells, uint32_t seed = 0);

/// Bilinear. `position` is in samples, and is clamped to the raster.
float sampleHeights(const Raster<float>& heights, vec2 position);

}  // namespace farfield::builder
