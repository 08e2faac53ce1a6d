#pragma once

#include "import/vector/shape.h"

namespace farfield::builder {

struct MendedTrack {
  std::vector<import::Line> lines;
  /// How many points were left out.
  uint64_t strayFixes = 0;
};

/// Leaves out the points at which a receiver's position jumped and came back, and joins stretches between which the
/// recording only paused. The stretches have been cut to `world`.
MendedTrack mendTrack(std::vector<import::Line> stretches, const Region& world);

}  // namespace farfield::builder
