#pragma once

#include <utility>

#include "editor/samples.h"

namespace farfield::editor {

/// Keeps what tiles say of those under them true: their `finer` sheets and their summaries. Both follow from the
/// strokes and features alone, whatever order those came in.
class Ancestors {
 public:
  explicit Ancestors(TileStore& store) : store_(store) {}

  /// These replace a part of a tile. The rest follows with `update`.
  void setOwn(TileKey key, Sheet own, std::vector<float> ground);
  void setFeatures(TileKey key, std::shared_ptr<const world::Features> features);
  void setSolids(TileKey key, world::SolidList solids);
  /// False if the tile has an equal one.
  bool setVolume(TileKey key, world::VolumeParts parts,
                 std::shared_ptr<const world::Volume> EditTile::* which = &EditTile::volume);

  void update();
  /// Where strokes have changed the ground since the last call.
  std::vector<Region> takeReshaped() { return std::exchange(reshaped_, {}); }

 private:
  struct Stale {
    /// The samples of its `finer` sheet that are out of date.
    Box samples;
    world::EditKinds kinds = 0;
    bool summary = false;
  };

  /// These samples of a tile have changed.
  void passUp(TileKey key, const Box& samples, world::EditKinds kinds);
  void filter(TileKey key, const Stale& stale, Sheet& finer);
  world::EditSummary summaryOf(TileKey key, const EditTile& tile);

  TileStore& store_;
  /// By their codes, so that the finest come last.
  std::map<uint64_t, Stale> stale_;
  std::vector<Region> reshaped_;
};

}  // namespace farfield::editor
