#pragma once

#include <optional>
#include <string>

#include "core/math.h"

namespace farfield::import {

/// What elevation files may not say themselves. What is left out is inferred, and the inference is reported.
struct ElevationOptions {
  /// Metres between samples. A georeferenced source is resampled to it.
  std::optional<double> spacing;
  /// The heights in metres of black and white: the ends of an integer type's range, or 0 and 1 for floats.
  std::optional<dvec2> heightRange;
  /// Metres per stored unit, in place of the file's own unit.
  std::optional<double> heightScale;
  /// "terrain-rgb", "terrarium" or "gsi"; or "RED,GREEN,BLUE,OFFSET", the metres per step of each colour and at black.
  std::string encoding;
  /// The band of the heights: its number from 1, or its description.
  std::string band;
  /// The coordinate system of files that name none.
  std::string crs;
  /// A value that marks voids, besides the file's own.
  std::optional<double> nodata;
  /// "sea" or "ground": what the voids that reach the edge are.
  std::string voids;
  /// Of a headerless file: its width and height; its type, such as "uint16" or "float32"; "little" or "big".
  std::optional<ivec2> rawSize;
  std::string rawType, byteOrder;
  /// See withoutSpikes.
  bool despike = false;
  /// West, south, east and north of the part to keep; see cropToBounds.
  std::optional<glm::dvec4> bounds;

  void fields(auto&& field) {
    field("spacing", spacing);
    field("height_range", heightRange);
    field("height_scale", heightScale);
    field("encoding", encoding);
    field("band", band);
    field("crs", crs);
    field("nodata", nodata);
    field("voids", voids);
    field("raw_size", rawSize);
    field("raw_type", rawType);
    field("byte_order", byteOrder);
    field("despike", despike);
    field("bounds", bounds);
  }
};

}  // namespace farfield::import
