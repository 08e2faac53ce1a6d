#pragma once

#include "world/manifest.h"

namespace farfield::renderer {

/// A smooth flight through viewpoints, which starts and ends at rest. Long legs are flown faster.
class Tour {
 public:
  /// Needs at least one point.
  explicit Tour(std::vector<world::Viewpoint> points);

  [[nodiscard]] double duration() const { return arrivals_.back(); }
  [[nodiscard]] Camera cameraAt(double seconds) const;

 private:
  /// Each `at` is a unit direction here, so that a far target does not outweigh a near one.
  std::vector<world::Viewpoint> points_;
  std::vector<double> arrivals_;
};

}  // namespace farfield::renderer
