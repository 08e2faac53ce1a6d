#pragma once

#include "terrain/edits/packed_words.h"
#include "world/manifest.h"

namespace farfield::terrain {

struct ShapeTile {
  Region region;
  /// The cell of the stack's finest level at its corner.
  ivec2 corner{0};
};

/// Lays a tile's features out as features.wgsl reads them.
void packShapes(std::span<const world::Shape> shapes, const ShapeTile& tile, std::span<const world::GroundLayer> layers,
                PackedWords& packed);

}  // namespace farfield::terrain
