#pragma once

#include <functional>

#include "world/manifest.h"
#include "world/raycast.h"
#include "world/tree.h"

/// Finding volumes, and what they make of the ground. An answer is nothing, or false, while a tile is not at hand.
namespace farfield::world {

using VolumePointer = std::shared_ptr<const Volume>;

/// Appends the exact volumes that may come within `margin` of the line between two points. `edits` may be null.
bool gatherVolumes(const EditGrid& grid, EditSource* edits, dvec3 from, dvec3 to, double margin,
                   std::vector<VolumePointer>& volumes);
/// The same for those of a level whose tiles touch a region.
bool gatherVolumes(const EditGrid& grid, EditSource* edits, int level, const Region& region,
                   std::vector<VolumePointer>& volumes);

struct WallHit {
  RayHit ray;
  /// The ray came through the air, and not through rock.
  bool fromAir = false;
  /// Of the triangle's first corner.
  uint8_t lining = 0;
};
/// `direction` is of unit length.
WallHit raycast(std::span<const VolumePointer> volumes, dvec3 origin, dvec3 direction, double reach);

/// The cells that the height field lacks in a region.
class Openings {
 public:
  static std::optional<Openings> in(Surface& surface, const Region& region);

  [[nodiscard]] bool empty() const { return openings_.empty(); }
  [[nodiscard]] bool cuts(dvec2 position) const { return any({position, position}, &Opening::cut); }
  [[nodiscard]] bool any(const Region& region, CellRows Opening::* rows) const;
  /// Calls `visit` for rectangles that together are what is left of a region.
  void forEachWholePart(const Region& region, const std::function<void(const Region&)>& visit) const;

 private:
  explicit Openings(const EditGrid& grid) : grid_(grid) {}
  [[nodiscard]] Box cellsOf(const Region& region) const;

  EditGrid grid_;
  std::vector<VolumePointer> volumes_;
  std::vector<const Opening*> openings_;
};

/// As Surface::at, but on top of any rock that was filled in, and on the floor under an opening.
std::optional<GroundPoint> topmostAt(Surface& surface, dvec2 position);

/// Whether a point lies in air that has been dug out from under the height field, or in a plain hole.
std::optional<bool> isInCave(Surface& surface, dvec3 point);
/// The same, or else in the air under rock that was filled in.
std::optional<bool> isSheltered(Surface& surface, dvec3 point);

/// Removes the trees from `first` on, which stand in the region, that would hang over an opening or grow into rock.
bool clearAroundOpenings(const Manifest& manifest, Surface& surface, const Region& region, size_t first,
                         std::vector<Tree>& trees);

}  // namespace farfield::world
