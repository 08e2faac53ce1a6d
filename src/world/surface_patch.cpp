#include "world/surface_patch.h"

#include <algorithm>
#include <bit>

#include "world/catmull_rom.h"

namespace farfield::world {
namespace {

vec4 catmullRomSlopes(float t) {
  return (vec4(-1.5f, 4.5f, -4.5f, 1.5f) * t + vec4(2, -5, 4, -1)) * t + vec4(-0.5f, 0, 0.5f, 0);
}

GroundPoint patchAt(const Pyramid& pyramid, const Tile& tile, const Place& place) {
  // Relative to one sample, floats keep a millimetre at any altitude.
  const float base = tile.at(place.cell.x, place.cell.y);
  const vec4 weights = catmullRomWeights(place.fraction.y);
  const vec4 slopes = catmullRomSlopes(place.fraction.y);
  vec4 columns(0), southward(0);
  const float* samples = tile.address(place.cell.x - 1, place.cell.y - 1);
  for (int y = 0; y < 4; ++y, samples += tile.side) {
    const vec4 row = vec4(samples[0], samples[1], samples[2], samples[3]) - base;
    columns += row * weights[y];
    southward += row * slopes[y];
  }
  const vec4 across = catmullRomWeights(place.fraction.x);
  const vec2 perCell(glm::dot(columns, catmullRomSlopes(place.fraction.x)), glm::dot(southward, across));
  return {double(base) + glm::dot(columns, across), perCell / (vec2(pyramid.spacing) * float(1 << place.key.level))};
}

/// Cells of half the source's size can show the first octave, and each further halving one more.
int octavesShown(const Terrain& terrain, const Place& place, double resolution) {
  if (terrain.detail.strength <= 0 || place.key.level > 0) return 0;
  const dvec2 spacing = terrain.heights.spacing;
  int octaves = terrain.detail.octaves(spacing);
  while (octaves > 0 && std::max(spacing.x, spacing.y) < resolution * double(1 << octaves)) --octaves;
  return octaves;
}

float detailOn(const Terrain& terrain, const Place& place, vec2 gradient, int octaves) {
  return detailAt(place.key.at * terrain.heights.tileCells + place.cell, place.fraction, gradient,
                  terrain.heights.spacing, terrain.detail.strength, octaves);
}

}  // namespace

Place placeOf(const Pyramid& pyramid, dvec2 position, int level) {
  const int tileShift = std::countr_zero(uint32_t(pyramid.tileCells));
  Place place{.key = {level}};
  for (int axis = 0; axis < 2; ++axis) {
    const double unclamped = (position[axis] - pyramid.origin[axis]) / pyramid.spacing[axis];
    const double sample = unclamped > 0 ? std::min(unclamped, double(pyramid.samples[axis] - 1)) : 0;  // Also for NaN.
    const int cell = std::min(int(sample), pyramid.samples[axis] - 2) >> level;
    place.key.at[axis] = cell >> tileShift;
    place.cell[axis] = cell & (pyramid.tileCells - 1);
    place.fraction[axis] = float(sample - double(cell << level)) / float(1 << level);
  }
  return place;
}

double heightOn(const Terrain& terrain, const Tile& tile, const Place& place, double resolution) {
  const GroundPoint smooth = patchAt(terrain.heights, tile, place);
  const int octaves = octavesShown(terrain, place, resolution);
  return octaves == 0 ? smooth.height : smooth.height + detailOn(terrain, place, smooth.gradient, octaves);
}

GroundPoint groundOn(const Terrain& terrain, const Tile& tile, const Place& place, double resolution) {
  const Pyramid& heights = terrain.heights;
  GroundPoint ground = patchAt(heights, tile, place);
  const int octaves = octavesShown(terrain, place, resolution);
  const float added = octaves == 0 ? 0 : detailOn(terrain, place, ground.gradient, octaves);
  if (added == 0) return ground;
  ground.height += added;
  // Detail follows the slope, so it has no simple derivative; its gradient is taken over a short step instead.
  const float step = 1.0f / float(64 << octaves);
  for (int axis = 0; axis < 2; ++axis) {
    Place beside = place;
    beside.fraction[axis] += step;
    const float rise = detailOn(terrain, beside, patchAt(heights, tile, beside).gradient, octaves) - added;
    ground.gradient[axis] += rise / (step * float(heights.spacing[axis]));
  }
  return ground;
}

}  // namespace farfield::world
