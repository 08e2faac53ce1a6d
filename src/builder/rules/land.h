#pragma once

#include <algorithm>

#include "builder/rules/biome.h"

namespace farfield::builder {

constexpr float kAnyDepth = -1e6f, kAnyHeight = 1e6f;

/// The world as the default rules see it.
struct Land {
  /// With `mustBeWooded`, a place that is too cold for trees has some all the same.
  Land(const world::Terrain& terrain, const BiomeRecipe& stated, bool mustBeWooded = false);

  /// `share` of the way from the lowest ground to the highest.
  [[nodiscard]] float level(float share) const { return glm::mix(low, high, share); }
  /// A small world must not fall within one clearing.
  [[nodiscard]] float patchSize(float usual) const { return std::clamp(width / 8, 1.0f, usual); }
  /// Whether any ground lies above the tree line.
  [[nodiscard]] bool isAlpine() const { return treeLine < high; }
  [[nodiscard]] bool isDry() const {
    return biome == Biome::Mediterranean || biome == Biome::Savanna || biome == Biome::Desert;
  }
  [[nodiscard]] bool hasSnow() const { return snowLine < high; }
  /// They need wide snowfields to feed them.
  [[nodiscard]] bool hasGlaciers() const { return snowLine + (biome == Biome::Polar ? 0 : 1000) < high; }

  float low = 0, high = 0;
  /// Of its shorter side.
  float width = 0;
  Biome biome = Biome::Temperate;
  /// The biome is stated, and its heights or its place would give it another.
  bool transplanted = false;
  /// Its longitude and latitude, if it has any.
  std::optional<dvec2> place;
  float treeLine = 0, snowLine = 0;
  /// In degrees: from here on, ground is bare rock.
  float cliffSlope = 0;
  /// 1 where the noon sun is in the south, and -1 where it is in the north.
  float southwards = 1;
};

}  // namespace farfield::builder
