#include "world/surface_patch.h"

#include <algorithm>
#include <bit>

#include "world/catmull_rom.h"

namespace farfield::world {
namespace {

vec4 catmullRomSlopes(float t) {
  return (vec4(-1.5f, 4.5f, -4.5f, 1.5f) * t + vec4(2, -5, 4, -1)) * t + vec4(-0.5f, 0, 0.5f, 0);
}

/// The Catmull-Rom patch over one cell.
class Patch {
 public:
  Patch(const Terrain& terrain, const Tile& tile, const Place& place)
      : base_(tile.at(place.cell.x, place.cell.y)),
        spacing_(vec2(terrain.heights.spacing) * float(1 << place.key.level)),
        held_(terrain.heldSteps && place.key.level == 0),
        coast_(terrain.smoothCoast) {
    const float* samples = tile.address(place.cell.x - 1, place.cell.y - 1);
    for (int y = 0; y < 4; ++y, samples += tile.side) {
      rows_[y] = vec4(samples[0], samples[1], samples[2], samples[3]) - base_;
    }
  }

  /// Its slope is continuous from cell to cell, so detail follows this one.
  [[nodiscard]] GroundPoint at(vec2 fraction) const {
    const vec4 columns = mixedRows(catmullRomWeights(fraction.y)), southward = mixedRows(catmullRomSlopes(fraction.y));
    const vec4 across = catmullRomWeights(fraction.x);
    const vec2 perCell(glm::dot(columns, catmullRomSlopes(fraction.x)), glm::dot(southward, across));
    return {double(base_) + glm::dot(columns, across), perCell / spacing_};
  }

  /// A coarser level has none: its recorded error is that of the plain patch.
  [[nodiscard]] float correctionAt(vec2 fraction) const {
    if (!held_) return 0;
    const vec4 down = catmullRomWeights(fraction.y), across = catmullRomWeights(fraction.x), columns = mixedRows(down);
    const float held = patchCorrection(rows_, columns, across, fraction, spacing_);
    if (!coast_) return held;
    return held - std::max(base_ + glm::dot(columns, across) + held, 0.0f) * coastShare(rows_, base_, down, across);
  }

  void correct(GroundPoint& ground, vec2 fraction) const {
    constexpr float kStep = 1.0f / 1024;
    const float correction = correctionAt(fraction);
    if (correction == 0) return;
    const vec2 beside(correctionAt(fraction + vec2(kStep, 0)), correctionAt(fraction + vec2(0, kStep)));
    ground.height += correction;
    ground.gradient += (beside - correction) / (kStep * spacing_);
  }

 private:
  [[nodiscard]] vec4 mixedRows(vec4 weights) const {
    return rows_[0] * weights.x + rows_[1] * weights.y + rows_[2] * weights.z + rows_[3] * weights.w;
  }

  /// Relative to one sample, floats keep a millimetre at any altitude.
  float base_;
  glm::mat4 rows_{0};
  vec2 spacing_;
  bool held_, coast_;
};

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
  const Patch patch(terrain, tile, place);
  const GroundPoint smooth = patch.at(place.fraction);
  const double height = smooth.height + patch.correctionAt(place.fraction);
  const int octaves = octavesShown(terrain, place, resolution);
  return octaves == 0 ? height : height + detailOn(terrain, place, smooth.gradient, octaves);
}

GroundPoint groundOn(const Terrain& terrain, const Tile& tile, const Place& place, double resolution) {
  const Pyramid& heights = terrain.heights;
  const Patch patch(terrain, tile, place);
  GroundPoint ground = patch.at(place.fraction);
  const int octaves = octavesShown(terrain, place, resolution);
  const float added = octaves == 0 ? 0 : detailOn(terrain, place, ground.gradient, octaves);
  patch.correct(ground, place.fraction);
  if (added == 0) return ground;
  ground.height += added;
  // Detail follows the slope, so it has no simple derivative; its gradient is taken over a short step instead.
  const float step = 1.0f / float(64 << octaves);
  for (int axis = 0; axis < 2; ++axis) {
    Place beside = place;
    beside.fraction[axis] += step;
    const float rise = detailOn(terrain, beside, patch.at(beside.fraction).gradient, octaves) - added;
    ground.gradient[axis] += rise / (step * float(heights.spacing[axis]));
  }
  return ground;
}

}  // namespace farfield::world
