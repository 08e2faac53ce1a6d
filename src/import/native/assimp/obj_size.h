#pragma once

#include <string_view>

#include "core/result.h"

namespace farfield::import {

/// Counts an OBJ file against the limits of a model, which assimp would first load whole.
Status checkObjSize(std::string_view file);

}  // namespace farfield::import
