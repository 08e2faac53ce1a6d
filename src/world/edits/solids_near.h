#pragma once

#include <functional>

#include "world/manifest.h"
#include "world/surface.h"
#include "world/tree.h"

/// Finding solids, and the ground that props and houses take.
namespace farfield::world {

/// Calls `visit(code, solids)` for each tile that has solids and is `wanted`. That is asked from the top down, with a
/// region that holds all solids of a tile and the radius of the largest. False if a tile was not at hand.
bool forEachSolidList(const EditGrid& grid, EditSource& edits, const std::function<bool(const Region&, float)>& wanted,
                      const std::function<void(uint64_t, const std::shared_ptr<const SolidList>&)>& visit);

/// The upright box around a house, or a part of a prop.
struct Clearing {
  dvec2 middle{0};
  /// Its half lengths along this unit direction, and to the right of it.
  vec2 along{1, 0}, half{0};
  double bottom = 0, top = 0;

  static Clearing of(dvec3 position, const Prop& prop, const Extent& part);
  /// Nothing for a solid that lets plants grow through it.
  static std::optional<Clearing> of(const Manifest& manifest, const Solid& solid, Extent PropModel::* part);
  /// The distance from its outline; zero within.
  [[nodiscard]] float outside(dvec2 position) const;
};

/// In metres: no tree that stands farther from a solid gives way to it.
constexpr float kWidestClearance = 12;

/// Removes the trees from `first` on, which stand in the region, whose crowns would grow through a solid. False while a
/// tile is not at hand.
bool clearAroundSolids(const Manifest& manifest, Surface& surface, const Region& region, size_t first,
                       std::vector<Tree>& trees);

}  // namespace farfield::world
