#pragma once

#include "world/detail.h"
#include "world/georeference.h"
#include "world/pyramid.h"

namespace farfield::world {

struct Terrain {
  /// Centred on the origin.
  Pyramid heights;
  Detail detail;
  /// One channel for each mask that a Rule refers to.
  Pyramid masks;
  /// An orthophoto or colour map: three channels of sRGB.
  Pyramid drape;
  std::optional<Georeference> georeference;
  /// Source samples that had no data and were filled.
  uint64_t voids = 0;

  /// Lowest and highest sample.
  [[nodiscard]] vec2 heightRange() const { return {heights.tiles.back().low, heights.tiles.back().high}; }

  void fields(auto&& field) {
    field("detail", detail);
    field("georeference", georeference);
    field("voids", voids);
  }
};

}  // namespace farfield::world
