#pragma once

#include "impostor/bake/maps.h"

namespace farfield::impostor {

/// For world::Atlas: how much sharpening best restores the coverage of the tiles from half their size.
float solidityOf(const AtlasMaps& maps, const world::AtlasGrid& grid);

}  // namespace farfield::impostor
