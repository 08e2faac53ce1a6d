#pragma once

#include "renderer/scene.h"
#include "renderer/stress/path.h"
#include "renderer/stress/report.h"

namespace farfield::stress {

/// Flies one path and keeps its figures. The host draws and holds the stopwatch:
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
  /// Sets the request's camera, and asks for its counts and pass times.
  void prepare(renderer::FrameRequest& request);
  void record(const gpu::DrawCounts& counts, double cpuMs, double frameMs);

  [[nodiscard]] bool finished() const { return int(report_->frameMs.size()) >= frames_; }
  [[nodiscard]] const Report& report() const { return *report_; }

 private:
  gpu::Device& device_;
  stream::Site& site_;
  Flight flight_;
  int frames_;
  uint64_t fetchedBefore_ = 0;
  /// Shared with the callbacks of pass times, which may come after the run is gone.
  std::shared_ptr<Report> report_ = std::make_shared<Report>();
};

}  // namespace farfield::stress
