#pragma once

#include "terrain/mesh/selection.h"
#include "terrain/mesh/splitting.h"

namespace farfield::terrain {

/// The visible leaves of a quadtree that splits by projected error, near to far (after Strugar, 2009). Their levels of
/// detail depend on where the eye is but not on where it looks, and change gradually as it moves.
void selectCdlod(const Survey& survey, Splitting& splitting, Selection& selection);

}  // namespace farfield::terrain
