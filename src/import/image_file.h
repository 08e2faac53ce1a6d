#pragma once

#include <filesystem>
#include <span>

#include "core/image.h"
#include "core/result.h"
#include "farfield/source.h"

namespace farfield::import {

constexpr int64_t kMaxImagePixels = int64_t(8192) * 8192;

Status checkImageSize(dvec2 size);

/// Whether this platform has the memory to decode it at full size. Each has its own.
bool hasRoomForImage(ivec2 size);

/// Any PNG, JPEG, WebP, TIFF, TGA, BMP, GIF, KTX2, EXR or Radiance file, as RGBA in its own encoding: integers become
/// 0 to 1, floats stay. One that there is no room for comes at half its size.
Result<Raster<vec4>> decodeImageFile(std::span<const uint8_t> file);

/// Natively only.
Result<Bytes> encodePng(const Image& image);
Status writePng(const std::filesystem::path& path, const Image& image);

}  // namespace farfield::import
