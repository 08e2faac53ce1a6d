#pragma once

#include <vector>

#include "core/math.h"
#include "core/result.h"

namespace farfield::cli {

struct WindowOptions {
  std::string site;
  ivec2 size{1280, 720};
  /// Each is KEY=VALUE.
  std::vector<std::string> settings;
};

/// Returns when the window is closed.
Status showWindow(const WindowOptions& options);

}  // namespace farfield::cli
