#pragma once

#include <functional>
#include <vector>

#include "core/math.h"
#include "farfield/edits.h"

/// The demo's running water, and the land that is shaped for it. Positions are (x, z) in metres.
namespace farfield::builder {

/// A side valley that drops over a cliff, and winds through meadows and across the road to the lake.
struct Glen {
  static constexpr float kHeadX = 1840, kCliffX = 1608, kRoadX = 1150, kMouthX = 870;

  /// The middle of its river at this x.
  static vec2 riverAt(float x);
  /// What becomes of ground of this height.
  static float carved(vec2 position, float height);
  /// One in its meadows, and minus one in their clumps of trees.
  static float clearingAt(vec2 position);
};

/// A hollow under the summits.
struct Tarn {
  static constexpr vec2 kCentre{-900, -4200};
  static constexpr float kLevel = 1985, kRadius = 150;

  static float carved(vec2 position, float height);
};

/// The lakes and rivers of land that has both of those, and the boulders in them.
std::vector<farfield::edits::Edit> demoWaters(const std::function<float(vec2)>& heightAt);

}  // namespace farfield::builder
