#pragma once

#include "gpu/scope.h"
#include "terrain/sight.h"

namespace farfield::terrain {

/// Where the ground in view is not the solid height field that its mesh takes it for.
struct Hollows {
  /// There may be any. This sets the flag CAVES.
  bool possible = false;
  /// It has what openings.wgsl needs, and becomes part of Ground::scope.
  gpu::Scope scope;
  /// A line of sight may pass under the ground in these, and through it in the second. Their heights play no part.
  std::vector<Bounds> under, open;
  /// The eye is in one.
  bool holdEye = false;
};

}  // namespace farfield::terrain
