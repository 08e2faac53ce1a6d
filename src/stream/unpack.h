#pragma once

#include <functional>

#include "core/result.h"

namespace farfield::stream {

/// A frame's work is decoding this many samples, which takes about half a millisecond.
constexpr float kSamplesPerFrame = 80'000;

/// Does a small part of the work on a file, and takes its cost, in frames, from `workLeft`. True after the last part.
using Unpack = std::function<Result<bool>(float& workLeft)>;

}  // namespace farfield::stream
