#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "core/math.h"

namespace farfield::builder {

/// The connected sets among some samples of a grid, kept as runs, so that memory grows only with their outlines.
/// Samples connect by their sides. `Facts` sums up a set, and has `void absorb(const Facts&)`.
template <class Facts>
class Stretches {
 public:
  struct Run {
    int first = 0, end = 0;
    size_t set = 0;
  };

  explicit Stretches(int rows) : rows_(size_t(rows)) {}

  /// In the order of reading.
  void add(ivec2 sample, const Facts& facts) {
    std::vector<Run>& runs = rows_[size_t(sample.y)];
    if (runs.empty() || runs.back().end != sample.x) {
      runs.push_back({sample.x, sample.x, facts_.size()});
      parents_.push_back(facts_.size());
      facts_.emplace_back();
    }
    ++runs.back().end;
    facts_.back().absorb(facts);
  }

  /// Joins the runs, once all samples have been added.
  void connect() {
    for (int y = 1; y < int(rows_.size()); ++y) {
      for (const Run& run : rows_[size_t(y)]) {
        for (const Run& above : runsBetween(run.first, run.end, y - 1)) join(rootOf(above.set), rootOf(run.set));
      }
    }
    for (std::vector<Run>& row : rows_) {
      for (Run& run : row) run.set = rootOf(run.set);
    }
  }

  /// By `Run::set`. Those that no run refers to are empty.
  [[nodiscard]] std::vector<Facts>& sets() { return facts_; }
  [[nodiscard]] const std::vector<Facts>& sets() const { return facts_; }

  /// Those of a row that reach into these columns. A row outside the grid is its nearest.
  [[nodiscard]] std::span<const Run> runsBetween(int first, int end, int y) const {
    const std::vector<Run>& runs = rows_[size_t(std::clamp(y, 0, int(rows_.size()) - 1))];
    return {std::ranges::upper_bound(runs, first, {}, &Run::end), std::ranges::lower_bound(runs, end, {}, &Run::first)};
  }

 private:
  size_t rootOf(size_t set) {
    while (parents_[set] != set) set = parents_[set] = parents_[parents_[set]];
    return set;
  }

  void join(size_t kept, size_t other) {
    if (kept == other) return;
    parents_[other] = kept;
    facts_[kept].absorb(std::exchange(facts_[other], {}));
  }

  std::vector<std::vector<Run>> rows_;
  std::vector<size_t> parents_;
  std::vector<Facts> facts_;
};

}  // namespace farfield::builder
