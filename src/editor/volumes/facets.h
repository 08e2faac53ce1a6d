#pragma once

#include <map>

#include "world/edits/volume.h"

/// Convex polygons in space: cutting them, and making a tile's mesh of them.
namespace farfield::editor {

struct FacetCorner {
  dvec3 at{0}, normal{0};
};
/// Counter-clockwise from the air.
using Facet = std::vector<FacetCorner>;

/// What lies behind all of its planes. Each is a unit normal, and the distance from the origin along that.
struct Convex {
  std::vector<glm::dvec4> planes;
  /// A sphere around it.
  dvec3 centre{0};
  double radius = 0;
};

/// Towards the air, and of unit length unless it has no area.
dvec3 normalOfFacet(const Facet& facet);

/// Appends the parts of a facet that lie outside.
void appendOutside(const Facet& facet, const Convex& convex, std::vector<Facet>& parts);

/// The triangles of the facets, as far as they lie in one tile.
class FacetMesh {
 public:
  /// The grid must outlive it.
  FacetMesh(const world::EditGrid& grid, world::TileKey key) : grid_(grid), region_(grid.regionOf(key)) {}

  void add(Facet facet, uint8_t lining);
  /// Later facets share no vertex with those so far.
  void part() { numbers_.clear(); }

  world::VolumeParts parts;

 private:
  uint32_t numberOf(const FacetCorner& corner, uint8_t lining);

  const world::EditGrid& grid_;
  Region region_;
  std::map<std::array<int, 7>, uint32_t> numbers_;
};

}  // namespace farfield::editor
