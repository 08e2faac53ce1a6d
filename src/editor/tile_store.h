#pragma once

#include <map>
#include <unordered_map>

#include "world/edits/edit_tile.h"

namespace farfield::editor {

using world::Box, world::EditTile, world::TileKey;
using TilePointer = std::shared_ptr<const EditTile>;

/// The tiles of a world's edits: those of its site, and those that replace them. Changes can be taken back until they
/// are committed, so that work which finds a tile missing can be tried again later.
class TileStore final : public world::EditSource {
 public:
  /// `published` may be null.
  TileStore(const world::EditGrid& grid, world::EditSource* published) : grid_(grid), published_(published) {}

  [[nodiscard]] const world::EditGrid& grid() const { return grid_; }

  /// A tile that is not at hand comes as an empty one, and makes the store `incomplete`.
  TilePointer editTile(TileKey key) override;
  void set(TileKey key, EditTile tile);

  /// Something that was needed since the last commit was not at hand.
  bool incomplete = false;
  void rollBack();
  /// Gives the tiles that were set since the last commit, as they were then, by their codes.
  std::map<uint64_t, TilePointer> commit();

  /// The tiles as they were when `remember` was last called.
  world::EditSource& remembered() { return remembered_; }
  void remember() { remembered_.earlier.clear(); }

  /// All that differ from the site's, or may.
  [[nodiscard]] world::EditTiles replaced() const;

 private:
  struct Entry {
    TilePointer tile;
    bool replaced = false;
  };
  struct Remembered final : world::EditSource {
    explicit Remembered(TileStore& store) : store(store) {}
    TilePointer editTile(TileKey key) override;

    TileStore& store;
    std::unordered_map<uint64_t, TilePointer> earlier;
  };

  world::EditGrid grid_;
  world::EditSource* published_;
  std::unordered_map<uint64_t, Entry> tiles_;
  std::map<uint64_t, TilePointer> committed_;
  Remembered remembered_{*this};
};

}  // namespace farfield::editor
