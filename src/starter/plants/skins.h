#pragma once

#include "starter/paint/canvas.h"

/// The textures of plants.
namespace farfield::starter {

/// A branch with twigs, and leaves or needles on them. Lengths are metres and angles radians.
struct Spray {
  /// The mean albedo.
  vec3 color{0};
  float twigSpacing = 0.1f, shootLength = 0.1f;
  float leafLength = 0.08f, leafWidth = 0.05f, leafSpacing = 0.04f, leafAngle = 0.8f;
  float translucency = 0.5f;
};

/// It grows from the top left corner to the opposite one, and so fills a card shaped like a diamond.
Canvas paintSpray(const Spray& spray);

/// A midrib down the middle from the top edge, with `pairs` of leaflets. `sweep` is how far they point forwards.
Canvas paintFrond(vec3 color, int pairs, float sweep);

enum class Bark { Scaly, Smooth, Papery, Ringed, Ribbed };

/// One metre of it.
Canvas paintBark(Bark bark, vec3 color);

}  // namespace farfield::starter
