#pragma once

#include "editor/features/bridge.h"

namespace farfield::editor {

/// Finds the roads that were laid before one.
using RoadAt = std::function<world::RoadPoint(dvec2)>;

struct GradedRoad {
  /// From its start to its end. Those under its bridges shape no ground.
  std::vector<world::Shape> runs;
  world::SolidList bays;
};

/// The whole road, graded over the land, bridging its water, and meeting the roads before it.
GradedRoad gradeRoad(const edits::Road& road, uint32_t order, int material, const RoadAt& earlierRoad, Land& land);

}  // namespace farfield::editor
