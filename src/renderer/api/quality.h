#pragma once

#include <optional>
#include <vector>

namespace farfield::renderer {

/// Values of the settings `pixel_error` and `resolution`.
struct QualityLevel {
  float pixelError = 1, resolution = 1;
  /// It goes without what costs the same at any resolution: anti-aliasing, and the shadows of single trees.
  bool plain = false;

  bool operator==(const QualityLevel&) const = default;
};

/// Custom is whatever the user set by hand.
enum class Preset { Auto, Low, Medium, High, Ultra, Custom };

/// For a preset from Low to Ultra.
QualityLevel levelOf(Preset preset);

/// Holds a frame rate by moving along a ladder of levels. It goes by the intervals between frames, which every
/// platform has. They show no headroom under vertical sync, so it tries a better level now and then, and waits twice
/// as long after each try that fails.
class AutoQuality {
 public:
  explicit AutoQuality(bool software);

  /// One frame that followed another with no pause. `gpuSeconds` is from timestamp queries; zero means unknown.
  void addFrame(double intervalSeconds, double gpuSeconds, double targetFps);

  [[nodiscard]] QualityLevel level() const;
  /// The level is so low that a sharp still picture is worth more than wind in the trees.
  [[nodiscard]] bool struggling() const;

 private:
  void judge(double typicalInterval, double gpuSeconds, double targetFps);

  int rung_;
  std::vector<double> intervals_;
  double windowSeconds_ = 0;
  double secondsOnTarget_ = 0;
  double patience_;
  /// The last move was up, and has not yet proved itself.
  bool onTrial_ = false;
};

}  // namespace farfield::renderer
