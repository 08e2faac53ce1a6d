#pragma once

#include "import/raster/picture.h"

namespace farfield::import {

/// An image, with straight alpha from wherever its format keeps transparency. Paint programs write alpha
/// channels that they do not declare, and which decoders therefore pass over.
Result<Picture> texturePicture(std::span<const uint8_t> file);

}  // namespace farfield::import
