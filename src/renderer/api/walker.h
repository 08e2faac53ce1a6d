#pragma once

#include "renderer/api/footing.h"

namespace farfield::renderer {

/// A body on foot. It goes round trunks and walls, stands on solids, climbs no slope steeper than 45 degrees, slides
/// down those of more than 50, and jumps and falls under gravity. It wades, and swims where it cannot stand.
class Walker {
 public:
  /// Where the feet are after `seconds`, in which the walker tries to cover `stride` along the ground. `up` jumps, or
  /// below zero dives. Nothing while the ground or the trees there are not known.
  std::optional<dvec3> step(Footing& footing, dvec3 feet, dvec2 stride, double up, double seconds);

  /// Makes for the floor from any height in about a second, as after a flight.
  void land() { gait_ = Gait::Landing; }
  /// The feet will move without a stride.
  [[nodiscard]] bool moving() const { return gait_ != Gait::Standing || carried_; }

 private:
  enum class Gait { Standing, Sliding, Airborne, Landing };

  /// One step of the integration, which is short both in time and on the ground.
  std::optional<dvec3> advance(Footing& footing, std::span<const PlacedTree> trees, dvec3 feet, dvec2 stride,
                               double seconds);
  /// Gives what the water makes of a stride, and sinks or floats the body.
  dvec2 swim(const std::optional<Water>& water, dvec3 feet, dvec2 stride, double up, double seconds);
  dvec2 slide(dvec2 slope, double seconds);
  /// The height of the feet after they have come over `floor` by a move of `distance`.
  double follow(double height, double floor, double distance, double seconds);

  /// A swimmer's eyes are just above the water.
  static constexpr double kFloatingDraught = 1.4;

  Gait gait_ = Gait::Standing;
  /// How far under the surface the water lets the feet sink.
  double draught_ = kFloatingDraught;
  /// The water moves it, up or along.
  bool carried_ = false;
  /// Metres a second: upwards while airborne, down the slope while sliding.
  double speed_ = 0;
};

}  // namespace farfield::renderer
