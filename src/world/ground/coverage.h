#pragma once

#include "core/image.h"
#include "world/ground_layer.h"

/// How much of the ground each layer covers, and how its colour varies. The twins are in material/coverage.wgsl.
namespace farfield::world {

/// Four channels of tiling fractal noise, mostly within -1 to 1, in values that half floats hold exactly.
const Raster<vec4>& groundNoiseMap();

/// The metres over which the map repeats at each of three scales. Each is warped by the one before, so no repeat shows.
constexpr dvec3 kGroundNoisePeriods{7919, 499, 31.3};

/// Independent noises, mostly within -1 to 1.
struct GroundNoise {
  float slope = 0, altitude = 0, mask = 0, brightness = 0, hue = 0;
  /// Broad noise, to hide a repeat with.
  vec2 warp{0};
};

GroundNoise groundNoise(dvec2 position, vec3 normal);

/// A rule's lowest and highest slope and altitude, as ramps `value * scale + bias` that pass 0.5 at the limit.
struct RuleRamps {
  vec4 scale{0}, bias{0};
};

/// The borders blur in proportion to the world's range of heights, and less where a band is narrow.
RuleRamps ruleRamps(const GroundLayer& layer, vec2 heightRange, float seaLevel = -INFINITY);

/// The share of what lies below that a layer hides. `slope` is in degrees.
float ruleCoverage(const RuleRamps& ramps, float slope, float altitude, const GroundNoise& noise);

/// Frays a mask's value where it is neither 0 nor 1. Paving ends at an edge, however coarse its mask.
float maskCoverage(float mask, float border, bool paving, const GroundNoise& noise);

/// What multiplies the colour of ground whose layers have this variation.
vec3 groundTint(float variation, const GroundNoise& noise);

}  // namespace farfield::world
