#pragma once

#include "world/climate.h"
#include "world/surface.h"

namespace farfield::world {

/// Whether a place is shut off from the water. Nothing while a tile of the masks is not at hand. See Surface::mask.
inline std::optional<bool> isDryLand(const Climate& climate, Surface& surface, dvec2 position, double resolution = 0) {
  const auto dryness = climate.dryMask < 0 ? 0 : surface.mask(climate.dryMask, position, resolution);
  return dryness ? std::optional(*dryness >= 0.5f) : std::nullopt;
}

/// The level of the sea at a place, whether or not the ground is below it: minus infinity in a world without one,
/// and on land that is shut off from it. Nothing while `isDryLand` gives nothing.
inline std::optional<float> seaLevelAt(const Climate& climate, Surface& surface, dvec2 position,
                                       double resolution = 0) {
  const auto dry = isDryLand(climate, surface, position, resolution);
  if (!dry) return {};
  return *dry ? -INFINITY : climate.waterLevel.value_or(-INFINITY);
}

/// The sea, a lake or a river, whichever is highest at a place.
struct Water {
  /// Minus infinity for none.
  double level = -INFINITY;
  /// In metres a second.
  vec2 current{0};

  [[nodiscard]] bool covers(double ground) const { return level > ground; }
};

/// Lakes and rivers alone. Nothing while a tile of the edits is not at hand.
inline std::optional<InlandWater> inlandWaterAt(Surface& surface, dvec2 position, double ground) {
  if (!surface.edits()) return InlandWater();
  const auto shapes = surface.edits()->shapesAt(position);
  return shapes ? std::optional(inlandWaterAt(*shapes, position, ground)) : std::nullopt;
}

/// Over ground of this height. Nothing while a tile is missing.
inline std::optional<Water> waterAt(const Climate& climate, Surface& surface, dvec2 position, double ground,
                                    double resolution = 0) {
  const auto sea =
      ground < climate.waterLevel.value_or(-INFINITY) ? seaLevelAt(climate, surface, position, resolution) : -INFINITY;
  const auto inland = inlandWaterAt(surface, position, ground);
  if (!sea || !inland) return std::nullopt;
  return inland->outside < 0 && inland->level > *sea + wgsl::kSameLevel ? Water{inland->level, inland->current}
                                                                        : Water{*sea};
}

/// The share of the ground that the shore's material has. Its twin is in material/shore.wgsl.
inline float shoreShare(float seaLevel, const InlandWater& inland, float ground) {
  const auto below = [&](double level) {
    return std::clamp(float(2 - 2 * (ground - level) / wgsl::kBeachHeight), 0.0f, 1.0f);
  };
  const auto near = float(std::clamp(2 - 2 * inland.outside / wgsl::kBeachWidth, 0.0, 1.0));
  return std::max(below(seaLevel), near * below(inland.level));
}

/// How much of that is the material of gentle shores, on a slope in degrees.
inline float gentleShare(float slope) { return std::clamp(2 - slope / wgsl::kGentleShore, 0.0f, 1.0f); }

}  // namespace farfield::world
