#pragma once

#include "import/model/pieces.h"

namespace farfield::import {

/// What one level of a model covers from several directions, with its holes.
class Silhouettes {
 public:
  /// The views frame the sphere.
  Silhouettes(const world::Model& model, const world::ModelLod& lod, const Cutouts& cutouts, vec3 centre, float radius);

  /// The mean of the views, in square units of the model.
  [[nodiscard]] float area() const;

  /// How far the outlines are apart on average: the area between them over their length. Both frame the same sphere.
  [[nodiscard]] float distanceTo(const Silhouettes& other) const;

 private:
  float pixelSize_;
  std::vector<Raster<uint8_t>> views_;
};

}  // namespace farfield::import
