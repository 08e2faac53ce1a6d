#pragma once

#include <span>

#include "core/math.h"
#include "farfield/source.h"

namespace farfield::world {

/// Appends the numbers as Rice codes, in blocks that each choose their own parameter. Small numbers take few bits.
void appendRiceCodes(std::span<const uint32_t> numbers, Bytes& to);

/// False unless `bytes` holds just as many numbers as asked for.
[[nodiscard]] bool readRiceCodes(std::span<const uint8_t> bytes, std::span<uint32_t> numbers);

}  // namespace farfield::world
