#pragma once

#include "core/settings.h"
#include "renderer/api/quality.h"

namespace farfield::renderer {

/// What the next frame is asked for, and how the last one ended.
struct PacingInput {
  /// Real time, in seconds.
  double now = 0;
  /// The camera, the size or a setting has changed.
  bool changed = false;
  bool still = false;
  bool loaded = false, animated = false;
};

/// Chooses each frame's quality. In automatic mode a camera that has stopped gets a full-quality picture, if nothing
/// else moves or the device is too slow for that to be worth keeping.
class Pacing {
 public:
  explicit Pacing(bool software) : automatic_(software) {}

  void describe(SettingsTable& table);
  void restart(bool software) { automatic_ = AutoQuality(software); }
  /// The user has set `pixel_error` or `resolution`.
  void yield();

  /// Nothing for the custom preset.
  std::optional<QualityLevel> beginFrame(const PacingInput& input);
  /// `continues` is whether the next frame is wanted at once, so that the interval until then measures this one.
  void endFrame(bool continues) { continues_ = continues; }
  void setGpuSeconds(double seconds) { gpuSeconds_ = seconds; }

  /// The level of a fixed preset.
  [[nodiscard]] std::optional<QualityLevel> fixedLevel() const;
  /// The clock is stopped for a full-quality picture.
  [[nodiscard]] bool resting() const { return resting_; }
  /// The full-quality picture is still to come.
  [[nodiscard]] bool wantsRest(bool animated) const;
  [[nodiscard]] bool automatic() const { return preset_ == Preset::Auto; }
  /// Frames take so long that spreading work over them would take minutes.
  [[nodiscard]] bool crawling() const { return slowFrames_ >= 3; }

 private:
  Preset preset_ = Preset::High;
  float targetFps_ = 60;
  AutoQuality automatic_;
  double lastFrame_ = 0, lastChange_ = 0, gpuSeconds_ = 0;
  int slowFrames_ = 0;
  bool continues_ = false, resting_ = false;
};

}  // namespace farfield::renderer
