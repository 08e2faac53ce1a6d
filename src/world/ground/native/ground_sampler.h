#pragma once

#include "world/edits/edit_reader.h"
#include "world/ground/coverage.h"
#include "world/ground/native/map_files.h"
#include "world/ground/tiling.h"
#include "world/manifest.h"

namespace farfield::world {

struct GroundSample {
  /// Linear.
  vec3 albedo{0};
  vec3 normal{0};
  float roughness = 0;
  /// How far the relief lies above the terrain's surface along its normal, in metres.
  float displacement = 0;
};

/// The ground's layers at full detail, on the CPU: what the shaders approximate. Any thread may sample it.
class GroundSampler {
 public:
  /// The manifest must have layers.
  static Result<GroundSampler> open(const Manifest& manifest, const ReadFile& read);

  /// `position` and `normal` are of the terrain's surface, and `masks` holds each of its masks there.
  [[nodiscard]] GroundSample at(dvec3 position, vec3 normal, float eyeDistance, std::span<const float> masks = {},
                                const Painted& painted = {}) const;

  /// The least and the greatest displacement anywhere.
  [[nodiscard]] vec2 displacementRange() const;

 private:
  struct Layer {
    GroundLayer record;
    RuleRamps ramps;
    /// Linear colour and roughness; height and the two parts of the normal.
    Raster<vec4> color;
    Raster<vec3> shape;
  };
  struct Blend;

  void addCrags(GroundSample& sample, const GroundChoice& shown, dvec3 position, vec3 normal, float eyeDistance,
                vec2 warp) const;

  std::vector<Layer> layers_;
};

}  // namespace farfield::world
