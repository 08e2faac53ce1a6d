#pragma once

#include <array>

#include "world/terrain.h"

namespace farfield::editor {

/// Where on Earth the metres of a list of edits were measured from.
struct Anchor {
  /// Longitudes and latitudes at 3 x 3 places that are `reach` metres apart, in rows from the north. The middle one is
  /// the origin.
  std::array<dvec2, 9> marks;
  dvec2 reach;

  static Anchor of(const world::Georeference& earth, const world::Terrain& terrain);
  /// For a list that states its origin alone, and is taken to have been laid out as this world is.
  static Anchor around(dvec2 origin, const world::Georeference& earth, const world::Terrain& terrain);

  [[nodiscard]] dvec2 lonLatOf(dvec2 position) const;
  /// Its metres are those of this world, to a few centimetres.
  [[nodiscard]] bool fits(const world::Georeference& earth) const;
};

}  // namespace farfield::editor
