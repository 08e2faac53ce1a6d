#pragma once

#include "editor/land.h"
#include "editor/list/fields.h"

namespace farfield::editor {

/// A road tunnel: a round bore with a level floor, at an even grade. Where the hill does not cover it, a bank does,
/// which has a flat top and sides at 45 degrees.
struct Tunnel {
  /// In metres: the least that a bank leaves over the bore.
  static constexpr double kCover = 1.3;

  struct Station {
    /// The middle of the bore.
    dvec3 at{0};
    double along = 0;
    /// Level, and of unit length.
    dvec3 right{0};

    /// `across` is metres to the right, and up.
    [[nodiscard]] dvec3 pointAt(dvec2 across) const { return at + right * across.x + dvec3(0, across.y, 0); }
    [[nodiscard]] dvec3 forward() const { return {right.z, 0, -right.x}; }
  };

  /// A few metres apart, from one mouth to the other.
  std::vector<Station> stations;
  /// The floor lies so far under the middle.
  double radius = 0, floor = 0;
  /// As WallVertex::lining.
  uint8_t rock = 0, paving = 0;

  [[nodiscard]] double length() const { return stations.back().along; }
  [[nodiscard]] double outerRadius() const { return radius + kCover; }
  /// How far to each side a bank comes down to the level of the floor, and the farthest that it goes on from there.
  [[nodiscard]] double bankFoot() const { return std::numbers::sqrt2 * outerRadius() + floor; }
  [[nodiscard]] double widestBank() const { return bankFoot() + radius; }
  /// Holds all that belongs to the part from one station to another.
  [[nodiscard]] Region regionOf(size_t from, size_t to) const;
};

/// Its mouths lie on the roads that end there, or else on the ground. Without `land`, it lies at a height of zero.
Tunnel tunnelOf(const world::Manifest& manifest, const edits::Road& road, Land* land);

}  // namespace farfield::editor
