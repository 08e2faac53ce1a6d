#pragma once

#include <optional>
#include <span>

#include "core/image.h"
#include "core/result.h"
#include "farfield/source.h"

namespace farfield {

/// Lossless without a `quality` (0 to 100). Alpha is always exact, and colour under zero alpha is kept.
Result<Bytes> encodeWebp(const Image& image, std::optional<float> quality = std::nullopt);

Result<Image> decodeWebp(std::span<const uint8_t> bytes);

}  // namespace farfield
