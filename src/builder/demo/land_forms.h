#pragma once

#include <string_view>

#include "builder/demo/erosion.h"

namespace farfield::builder {

/// The rock that rivers carve a kind of land from. Positions are metres from its centre, and heights are above
/// `altitude`.
struct LandForm {
  std::function<Bedrock(vec2)> bedrockAt;
  /// Added to the eroded heights: negative for the beds of seas and lakes.
  std::function<float(vec2)> bedAt;
  float altitude = 0;
  /// Whether water stands at `altitude`.
  bool flooded = false;
  /// See world::Detail.
  float detail = 0;
};

/// `name` is "island", "valley", "hills" or "plain". The forms are made for widths from 8 km up.
LandForm landForm(std::string_view name, float width, uint32_t seed);

}  // namespace farfield::builder
