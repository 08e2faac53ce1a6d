#include "editor/land.h"

#include "world/water.h"

namespace farfield::editor {

double Land::waterLevel(dvec2 position, double ground, uint32_t rivers, Stage stage) {
  const bool low = ground < manifest_.climate.waterLevel.value_or(-INFINITY);
  double level = low ? known(world::seaLevelAt(manifest_.climate, surface_, position)) : -INFINITY;
  if (stage < Stage::Lakes) return level;
  for (const world::Shape& shape : shapesAt(position)) {
    if (!shape.isWater() || (shape.isLine() && shape.order >= rivers)) continue;
    // A river lies in its own bed, which `ground` may lack.
    const world::InlandWater own = world::inlandWaterAt({&shape, 1}, position, INFINITY);
    if (own.outside < 0 && (own.river || own.level > ground)) level = std::max(level, own.level);
  }
  return level;
}

}  // namespace farfield::editor
