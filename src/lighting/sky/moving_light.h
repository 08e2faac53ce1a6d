#pragma once

#include "lighting/light.h"

namespace farfield::lighting {

/// Keeps a Light up with the settings and the eye. While the sun or the eye moves by small steps, the sun's place is
/// always exact, but its colours are worked out over several frames and then faded in, so that no frame is slow.
class MovingLight {
 public:
  explicit MovingLight(const Settings& settings);

  /// Whether the light has changed. With `immediate` it is exact at once.
  bool update(double eyeAltitude, bool immediate);
  [[nodiscard]] const Light& shown() const { return shown_; }
  [[nodiscard]] bool settled() const { return !next_ && framesToGoal_ == 0; }

 private:
  /// The settings that a Light is made from, but for the sun's place.
  using Inputs = std::tuple<float, Sky, vec3, vec3, vec3, float, float, ToneMap>;
  [[nodiscard]] Inputs inputs() const;

  const Settings& settings_;
  Inputs inputs_;
  Light goal_, shown_;
  std::optional<LightInProgress> next_;
  int framesToGoal_ = 0;
};

}  // namespace farfield::lighting
