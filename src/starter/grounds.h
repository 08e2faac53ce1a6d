#pragma once

#include "starter/paint/canvas.h"

/// The ground materials, at a side of `pixels`. Their mean colours are albedos of the real things.
namespace farfield::starter {

Canvas paintGrass(int pixels);
/// The dry, stony grass above the tree line.
Canvas paintTurf(int pixels);
Canvas paintForestFloor(int pixels);
Canvas paintRock(int pixels);
Canvas paintScree(int pixels);
Canvas paintSand(int pixels);
Canvas paintSnow(int pixels);
Canvas paintCobblestone(int pixels);

}  // namespace farfield::starter
