#pragma once

#include "world/grid.h"

namespace farfield::terrain {

using world::Box, world::cellUnder;

}  // namespace farfield::terrain
