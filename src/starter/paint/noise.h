#pragma once

#include "core/math.h"

/// Patterns that repeat when `uv` moves by one, with `cells` features across and down a repeat.
namespace farfield::starter {

/// Gradient noise, mostly within 0.5 of zero. Each octave is twice as fine and `gain` times as strong as the last.
float tileNoise(vec2 uv, ivec2 cells, uint32_t seed, int octaves = 1, float gain = 0.5f);

/// Of a Voronoi diagram. Lengths are in cells.
struct Cell {
  uint32_t id = 0;
  vec2 fromCentre{0};
  float toBorder = 0;
};

/// `rounding` is about the radius of the corners in Cell::toBorder.
Cell tileCell(vec2 uv, ivec2 cells, uint32_t seed, float rounding = 0.01f);

}  // namespace farfield::starter
