#pragma once

#include "editor/tile_store.h"
#include "world/manifest.h"
#include "world/surface.h"

namespace farfield::editor {

/// The ground as edits see it. What is not at hand comes as zero, and makes the store incomplete.
class Land {
 public:
  using Stage = world::EditReader::Stage;

  Land(const world::Manifest& manifest, world::TileSource& tiles, TileStore& store, world::EditSource& edits)
      : manifest_(manifest), surface_(manifest.terrain, tiles, &edits), store_(store) {}

  double sourceHeight(dvec2 position, double resolution) { return known(surface_.sourceHeight(position, resolution)); }
  double height(dvec2 position, double resolution = 0, Stage stage = Stage::Strokes) {
    return known(surface_.edits()->height(position, sourceHeight(position, resolution), resolution, stage));
  }
  /// Of the water over this ground, from the sea, the lakes if `stage` has them, and the rivers whose order is under
  /// `rivers`. Minus infinity where there is none.
  double waterLevel(dvec2 position, double ground, uint32_t rivers = UINT32_MAX, Stage stage = Stage::Rivers);
  [[nodiscard]] Region extent() const { return manifest_.terrain.heights.extent(); }
  /// All that was asked for was at hand.
  [[nodiscard]] bool complete() const { return !store_.incomplete; }
  std::span<const world::Shape> shapesAt(dvec2 position) { return known(surface_.edits()->shapesAt(position)); }

 private:
  template <class T>
  T known(const std::optional<T>& value) {
    store_.incomplete |= !value;
    return value.value_or(T());
  }

  const world::Manifest& manifest_;
  world::Surface surface_;
  TileStore& store_;
};

}  // namespace farfield::editor
