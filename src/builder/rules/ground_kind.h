#pragma once

#include "builder/material/material.h"

namespace farfield::builder {

/// In the order in which layers cover each other.
enum class Ground { Meadow, Unknown, Soil, Sand, Scree, Snow, Rock };

/// What it is stated to be, or else what the words in its name and source say.
Ground groundOf(const MaterialRecipe& material);

}  // namespace farfield::builder
