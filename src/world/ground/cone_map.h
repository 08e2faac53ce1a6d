#pragma once

#include "core/image.h"

namespace farfield::world {

/// A cone's width is the distance across the map, in repeats, that it gains over the whole range of heights. A byte
/// `b` stands for `kWidestCone * (b / 255)^2`. Wider cones would hardly lengthen a step.
constexpr float kWidestCone = 0.25f;

/// For each texel of a square, tiling height map whose side is a power of two, a cone that stands on its tip there,
/// and within which a descending ray can enter the surface but not leave it again: relaxed cones (Policarpo and
/// Oliveira, 2007), bounded by falling edges and narrowed for bilinear filtering (Ban and Valasek, 2024).
Raster<uint8_t> buildConeMap(const Raster<uint8_t>& heights);

}  // namespace farfield::world
