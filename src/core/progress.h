#pragma once

#include <functional>
#include <string_view>

namespace farfield {

/// How long work tells the user what it is doing. Both may be called from any thread.
struct Progress {
  /// `done` runs from 0 to 1 within each named task.
  std::function<void(std::string_view task, double done)> step = [](std::string_view, double) {};
  /// Something understood or assumed, as one line.
  std::function<void(std::string_view line)> note = [](std::string_view) {};
};

}  // namespace farfield
