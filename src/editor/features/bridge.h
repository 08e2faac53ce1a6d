#pragma once

#include "editor/features/curve.h"
#include "editor/land.h"
#include "world/edits/solid.h"

/// Where a road leaves the ground to cross water, or a valley.
namespace farfield::editor {

/// How far beside a bridge the ground and the water decide where it ends.
constexpr double kBridgeLookout = 30;
/// The mean gradients of a hump's ramps: where there is room, and beside a junction or an end.
constexpr double kHumpGradient = 0.06, kSteepestHump = 0.14;

/// For each step of a road: the level of the water under it, or minus infinity.
std::vector<double> waterAlong(const Curve& curve, Land& land);

/// Humps the road over each stretch that has a level under it, by more the wider that is, and by `least` or more. Steps
/// that have a pin stay where they are.
void humpOver(const Curve& curve, std::span<const double> levels, double least,
              std::span<const std::optional<double>> pins, std::vector<double>& heights);

/// A road as it has been graded.
struct Course {
  const Curve& curve;
  std::span<const double> heights, water;
  /// It has no points.
  const world::Shape& road;
  /// It also spans dry ground that lies well under it.
  bool viaduct = false;
  /// For each step: the height of the road that passes under it, or minus infinity.
  std::span<const double> roadsBelow;
};

/// The first and the last step of a bridge.
struct Crossing {
  size_t first, last;
};

/// In their order. Each reaches to where the road's bank keeps out of the water.
std::vector<Crossing> crossingsOf(const Course& course, Land& land);

void appendBays(const Course& course, Crossing crossing, Land& land, world::SolidList& solids);

}  // namespace farfield::editor
