#pragma once

#include <climits>

#include "editor/ancestors.h"
#include "world/edits/shape_effects.h"

namespace farfield::editor {

/// Features are laid by their stages, and then by their orders.
using Turn = std::pair<world::Shape::Stage, uint32_t>;

inline Turn turnOfShape(const world::Shape& shape) { return {shape.stage(), shape.order}; }
inline Turn turnOfTree(const world::PlantedTree& tree) { return {world::Shape::Stage::Roads, tree.order}; }
Turn turnOfSolid(const world::Solid& solid);

TileKey tileNearest(const world::EditGrid& grid, int level, dvec2 at);

/// What one feature puts in a tile.
struct Pieces {
  std::vector<world::Shape> shapes;
  std::vector<world::PlantedTree> trees;
  world::SolidList solids;
};

/// Copies of the features in tiles, which many turns can change in place. The store's own tiles never change, so each
/// turn would otherwise copy all that its tiles hold, and a town would take the square of its size.
class Drafts {
 public:
  Drafts(TileStore& store, Ancestors& ancestors) : store_(store), ancestors_(ancestors) {}

  /// Gives the region in which the ground, paint or plants of an exact tile differ for it, if there is one.
  std::optional<Region> replaceShapes(TileKey key, Turn turn, const Pieces& pieces);
  void replaceSolids(TileKey key, Turn turn, const world::SolidList& solids);
  /// As world::nearestRoad, but right only within a few metres of a road. It lasts until the next call of any kind.
  world::RoadPoint roadAt(dvec2 position, uint32_t before);

  /// Has the store's tile replaced by an equal one, which frees the cells that it has been split into.
  void renew(TileKey key) { draftOf(key).changed = true; }
  /// Puts the drafts of the levels up to this one in the store.
  void flush(int coarsest = INT_MAX);

 private:
  struct Draft {
    std::vector<world::Shape> shapes;
    /// Of each of those.
    std::vector<Region> regions;
    std::vector<world::PlantedTree> trees;
    bool changed = false;
  };
  Draft& draftOf(TileKey key);

  TileStore& store_;
  Ancestors& ancestors_;
  /// By the tiles' codes, so that the finest come last.
  std::map<uint64_t, Draft> features_;
  std::map<uint64_t, world::SolidList> solids_;
  /// The roads of one tile that reach into a small region.
  struct NearRoads {
    TileKey key;
    Region region;
    std::vector<world::Shape> shapes;
  };
  std::optional<NearRoads> near_;
};

}  // namespace farfield::editor
