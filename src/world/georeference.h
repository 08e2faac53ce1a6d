#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/math.h"
#include "core/result.h"

namespace farfield::world {

/// Where on Earth the world lies. Longitudes and latitudes are WGS 84 degrees, as (lon, lat).
///
/// Whatever the source's projection, a polynomial takes positions to a stereographic chart around `centre`. The chart
/// has no trouble with a pole or the date line, and the polynomial needs no projection library.
struct Georeference {
  static constexpr int kNodes = 8;

  dvec2 centre{0};
  /// Half the size of the area that `lattice` covers, in metres.
  dvec2 reach{1};
  /// Chart points at kNodes x kNodes Chebyshev nodes, in rows from the north. Without them, the world is the chart.
  std::vector<dvec2> lattice;
  /// The elevation's own coordinate system, as an authority's code or WKT.
  std::string crs;

  static Georeference fit(dvec2 reach, const std::function<dvec2(dvec2)>& lonLatOfPosition);

  [[nodiscard]] dvec2 lonLatOf(dvec2 position) const;
  [[nodiscard]] dvec2 positionOf(dvec2 lonLat) const;
  [[nodiscard]] Status check() const;

  void fields(auto&& field) {
    field("centre", centre);
    field("reach", reach);
    field("lattice", lattice);
    field("crs", crs);
  }
};

}  // namespace farfield::world
