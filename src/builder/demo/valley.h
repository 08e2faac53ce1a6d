#pragma once

#include "core/image.h"

namespace farfield::builder {

/// The demo's land: a lake that runs north into high mountains, with a road along its eastern shore. Positions are
/// (x, z) in metres.
class Valley {
 public:
  static constexpr float kWidth = 16'384, kSpacing = 16, kLakeLevel = 1000;
  /// Where on the road a visitor starts, on a shoulder above the lake.
  static constexpr float kStartZ = 3600;
  static constexpr float kRoadNorth = 300, kRoadSouth = 6500;

  /// Takes a few seconds.
  Valley();

  [[nodiscard]] float heightAt(vec2 position) const;

  /// The middle of the lake, and of the road, at this z.
  static float axisX(float z);
  static float roadX(float z);
  /// One on the road, in the glen and in the meadow below the start, and minus one in the wood above it.
  static float clearingAt(vec2 position);

 private:
  [[nodiscard]] float erodedAt(vec2 position) const;
  [[nodiscard]] float gradedAt(vec2 position) const;
  [[nodiscard]] float roadHeight(float z) const;

  Raster<float> eroded_;
};

}  // namespace farfield::builder
