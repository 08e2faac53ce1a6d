#pragma once

#include "terrain/mesh/horizon.h"
#include "terrain/mesh/survey.h"

namespace farfield::terrain {

/// Collects the patches that can be seen. In any one direction, nodes must be offered nearest first.
class Selection {
 public:
  /// From under the ground or beside the world, with `seesBacks`, no hill can be trusted to hide another.
  Selection(const View& view, bool seesBacks, std::vector<wgsl::TerrainPatch>& patches)
      : sight_(view), horizon_(view.curvature), seesBacks_(seesBacks), patches_(patches) {}

  [[nodiscard]] bool mayShow(const Bounds& bounds) const {
    return sight_.sees(bounds) && (seesBacks_ || !horizon_.hides(bounds));
  }

  void add(const Bounds& bounds, const wgsl::TerrainPatch& patch) {
    horizon_.raise(bounds);
    patches_.push_back(patch);
  }

 private:
  Sight sight_;
  Horizon horizon_;
  bool seesBacks_;
  std::vector<wgsl::TerrainPatch>& patches_;
};

}  // namespace farfield::terrain
