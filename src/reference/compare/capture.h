#pragma once

#include "reference/compare/frame_probe.h"

namespace farfield::reference {

/// A picture to be judged. One from a file has its colours alone.
struct Capture {
  Image color;
  /// The share of each pixel that trees cover, and that water does.
  Raster<float> vegetation, water;
  /// In pixels, how far the drawn ground is from the exact surface; negative where no ground shows.
  Raster<float> terrainError;
};

/// Turns off what the reference leaves out on purpose, and what moves by itself: wind, waves, ground cover, clouds,
/// mist and the mist at the world's edge.
void standStill(renderer::Settings& settings);

/// The settled picture, with what lies behind it.
Result<Capture> capture(FrameProber& prober, const Camera& camera, world::Surface surface);

/// The colours of the last of a run of frames that drift up to the camera, as a viewer draws them. They keep its height
/// above the ground.
Result<Capture> captureInMotion(FrameProber& prober, const Camera& camera, double stride, world::Surface surface);

}  // namespace farfield::reference
