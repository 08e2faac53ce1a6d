#pragma once

#include <optional>

#include "core/math.h"

namespace farfield::world {

/// Where on Earth the world lies. Longitudes and latitudes are WGS 84 degrees, as (lon, lat).
struct Georeference {
  dvec2 centre{0};

  [[nodiscard]] dvec2 lonLatOf(dvec2 position) const;
  [[nodiscard]] dvec2 positionOf(dvec2 lonLat) const;

  void fields(auto&& field) { field("centre", centre); }
};

}  // namespace farfield::world
