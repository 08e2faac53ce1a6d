#pragma once

#include <functional>
#include <unordered_map>

#include "world/edits/edit_grid.h"

namespace farfield::editor {

/// Values on a grid without bounds, which are worked out a chunk at a time as they are needed.
class Lattice {
 public:
  /// Gives the values of a box, row by row.
  using Fill = std::function<std::vector<double>(const world::Box&)>;

  /// A chunk is `2^chunkShift` nodes wide.
  Lattice(double spacing, int chunkShift, Fill fill)
      : spacing_(spacing), chunkShift_(chunkShift), fill_(std::move(fill)) {}

  double at(ivec2 node);
  /// The cubic B-spline over the nodes, which smooths them; and its gradient.
  double smoothAt(dvec2 position);
  dvec2 gradientAt(dvec2 position);

 private:
  /// Gives the position's fraction of its cell.
  dvec2 moveTo(dvec2 position);

  double spacing_;
  int chunkShift_;
  Fill fill_;
  std::unordered_map<uint64_t, std::vector<double>> chunks_;
  struct Recent {
    ivec2 chunk{0};
    const double* values = nullptr;
  };
  /// A spline's nodes lie in at most 2 x 2 chunks.
  std::array<Recent, 4> recent_;
  ivec2 cell_{INT32_MIN};
  glm::dmat4 around_{0};
};

}  // namespace farfield::editor
