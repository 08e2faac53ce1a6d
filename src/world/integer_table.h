#pragma once

#include <optional>
#include <span>
#include <vector>

#include "farfield/source.h"

namespace farfield::world {

/// Rows of `width` integers. Each is stored as its difference from the one above, in one to five bytes.
Bytes encodeIntegerTable(std::span<const std::int32_t> values, size_t width);

/// Nothing unless the bytes hold whole rows.
std::optional<std::vector<std::int32_t>> decodeIntegerTable(std::span<const std::uint8_t> bytes, size_t width);

}  // namespace farfield::world
