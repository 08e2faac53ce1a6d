#pragma once

#include "world/edits/edit_tile.h"

namespace farfield::world {

/// A file of tiles that follow each other in the order of their codes.
struct EditPack {
  uint64_t first = 0;
  FileRef file;

  void fields(auto&& field) {
    field("first", first);
    field("file", file);
  }
};

struct FeatureCount {
  std::string type;
  uint64_t count = 0;

  void fields(auto&& field) {
    field("type", type);
    field("count", count);
  }
};

/// What a site keeps of its edits: their result, and no history.
struct StoredEdits {
  std::vector<EditPack> packs;
  /// See EditSummary.
  float rise = 0, fall = 0, bulk = 0;
  /// Some tile has a volume.
  bool volumes = false;
  /// Of any single tree.
  float largestScale = 0;
  /// The features as lines of edits, in their order. Only an editor reads them.
  FileRef features;
  /// The labels and tracks among them, if there are any, as lines of `[order, edit]`.
  FileRef annotations;
  std::vector<FeatureCount> counts;

  /// The pack that holds a tile if any does. There must be one.
  [[nodiscard]] const EditPack& packOf(uint64_t code) const;
  [[nodiscard]] Status check() const;

  void fields(auto&& field) {
    field("packs", packs);
    field("rise", rise);
    field("fall", fall);
    field("bulk", bulk);
    field("volumes", volumes);
    field("largest_scale", largestScale);
    field("features", features);
    field("annotations", annotations);
    field("counts", counts);
  }
};

/// The empty tile if it is not among them.
std::shared_ptr<const EditTile> tileIn(const EditTiles& tiles, uint64_t code);
size_t memoryOf(const EditTiles& tiles);

}  // namespace farfield::world
