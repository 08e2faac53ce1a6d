#pragma once

#include "cli/measure/bench/shot.h"
#include "reference/reference.h"

namespace farfield::cli {

/// The ray tracer's arguments, which render and compare share.
struct TraceArguments {
  int samples = reference::kDefaultSamples;
  std::string cache;

  void declare(Command& command);
  /// `still` applies reference::standStill.
  [[nodiscard]] Result<reference::Truth> trace(const Shot& shot, bool still = false) const;
};

}  // namespace farfield::cli
