#pragma once

#include "impostor/bake/maps.h"

namespace farfield::impostor {

/// Fills in the spreads of an atlas's silhouettes. `sampleNormals` is half as large as the maps, and holds the normal
/// of one single sample of every other texel, with the root of its brightnessWeight.
void fitSpreads(const AtlasMaps& maps, const Image& sampleNormals, world::Atlas& atlas, ForEach forEach);

}  // namespace farfield::impostor
