#pragma once

#include "import/vector/shape.h"

/// A polygon is sound if no ring crosses another, or touches itself. Its corners are whole centimetres, its outline has
/// a positive `signedArea`, and its holes a negative one. GEOS makes such polygons too, but is not in the browser's
/// builder, whose results must be the same.
namespace farfield::import {

struct SoundPolygons {
  std::vector<Polygon> polygons;
  /// Its sides crossed.
  bool repaired = false;
};

/// What lies in the box and within an odd number of the polygon's rings. In metres.
SoundPolygons soundPartsOf(const Polygon& polygon, const Region& box);

/// Cuts a sound polygon, along the axes, into outlines that cover the same ground and have up to so many corners.
std::vector<Line> withoutHoles(Polygon polygon, size_t mostCorners);

/// A point within a sound polygon, near its middle.
dvec2 pointWithin(const Polygon& polygon);

}  // namespace farfield::import
