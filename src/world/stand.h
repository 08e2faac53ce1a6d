#pragma once

#include "world/habitat.h"
#include "world/surface.h"

namespace farfield::world {

/// Rules see the ground at about the size of a crown. Finer bumps would not stop a tree, and would cost far more tiles.
constexpr double kRuleResolution = 12;

/// Edits are seen exactly, but their slopes over this many metres.
constexpr double kEditedSlopeStep = 1;

/// The species of one spacing. They share a jittered grid, centred on the world, with at most one tree in a cell.
struct Stand {
  double spacing = 1;
  ivec2 cells{0};
  uint32_t seed = 0;
  /// Its species come from lists, so that only edits put trees in it.
  bool onlySown = false;
  /// Indices into Manifest::species, and the habitat of each.
  std::vector<uint32_t> species;
  std::vector<Habitat> habitats;
  /// The same where Climate::dryMask keeps the water out, and so reaching below its level.
  std::vector<Habitat> dryHabitats;

  /// The north-west corner of a cell.
  [[nodiscard]] dvec2 cornerOf(ivec2 cell) const { return (dvec2(cell) - 0.5 * dvec2(cells)) * spacing; }
  /// Clamped to between zero and `cells`.
  [[nodiscard]] ivec2 cellAt(dvec2 position) const {
    return glm::clamp(glm::floor(position / spacing + 0.5 * dvec2(cells)), dvec2(0), dvec2(cells));
  }
};

/// The stands of the species that are placed by rule, and then of those that are listed.
std::vector<Stand> standsOf(const Manifest& manifest);

/// Appends the trees of the cells from `first` up to but not including `last`, row by row. False while a tile is not
/// at hand. With a `resolution` above zero, heights and the edges of masks are only that exact, in metres.
bool placeTrees(const Manifest& manifest, const Stand& stand, Surface& surface, ivec2 first, ivec2 last,
                double resolution, std::vector<Tree>& trees);

/// Stands a tree on the ground.
void root(Tree& tree, const Species& species, const GroundPoint& ground);

}  // namespace farfield::world
