#pragma once

#include "editor/ancestors.h"
#include "editor/strokes/effect.h"

namespace farfield::editor {

/// The strokes' part of a tile.
struct OwnSheet {
  TileKey key;
  Sheet own;
  std::vector<float> ground;
};

/// One stroke over the tiles that the store remembers. It can be drawn on, for as long as the store remembers those.
class StrokeInHand {
 public:
  StrokeInHand(const world::Manifest& manifest, world::TileSource& tiles, TileStore& store, const Edit& stroke);
  StrokeInHand(const StrokeInHand&) = delete;
  StrokeInHand& operator=(const StrokeInHand&) = delete;

  /// Whether `longer` is the same stroke with more points.
  static bool continues(const Edit& longer, const Edit& stroke);

  /// Draws the stroke, or one that continues it, from a point of its path on. Adds what each tile held before it to
  /// `replaced`.
  void draw(const Edit& stroke, size_t firstPoint, Ancestors& ancestors, std::map<uint64_t, OwnSheet>& replaced);

 private:
  struct Dab {
    Footprint::Weights weights;
    Samples amounts{};
  };

  Dab dabOn(const Footprint& footprint, const Footprint::Touched& touched) const;
  [[nodiscard]] Sheet withDab(Sheet sheet, const Dab& dab, bool ownLevel) const;
  void drawOn(const Footprint& footprint, const Footprint::Touched& touched, std::vector<OwnSheet>& drawn);

  TileStore& store_;
  Land land_;
  Effect effect_;
  world::EditKinds kind_ = 0;
};

}  // namespace farfield::editor
