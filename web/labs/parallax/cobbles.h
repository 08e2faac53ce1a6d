#pragma once

#include "world/ground/source_maps.h"

namespace farfield::labs {

/// The material that the lab opens with.
world::SourceMaps makeCobbles();

}  // namespace farfield::labs
