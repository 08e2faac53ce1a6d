#pragma once

#include <span>
#include <string>

#include "core/result.h"
#include "world/ground/source_maps.h"

namespace farfield::world {

enum class MapRole {
  Color,
  Height,
  Normal,
  Roughness,
  /// One minus roughness.
  Gloss,
  Occlusion,
  /// Occlusion in red and roughness in green.
  Packed,
};

struct NamedMap {
  /// Its place in the list of names.
  size_t file = 0;
  MapRole role = MapRole::Color;
  NormalConvention convention = NormalConvention::Unknown;
};

/// Picks one image for each role from the files of a material, by the names that Poly Haven, ambientCG and texturing
/// tools give them. Of several versions it prefers the resolution nearest to `resolution`, then lossless formats. Names
/// may hold folders. Fails when there is no colour map, or when there are those of several materials.
Result<std::vector<NamedMap>> chooseMaps(std::span<const std::string> names, int resolution);

/// Adds a picture to `maps`, at no more than `resolution` a side. Values are 0 to 1 in the file's own encoding;
/// `linear` says that a colour is not in sRGB.
void addSourceMap(SourceMaps& maps, const NamedMap& map, const Raster<vec4>& picture, bool linear, int resolution);

}  // namespace farfield::world
