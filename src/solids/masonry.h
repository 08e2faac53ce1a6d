#pragma once

#include "world/edits/solid.h"
#include "world/ground_layer.h"
#include "world/model.h"

namespace farfield::solids {

/// The one mesh of the solids that are made from their measures, about `origin`. Parts smaller than `tolerance` metres
/// are left out. It has one two-sided material, and no indices if there is nothing to show.
///
/// A vertex's colour is the mean of its face. Its alpha is one of the finishes of masonry.layout.wgsl.
world::Model masonryOf(std::span<const world::Solid> solids, dvec3 origin, double tolerance,
                       std::span<const world::GroundLayer> layers);

}  // namespace farfield::solids
