#pragma once

#include "renderer/scene.h"
#include "renderer/stress/path.h"
#include "renderer/stress/report.h"

namespace farfield::stress {

/// Flies one path and keeps its figures. Timers and counters cost time themselves, so frames are timed on the way out,
/// and passes and counts are taken on the way back. The host draws and holds the stopwatch:
///
///     while (!run.finished()) {
///       run.prepare(request);
///       ... draw, and wait for the GPU ...
///       run.record(counts, cpuMs, frameMs);
///     }
///
/// The device and the site must outlive it.
class Run {
 public:
  Run(gpu::Device& device, stream::Site& site, Path path, const Camera& start, int frames);

  /// The next frame's camera. A host lets the first one load before it starts to time.
  Camera camera();
  /// Sets the request's camera, and on the way back asks for its counts and pass times.
  void prepare(renderer::FrameRequest& request);
  void record(const gpu::DrawCounts& counts, double cpuMs, double frameMs);

  [[nodiscard]] bool finished() const { return progress() >= 1; }
  /// From 0 to 1.
  [[nodiscard]] double progress() const { return drawn_ / (2.0 * frames_); }
  [[nodiscard]] const Report& report() const { return *report_; }

 private:
  gpu::Device& device_;
  stream::Site& site_;
  Flight flight_;
  int frames_, drawn_ = 0;
  uint64_t fetchedBefore_ = 0;
  /// Shared with the callbacks of pass times, which may come after the run is gone.
  std::shared_ptr<Report> report_ = std::make_shared<Report>();
};

}  // namespace farfield::stress
