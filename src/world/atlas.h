#pragma once

#include "world/file_ref.h"

namespace farfield::world {

/// The impostor of a model, as a site stores it.
struct Atlas {
  int framesPerSide = 12;
  int tilePixels = 128;

  void fields(auto&& field) {
    field("frames_per_side", framesPerSide);
    field("tile_pixels", tilePixels);
  }
};

}  // namespace farfield::world
