#pragma once

#include <algorithm>

#include "terrain/hollows.h"
#include "terrain/mesh/horizon.h"
#include "terrain/mesh/survey.h"

namespace farfield::terrain {

/// Collects the patches that can be seen. In any one direction, nodes must be offered nearest first.
class Selection {
 public:
  /// From under the ground or beside the world, with `seesBacks`, no hill can be trusted to hide another.
  Selection(const View& view, bool seesBacks, const Hollows& hollows, std::vector<wgsl::TerrainPatch>& patches)
      : sight_(view), horizon_(view.curvature), seesBacks_(seesBacks), hollows_(hollows), patches_(patches) {}

  [[nodiscard]] bool mayShow(const Bounds& bounds) const {
    return sight_.sees(bounds) && (seesBacks_ || !horizon_.hides(bounds));
  }

  void add(const Bounds& bounds, wgsl::TerrainPatch patch) {
    const auto touches = [&](const Bounds& other) {
      return bounds.low.x <= other.high.x && other.low.x <= bounds.high.x && bounds.low.z <= other.high.z &&
             other.low.z <= bounds.high.z;
    };
    if (std::ranges::any_of(hollows_.open, touches)) {
      patch.stitches |= wgsl::kPatchOpen | wgsl::kPatchHollow;
    } else if (std::ranges::any_of(hollows_.under, touches)) {
      patch.stitches |= wgsl::kPatchHollow;
    } else {
      horizon_.raise(bounds);
    }
    patches_.push_back(patch);
  }

 private:
  Sight sight_;
  Horizon horizon_;
  bool seesBacks_;
  const Hollows& hollows_;
  std::vector<wgsl::TerrainPatch>& patches_;
};

}  // namespace farfield::terrain
