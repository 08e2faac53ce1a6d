#pragma once

#include <unordered_map>

#include "editor/volumes/tunnel.h"

/// What an edit does to volumes, in the few forms that the mesher knows.
namespace farfield::editor {

/// Acts on the rock within a radius of a line.
struct Carving {
  enum class Kind { Dig, Fill, Soften, Coat };
  struct Manner {
    Kind kind = Kind::Dig;
    /// In metres: `bumps` is how far its walls wander, and `floor` how far under the line it is cut off.
    float radius = 0, bumps = 0, floor = 1e6f;
    float strength = 1;
    /// It has the profile of a tunnel's bank, and is not round.
    bool banked = false;
    /// How far, in metres, vertices may move off its walls to merge.
    float tolerance = 0.015f;
    /// As WallVertex::lining: of its walls, and of what faces up.
    uint8_t lining = 0, upperLining = 0;

    bool operator==(const Manner&) const = default;
  };

  Manner manner;
  /// At least two points, with no long way between any.
  std::vector<dvec3> path;
  /// The box around those.
  dvec3 low{0}, high{0};
  /// For softening: the field that it finds at the nodes of its lattice, as far as that has been asked for.
  mutable std::unordered_map<uint64_t, float> found;

  [[nodiscard]] double reach() const {
    return manner.banked ? std::numbers::sqrt2 * manner.radius + manner.floor : manner.radius + manner.bumps;
  }
  /// Of the segment that ends at this point, or of all.
  [[nodiscard]] Region regionOf(size_t point, double margin) const;
  [[nodiscard]] Region region(double margin) const { return {xz(low) - reach() - margin, xz(high) + reach() + margin}; }
};

struct Work {
  std::vector<Carving> carvings;
  std::vector<world::Lamp> lamps;
  /// A hole: the line that it lies within `holeRadius` of, or without that its outline.
  std::vector<dvec2> hole;
  double holeRadius = 0;
  /// It is swept, unless it has carvings.
  std::shared_ptr<const Tunnel> tunnel;
  /// Holds all of those.
  Region region;

  [[nodiscard]] bool isInHole(dvec2 position) const;
};

constexpr vec3 kWarmWhite(1, 0.72f, 0.45f);
/// As a site holds it.
world::Lamp lampAt(dvec3 position, vec3 intensity, double reach);

/// A tunnel that is marched, so that other carvings can act on it: a bank, and the bore through that.
std::vector<Carving> carvingsOf(const Tunnel& tunnel);

/// About how many square metres of walls or of holes it makes.
double areaOfWork(const Edit& edit);
/// Refuses what is too large to mesh. Its fields must be sound.
Status checkWork(const Edit& edit);
/// Without `land`, a tunnel lies at a height of zero.
Work workOf(const world::Manifest& manifest, const Edit& edit, Land* land);

}  // namespace farfield::editor
