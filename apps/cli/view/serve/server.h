#pragma once

#include <optional>

#include "core/result.h"

namespace farfield::cli {

struct ServeOptions {
  std::string site;
  std::optional<int> port;
  /// Empty for loopback.
  std::string host;
  bool https = false;
  std::string certificate, key;
};

/// Prints the site's address, and serves it until the process is stopped.
Status serve(const ServeOptions& options);

}  // namespace farfield::cli
