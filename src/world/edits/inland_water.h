#pragma once

#include "world/edits/shape_effects.h"

/// What lakes and rivers do at a place. The twins of these are in terrain/edits/inland_water.wgsl.
namespace farfield::world {

struct InlandWater {
  /// Of the water there, or else of the nearest. Ground inside a lake's outline may lie above it.
  double level = -std::numeric_limits<double>::infinity();
  /// Metres from its outline: negative inside it.
  double outside = 1e30;
  /// In metres a second.
  vec2 current{0};
  bool river = false;

  /// Nothing grows here.
  [[nodiscard]] bool drowns(double ground) const {
    return outside < wgsl::kWaterVerge && (river || ground < level + wgsl::kShore);
  }
};

/// Over ground of this height. Where several meet, the highest has the place.
InlandWater inlandWaterAt(std::span<const Shape> shapes, dvec2 position, double ground);

/// The ground's height once their beds have been dug. It never rises. `width` is as for heightWithRoads.
double heightWithLakes(std::span<const Shape> shapes, dvec2 position, double height);
double heightWithRivers(std::span<const Shape> shapes, dvec2 position, double height, double width = 0);

}  // namespace farfield::world
