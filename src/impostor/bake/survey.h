#pragma once

#include "impostor/bake/maps.h"

namespace farfield::impostor {

/// Fills in the outlines and silhouettes of an atlas, whose grid and sphere are set, from its maps.
void survey(const AtlasMaps& maps, world::Atlas& atlas);

}  // namespace farfield::impostor
