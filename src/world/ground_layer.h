#pragma once

#include "world/file_ref.h"
#include "world/rule.h"

namespace farfield::world {

constexpr size_t kMaxGroundLayers = 16;

/// A ground material and where it lies. Later layers cover earlier ones.
struct GroundLayer {
  std::string name;
  Rule rule;
  /// Metres per repeat of the maps.
  float tileSize = 2;
  /// Metres from hollow to peak.
  float relief = 0.05f;

  void fields(auto&& field) {
    field("name", name);
    field("rule", rule);
    field("tile_size", tileSize);
    field("relief", relief);
  }
};

}  // namespace farfield::world
