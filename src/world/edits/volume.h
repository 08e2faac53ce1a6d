#pragma once

#include <array>
#include <memory>
#include <mutex>

#include "world/edits/edit_grid.h"
#include "world/edits/edits.layout.h"

/// Where the ground is more than a height field. Its shape is a mesh, which an editor has made.
namespace farfield::world {

class Collider;

/// A cell of EditGrid::volumeLevel is so many units wide, and as many high.
constexpr int kUnitsPerCell = 64;
/// The metres of a unit along each axis.
inline dvec3 unitOfVolumes(const EditGrid& grid) {
  const dvec2 cell = grid.cellSize(grid.volumeLevel);
  return dvec3(cell.x, std::max(cell.x, cell.y), cell.y) / double(kUnitsPerCell);
}
/// In metres: how far a vertex of a level may have moved off the finer surface.
inline double toleranceOfVolumes(const EditGrid& grid, int level) { return grid.cellWidth(level) / 4; }

struct WallVertex {
  /// In units, from the tile's corner at a height of zero.
  ivec3 at{0};
  /// Towards the air, 127 long.
  glm::i8vec3 normal{0};
  /// An index into Manifest::layers, or kRuledLining or kGroundLining.
  uint8_t lining = 0;

  bool operator==(const WallVertex&) const = default;
};

/// A bit for each cell of a tile, with west in the lowest.
using CellRows = std::array<uint32_t, kEditTileCells>;

/// What a volume does to the height field in one tile of EditGrid::volumeLevel.
struct Opening {
  ivec2 tile{0};
  /// The cells that the height field lacks, and those that have rock over them.
  CellRows cut{}, overhung{};
  /// Where daylight comes in: its middle, in units as for a vertex; and its normal times its area, in square metres.
  ivec3 middle{0};
  vec3 area{0};

  bool operator==(const Opening&) const = default;
};

/// In metres: no tree that stands farther from an opening gives way to it.
constexpr double kWidestRoots = 4;

/// A point light.
struct Lamp {
  dvec3 position{0};
  /// Linear. One is as bright a metre away as the noon sun.
  vec3 intensity{0};
  float reach = 0;

  bool operator==(const Lamp&) const = default;
};
constexpr float kFarthestLamp = 200;

/// All that lies in one tile, at any height. Tiles of EditGrid::volumeLevel hold it exactly, and those above them up to
/// EditGrid::featureLevel with fewer triangles. All levels have the same vertices on a tile's border, so any two tiles
/// meet.
struct VolumeParts {
  std::vector<WallVertex> vertices;
  /// Counter-clockwise from the air.
  std::vector<uint32_t> triangles;
  /// Pairs of vertices: the edges along which the mesh ends on the height field.
  std::vector<uint32_t> rim;
  std::vector<Opening> openings;
  std::vector<Lamp> lamps;
  /// Of road tunnels: the first so many vertices are inside them, even where that is over the height field.
  uint32_t indoors = 0;

  bool operator==(const VolumeParts&) const = default;
  [[nodiscard]] bool empty() const { return triangles.empty() && openings.empty() && lamps.empty(); }
};

class Volume : public VolumeParts {
 public:
  Volume(const EditGrid& grid, TileKey key, VolumeParts parts);

  TileKey key;
  /// What its vertices count from, and the metres of their units.
  dvec3 origin, unit;
  /// The box around them.
  dvec3 low, high;

  [[nodiscard]] vec3 offsetOf(uint32_t vertex) const { return dvec3(vertices[vertex].at) * unit + origin - low; }
  /// About `low`: its triangles, and after those a low fence along its rim, so that no ray slips past that.
  [[nodiscard]] const Collider& collider() const;

 private:
  /// Threads share a tile.
  mutable std::once_flag colliding_;
  mutable std::shared_ptr<const Collider> collider_;
};

}  // namespace farfield::world
