#pragma once

#include "impostor/bake/maps.h"

namespace farfield::builder {

/// The contents of the files of a world::AtlasLevel.
struct LevelFiles {
  Bytes color, normal, shape;
};

/// `halfShape` is the shape map of the next smaller level.
Result<LevelFiles> encodeLevel(const impostor::AtlasMaps& maps, const Image& halfShape);

}  // namespace farfield::builder
