#pragma once

#include "builder/rules/biome.h"

namespace farfield::builder {

struct LocalClimate {
  /// That of the low ground, and so never alpine.
  Biome biome = Biome::Temperate;
  /// The altitude above which it is too cold for trees. Towards the poles it is below the sea.
  float treeLine = 0;
};

/// A sketch of the Earth's climates, good to a few degrees. `place` is a longitude and a latitude.
LocalClimate climateAt(dvec2 place);

/// A rough mean over the mountain ranges of a latitude.
float treeLineAt(double latitude);

}  // namespace farfield::builder
