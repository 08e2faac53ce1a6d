#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "farfield/result.h"

namespace farfield {

using Bytes = std::vector<std::uint8_t>;

/// Where a site's files come from. The engine does no I/O of its own.
class Source {
 public:
  using Done = std::function<void(Result<Bytes>)>;

  virtual ~Source() = default;

  /// Reads the file `name`, which is relative to the site. Call `done` once, on the renderer's thread, either before
  /// returning or later. The engine verifies the bytes and retries failures.
  virtual void fetch(std::uint32_t id, const std::string& name, Done done) = 0;

  /// The engine no longer wants request `id`. Its `done` may still be called, or be dropped.
  virtual void cancel(std::uint32_t /*id*/) {}

  /// What came for `name` was not the right file. A source with a cache should bypass it next time.
  virtual void damaged(const std::string& /*name*/) {}
};

/// Reads a site from a folder. Not available in the browser.
std::shared_ptr<Source> folderSource(const std::string& folder);

}  // namespace farfield
