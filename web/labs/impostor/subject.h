#pragma once

#include "impostor/bake/baker.h"

namespace farfield::labs {

/// The model that this instance bakes, and what has been made of it.
struct Subject {
  world::Model model;
  std::optional<impostor::GpuModel> onGpu;
  std::optional<impostor::Baked> baked;
  /// Counts bakes, so that a picture of an earlier one can be told apart.
  int bakes = 0;
};

Subject& subject();

}  // namespace farfield::labs
