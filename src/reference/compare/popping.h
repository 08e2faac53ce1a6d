#pragma once

#include "core/progress.h"
#include "reference/compare/frame_probe.h"

namespace farfield::reference {

/// What changes from one frame to the next once the camera's own motion is taken out, over the steps of a path.
struct Change {
  double median = 0, worst = 0;
};

struct Popping {
  /// How far the drawn ground moves up or down, in pixels, at the 99.9th percentile of each step's pixels.
  std::optional<Change> groundPx;
  /// The root mean square change in sRGB colour, from 0 to 1, of blocks of 4 x 4 pixels.
  std::optional<Change> picture;
};

struct Shots {
  int frames = 0;
  /// Called just before the frame is drawn.
  std::function<Camera(int frame)> cameraOf;
};

/// Draws the shots in turn as a viewer would, at 60 frames a second, and compares each frame with the one before,
/// moved to the new camera by its depth. Nothing is ray traced. Call `standStill` first.
Result<Popping> measurePopping(FrameProber& prober, const Shots& shots, const Progress& progress = {});

}  // namespace farfield::reference
