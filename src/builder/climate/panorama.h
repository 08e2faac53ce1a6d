#pragma once

#include "core/image.h"
#include "core/result.h"
#include "world/climate.h"
#include "world/sun_position.h"

namespace farfield::builder {

struct SplitPanorama {
  /// Without its `picture`, which is still to be stored.
  world::SkyImage light;
  Image picture;
  world::SunPosition sun;
};

/// Finds the sun in an equirectangular panorama of linear radiance, whose middle column faces north.
Result<SplitPanorama> splitPanorama(const Raster<vec4>& panorama);

}  // namespace farfield::builder
