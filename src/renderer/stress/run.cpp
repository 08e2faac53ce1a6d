#include "renderer/stress/run.h"

namespace farfield::stress {

Run::Run(gpu::Device& device, stream::Site& site, Path path, const Camera& start, int frames)
    : device_(device), site_(site), flight_(path, start, site.surface()), frames_(frames) {
  report_->name = kPathNames[size_t(path)];
}

Camera Run::camera() { return flight_.cameraAt(1 - std::abs(1 - 2 * progress())); }

void Run::prepare(renderer::FrameRequest& request) {
  if (drawn_ == 0) fetchedBefore_ = site_.traffic().bytesFetched;
  request.camera = camera();
  if (drawn_ < frames_) return;
  request.counting = true;
  request.timesDone = [report = report_](const std::vector<gpu::PassTime>& times) { report->addPasses(times); };
}

void Run::record(const gpu::DrawCounts& counts, double cpuMs, double frameMs) {
  if (drawn_++ >= frames_) return report_->addCounts(counts);
  const stream::Traffic traffic = site_.traffic();
  report_->frameMs.push_back(frameMs);
  report_->cpuMs.push_back(cpuMs);
  report_->gpuBytes = std::max(report_->gpuBytes, device_.allocatedBytes());
  report_->cachedBytes = std::max(report_->cachedBytes, traffic.cachedBytes);
  report_->bytesFetched = traffic.bytesFetched - fetchedBefore_;
}

}  // namespace farfield::stress
