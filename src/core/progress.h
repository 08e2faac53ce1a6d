#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace farfield {

/// How long work tells the user what it is doing. Its functions may be called from any thread.
struct Progress {
  /// `done` runs from 0 to 1 within each named task.
  std::function<void(std::string_view task, double done)> step = [](std::string_view, double) {};
  /// Something understood or assumed, as one line.
  std::function<void(std::string_view line)> note = [](std::string_view) {};
  /// If set, it gets the lines that `advise` and `assume` make, in place of `note`.
  std::function<void(std::string_view line, const std::vector<std::string>& keys)> advice;

  /// A note that the user can act on, with these keys of world.toml, such as "terrain.spacing" or "species.0.up".
  void advise(std::string_view line, const std::vector<std::string>& keys) const {
    advice ? advice(line, keys) : note(line);
  }
  void assume(const std::string& what, const std::vector<std::string>& keys) const { advise("Assumed: " + what, keys); }
};

}  // namespace farfield
