#pragma once

#include "builder/water/cell_grid.h"

namespace farfield::builder {

/// Where each cell's water goes, to reach the sea or the world's edge. From a pit it climbs over the lowest sill
/// (Metz, Mitasova and Harmon, 2011).
class Drainage {
 public:
  explicit Drainage(const CellGrid& grid);

  /// Nothing where the water leaves the land.
  [[nodiscard]] std::optional<ivec2> next(ivec2 at) const {
    return ways_[at] < CellGrid::kAround.size() ? std::optional(at - CellGrid::kAround[ways_[at]]) : std::nullopt;
  }
  /// The land and the coast. Each comes after the one that it drains into.
  [[nodiscard]] const std::vector<ivec2>& upstream() const { return order_; }
  /// The water that comes here sinks away.
  void end(ivec2 at) { ways_[at] = kNowhere; }

 private:
  static constexpr uint8_t kNowhere = 8, kUnreached = 9;

  PerCell<uint8_t> ways_;
  std::vector<ivec2> order_;
};

}  // namespace farfield::builder
