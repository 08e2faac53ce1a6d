#pragma once

#include <algorithm>

#include "builder/terrain/terrain_recipe.h"
#include "world/surface.h"

namespace farfield::builder {

constexpr float kAnyDepth = -1e6f, kAnyHeight = 1e6f;

/// The world as the default rules see it.
struct Land {
  explicit Land(const world::Terrain& terrain);

  /// `share` of the way from the lowest ground to the highest.
  [[nodiscard]] float level(float share) const { return glm::mix(low, high, share); }
  /// A small world must not fall within one clearing.
  [[nodiscard]] float patchSize(float usual) const { return std::clamp(width / 8, 1.0f, usual); }
  /// Whether any ground lies above the tree line.
  [[nodiscard]] bool isAlpine() const { return treeLine < high; }
  [[nodiscard]] float snowLine() const { return treeLine + glm::clamp(0.55f * (high - treeLine), 250.0f, 680.0f); }

  float low = 0, high = 0;
  /// Of its shorter side.
  float width = 0;
  float treeLine = 0;
  /// In degrees: from here on, ground is bare rock.
  float cliffSlope = 0;
  /// 1 where the noon sun is in the south, and -1 where it is in the north.
  float southwards = 1;
};

/// Masks that follow the shape of the ground.
struct LandCover {
  /// Up to a ragged tree line, with meadows on valley floors and sunny slopes, and tracks cut by avalanches.
  MaskRecipe woods;
  /// Below the summits, and in gullies.
  MaskRecipe scree;
  /// Lower in hollows and on shaded slopes than on sunny ridges.
  MaskRecipe snow;
};

/// The optional `clearing` is subtracted from the woods. The surface's tiles must outlive the result.
LandCover naturalCover(world::Surface& surface, const Land& land, const Field& clearing);

}  // namespace farfield::builder
