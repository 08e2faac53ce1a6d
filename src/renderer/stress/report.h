#pragma once

#include "gpu/frame.h"

namespace farfield::stress {

/// What the frames of one path cost.
struct Report {
  std::string name;
  /// For each frame: from its start until the GPU had finished it, and the CPU's part of that.
  std::vector<double> frameMs, cpuMs;
  /// Summed over `timedFrames` frames. Empty on a device without timestamp queries.
  std::vector<gpu::PassTime> passes;
  int timedFrames = 0;
  /// The most that any frame drew or held.
  gpu::DrawCounts counts;
  uint64_t gpuBytes = 0, cachedBytes = 0;
  uint64_t bytesFetched = 0;

  void addPasses(const std::vector<gpu::PassTime>& times);
  void addCounts(const gpu::DrawCounts& drawn);
};

/// The smallest value that `share` of the values do not exceed; zero when there are none.
double percentile(std::vector<double> values, double share);

/// Plain text, with one column for each report.
std::string tableOf(std::span<const Report> reports);
/// An array with one object for each report.
std::string jsonOf(std::span<const Report> reports);
/// An SVG picture of every frame's time, with one panel for each report.
std::string plotOf(std::span<const Report> reports);

}  // namespace farfield::stress
