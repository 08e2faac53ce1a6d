#pragma once

#include <array>

#include "world/edits/sheet.h"
#include "world/edits/solid.h"
#include "world/edits/volume.h"

namespace farfield::world {

/// What a tile and all that lie under it do, for those who have only the tile above it.
struct EditSummary {
  /// Zero where there is no tile.
  EditKinds kinds = 0;
  /// In metres: the most that they raise and lower the ground, and how far a mesh of the level above misses that.
  float rise = 0, fall = 0, error = 0;
  /// The radius of their largest solid.
  float bulk = 0;

  bool operator==(const EditSummary&) const = default;
};

/// A stroke is stored once, in the level that suits its size. The ground is the source's, changed by the `own` sheet of
/// each tile over a place from the top level down, and then by the features.
struct EditTile {
  Sheet own;
  /// All finer levels together, filtered down to this one, for those who stop here.
  Sheet finer;
  EditSummary summary;
  std::array<EditSummary, 4> quarters;
  /// Null if it has none. Only tiles of EditGrid::featureLevel and above do.
  std::shared_ptr<const Features> features;
  /// Null if it has none. Only tiles of EditGrid::featureLevel do.
  std::shared_ptr<const SolidList> solids;
  /// Null if it has none.
  std::shared_ptr<const Volume> volume;
  /// The road tunnels that are swept, and in no `volume`. They are exact, and only in tiles of EditGrid::featureLevel.
  std::shared_ptr<const Volume> tunnels;
  /// With levelling, 3 x 3 heights of the source across the tile, from which an editor works out the summary.
  std::vector<float> ground;

  [[nodiscard]] std::span<const Solid> solidList() const { return solids ? *solids : std::span<const Solid>(); }
};

/// Where tiles come from.
class EditSource {
 public:
  virtual ~EditSource() = default;
  /// Null while the tile is not at hand; asking makes it come. A place that has none gives an empty one.
  virtual std::shared_ptr<const EditTile> editTile(TileKey key) = 0;
};

std::shared_ptr<const EditTile> emptyEditTile();

/// Tiles by their EditGrid::codeOf, in its order.
using EditTiles = std::vector<std::pair<uint64_t, std::shared_ptr<const EditTile>>>;

/// Where the world is no longer what it was, so that whatever was worked out from it must be refreshed.
struct Change {
  EditKinds kinds = 0;
  Region region;
};

/// What an editor hands to a world.
struct Revision {
  EditTiles tiles;
  std::vector<Change> changes;
};

}  // namespace farfield::world
