#pragma once

#include <functional>

#include "editor/land.h"
#include "editor/strokes/footprint.h"

namespace farfield::editor {

/// What a stroke does where its weight is one: it applies the fades in full, and adds an amount to some channels.
struct Effect {
  std::vector<Channel> fades;
  /// With the factor on the amount that each gets.
  std::vector<std::pair<Channel, float>> adds;
  /// Of a position, and of its share of the path. One if null.
  std::function<double(dvec2, float)> amount;
  /// Multiplies the weights.
  float strength = 1;
};

/// `land` is the ground before the stroke, and must outlive the effect.
Effect effectOf(const world::Manifest& manifest, const Edit& stroke, const Footprint& footprint, Land& land);

}  // namespace farfield::editor
