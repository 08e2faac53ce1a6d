#pragma once

#include "import/raster/raster_file.h"
#include "world/terrain.h"

namespace farfield::import {

/// A raster laid over a world: in its own place if both have coordinates, or else stretched from edge to edge.
struct Overlay {
  Picture picture;
  PointMap sampleFromPosition;
  /// The size of its pixels, in metres.
  dvec2 spacing{1};
  /// Of its files.
  uint64_t hash = 0;
  bool stretched = true;
  /// Whether it has map coordinates, usable or not.
  bool isMap = false;
};

Result<Overlay> openOverlay(const std::filesystem::path& path, const world::Terrain& terrain, Palette palette);

}  // namespace farfield::import
