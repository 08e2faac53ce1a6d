#pragma once

#include <optional>

#include "core/result.h"

namespace farfield::cli {

struct StudioOptions {
  /// Empty to serve the page alone.
  std::string recipe;
  std::optional<int> port;
  bool trusted = false;
};

/// Prints Studio's address, and serves it until the process is stopped. The page's half is
/// studio/project/server_store.ts.
Status serveStudio(const StudioOptions& options);

}  // namespace farfield::cli
