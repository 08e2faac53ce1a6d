#include "editor/land.h"

#include "world/water.h"

namespace farfield::editor {

double Land::waterLevel(dvec2 position) { return known(world::waterLevelAt(manifest_.climate, surface_, position)); }

}  // namespace farfield::editor
