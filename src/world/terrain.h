#pragma once

#include "world/detail.h"
#include "world/georeference.h"
#include "world/pyramid.h"

namespace farfield::world {

struct Terrain {
  /// Centred on the origin.
  Pyramid heights;
  /// Whether the surface is kept from overshooting at steps; see patchCorrection. Sites of the first release lack it.
  bool heldSteps = false;
  /// With that, whether it is also drawn back from the samples at or below zero; see coastShare.
  bool smoothCoast = false;
  Detail detail;
  /// One channel for each mask that a Rule refers to.
  Pyramid masks;
  /// An orthophoto or colour map: three channels of sRGB.
  Pyramid drape;
  std::optional<Georeference> georeference;
  /// For a source with coordinates but no place on Earth: its (east, north) at the world's centre.
  std::optional<dvec2> sourceCentre;
  /// Source samples that had no data and were filled.
  uint64_t voids = 0;

  /// Lowest and highest sample.
  [[nodiscard]] vec2 heightRange() const { return {heights.tiles.back().low, heights.tiles.back().high}; }

  void fields(auto&& field) {
    field("heights", heights);
    field("held_steps", heldSteps);
    field("smooth_coast", smoothCoast);
    field("detail", detail);
    field("masks", masks);
    field("drape", drape);
    field("source_centre", sourceCentre);
    field("georeference", georeference);
    field("voids", voids);
  }
};

}  // namespace farfield::world
