#pragma once

#include <set>

#include "editor/features/drafts.h"
#include "editor/land.h"
#include "editor/list/fields.h"
#include "editor/volumes/volumes.h"

namespace farfield::editor {

/// Keeps the features in the tiles true to their definitions and to the ground. What it leaves there depends on those
/// alone, and not on the order in which they changed.
class Layout {
 public:
  /// Gives the definition of the feature of an order, or null if there is none to show.
  using Shown = std::function<const Edit*(uint32_t order)>;

  Layout(const world::Manifest& manifest, world::TileSource& tiles, TileStore& store, Ancestors& ancestors, Shown shown)
      : manifest_(manifest),
        tiles_(tiles),
        store_(store),
        drafts_(store, ancestors),
        shown_(std::move(shown)),
        volumes_(manifest, tiles, store, ancestors, shown_) {}

  /// The feature has a new definition, or none. `before` is the one that the tiles hold, if any.
  void redefine(uint32_t order, const Edit* before);
  /// The strokes have changed the ground.
  void reshape(const Region& region) { markUnder(region, {}); }
  /// The tiles already hold this feature.
  void adopt(uint32_t order, const Edit& feature);
  /// Gives a note for each redefined feature that has come out otherwise than it asked. `report`, if any, is told
  /// the share of the work that is done.
  std::vector<std::string> update(const std::function<void(double)>& report = {});

 private:
  /// Marks the features from `first` on whose heights depend on the region.
  void markUnder(const Region& region, Turn first);
  void forEachTile(TileKey key, const Region& region, const std::function<void(TileKey, const EditTile&)>& visit);
  Pieces wholeOf(Turn turn, const Edit& feature);
  void cut(TileKey key, const Pieces& pieces, std::map<uint64_t, Pieces>& cuts) const;
  void lay(Turn turn, const std::optional<Region>& earlier);
  /// Lays all the buildings that are due, a tile at a time, so that only a few tiles are ever split into cells.
  void layTown();

  const world::Manifest& manifest_;
  world::TileSource& tiles_;
  TileStore& store_;
  Drafts drafts_;
  Shown shown_;
  Volumes volumes_;
  /// With the region that may hold the pieces of an earlier definition.
  std::map<Turn, std::optional<Region>> due_;
  /// For each flood that there has been: at least the ground that it depends on.
  std::map<uint32_t, Region> floods_;
  /// The features that have ever been rivers with no level.
  std::set<uint32_t> freeRivers_;
  std::set<uint32_t> redefined_;
  std::vector<std::string> notes_;
};

}  // namespace farfield::editor
