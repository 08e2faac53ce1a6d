#include "cli/shell/terminal.h"

#include <chrono>
#include <iostream>
#include <memory>
#include <mutex>
#include <utility>

#include <indicators/progress_bar.hpp>

namespace farfield::cli {
namespace {

class Terminal {
 public:
  void step(std::string_view task, double done) {
    using namespace std::chrono_literals;
    const std::scoped_lock lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (done >= 1) return erase();
    if (now - lastShown_ < (interactive_ ? 100ms : 3s)) return;
    lastShown_ = now;
    if (!interactive_) {
      std::cerr << task << ": " << int(100 * done) << "%\n";
      return;
    }
    bar_.set_option(indicators::option::PostfixText{std::string(task)});
    bar_.set_progress(size_t(100 * done));
    barShown_ = true;
  }

  void note(std::string_view line) {
    const std::scoped_lock lock(mutex_);
    erase();
    std::cerr << line << '\n';
  }

 private:
  void erase() {
    if (std::exchange(barShown_, false)) std::cerr << "\r\033[K";
  }

  std::mutex mutex_;
  bool interactive_ = termcolor::_internal::is_atty(std::cerr);
  bool barShown_ = false;
  std::chrono::steady_clock::time_point lastShown_ = std::chrono::steady_clock::now();
  indicators::ProgressBar bar_{indicators::option::BarWidth{30}, indicators::option::ShowPercentage{true},
                               indicators::option::Stream{std::cerr}};
};

}  // namespace

Progress terminalProgress() {
  const auto terminal = std::make_shared<Terminal>();
  return {.step = [terminal](std::string_view task, double done) { terminal->step(task, done); },
          .note = [terminal](std::string_view line) { terminal->note(line); }};
}

}  // namespace farfield::cli
