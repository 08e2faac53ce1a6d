#include "world/surface.h"

#include <algorithm>
#include <bit>

namespace farfield::world {
namespace {

/// A position as a cell of one tile, and a fraction of that cell.
struct Place {
  TileKey key;
  ivec2 cell;
  vec2 fraction;
};

/// The coarsest level whose samples are at most `resolution` apart.
int levelAtResolution(const Pyramid& pyramid, double resolution) {
  const double spacing = std::max(pyramid.spacing.x, pyramid.spacing.y);
  const int lastCell = std::max(pyramid.samples.x, pyramid.samples.y) - 2;
  int level = 0;
  while (spacing * double(2 << level) <= resolution && lastCell >> level >= pyramid.tileCells) ++level;
  return level;
}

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

vec4 catmullRomWeights(float t) {
  return ((vec4(-0.5f, 1.5f, -1.5f, 0.5f) * t + vec4(1, -2.5f, 2, -0.5f)) * t + vec4(-0.5f, 0, 0.5f, 0)) * t +
         vec4(0, 1, 0, 0);
}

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

}  // namespace

const Tile* Surface::recall(Memory& memory, const Pyramid& pyramid, TileKey key) {
  Remembered& slot = memory[(key.at.x & 1) + 2 * (key.at.y & 1) + 4 * (key.level & 1)];
  if (slot.key != key || !slot.tile) slot = {key, tiles_->tile(pyramid, key)};
  return slot.tile.get();
}

std::optional<GroundPoint> Surface::at(dvec2 position, double resolution) {
  const Pyramid& heights = terrain_->heights;
  const Place place = placeOf(heights, position, levelAtResolution(heights, resolution));
  const Tile* tile = recall(heights_, heights, place.key);
  if (!tile) return {};
  return patchAt(heights, *tile, place);
}

std::optional<HeightEstimate> Surface::estimate(dvec2 position) {
  if (const auto exact = at(position)) return HeightEstimate{exact->height, exact->height, true};
  const Pyramid& heights = terrain_->heights;
  for (int level = 1; level < heights.levels(); ++level) {
    const Place place = placeOf(heights, position, level);
    if (const Tile* tile = recall(heights_, heights, place.key)) {
      const double height = patchAt(heights, *tile, place).height;
      return HeightEstimate{height, height + heights.record(place.key).error};
    }
  }
  return {};
}

std::optional<float> Surface::mask(int channel, dvec2 position, double resolution) {
  const Pyramid& masks = terrain_->masks;
  const Place place = placeOf(masks, position, levelAtResolution(masks, resolution));
  const Tile* tile = recall(masks_, masks, place.key);
  if (!tile) return {};
  const float* north = tile->address(place.cell.x, place.cell.y, channel);
  const float* south = north + tile->side;
  const vec2 f = place.fraction;
  return glm::mix(glm::mix(north[0], north[1], f.x), glm::mix(south[0], south[1], f.x), f.y);
}

}  // namespace farfield::world
