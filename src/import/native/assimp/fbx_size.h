#pragma once

#include <string_view>

#include "core/result.h"

namespace farfield::import {

/// Counts a binary or text FBX file against the limits of a model. assimp would first unpack it whole, and recurses as
/// deeply as it is nested.
Status checkFbxSize(std::string_view file);

}  // namespace farfield::import
