#pragma once

#include <filesystem>

#include "core/result.h"

namespace farfield::cli {

/// $FARFIELD_CHROMIUM, or else an installed Chrome, Chromium or Edge. Empty if there is none.
std::string findBrowser();

/// One of those, with no window. It ends with this object, or with this process.
class Browser {
 public:
  Browser() = default;
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  /// `profile` is a folder that it may make and fill.
  Status start(const std::string& program, const std::string& address, const std::filesystem::path& profile);
  /// Fails with its last words once it has ended.
  Status checkRunning();

 private:
  std::filesystem::path log_;
  int process_ = 0;
  /// It quits when this is closed.
  int lifeline_ = -1;
};

}  // namespace farfield::cli
