#pragma once

#include <climits>

#include "world/edits/edit_tile.h"
#include "world/edits/inland_water.h"

namespace farfield::world {

/// The layers that edits have laid over the rules at a place.
struct Painted {
  /// They add up to at most one, and the rules have the rest.
  std::array<float, kClearing - kFirstPaint> shares{};
  /// Its paving lies over all of those.
  RoadPoint road;
};

/// What edits say of the plants at a place.
struct Planting {
  /// Bit i is set where the rules may not grow species i.
  uint32_t cleared = 0;
  /// Bit i is set where species i has a rate; see Sowing.
  uint32_t sown = 0;
  std::array<float, kFirstSowing - kFirstFelling> rates{};
};

/// What is known of the ground in a square, in metres.
struct GroundBounds {
  /// Of its samples.
  float low = 0, high = 0;
  /// How far above and below those the ground may be.
  float slack = 0;
  /// Between a mesh of 16 x 16 cells over the square and the ground.
  float error = 0;
};

/// Applies edits at places. An answer is nothing while a tile that it needs is not at hand. It remembers the last
/// tiles used, so each thread needs its own, and it does not outlast a change to them.
class EditReader {
 public:
  /// How much of the edits to apply.
  using Stage = Shape::Stage;

  EditReader(const Pyramid& heights, EditSource& source) : grid_(heights), source_(&source) {}

  [[nodiscard]] const EditGrid& grid() const { return grid_; }
  [[nodiscard]] EditSource& source() const { return *source_; }

  /// The height at a place where the source has `height`. Levels finer than `resolution` metres are filtered.
  std::optional<double> height(dvec2 position, double height, double resolution = 0, Stage stage = Stage::Roads);
  std::optional<Painted> paintAt(dvec2 position);
  std::optional<Planting> plantsAt(dvec2 position);
  /// The shapes that may reach a place. They last until the next call.
  std::optional<std::span<const Shape>> shapesAt(dvec2 position);

  /// What the edits in a region may have to do with.
  std::optional<EditKinds> kindsIn(const Region& region);
  /// Appends the single trees whose tiles touch a region.
  bool addPlantedTrees(const Region& region, std::vector<PlantedTree>& trees);

  /// The bounds of the edited ground in a square of 16 cells of a level, from those of the source's. Unless `strict`,
  /// it makes do with the top tile and any others that are at hand.
  std::optional<GroundBounds> bounds(TileKey square, GroundBounds source, bool strict);
  /// The same around one place, and not strictly.
  std::optional<GroundBounds> boundsAt(dvec2 position, GroundBounds source);
  /// The width of the finest feature that edits may have near a place.
  std::optional<double> grainAt(dvec2 position);

 private:
  struct Remembered {
    ivec2 at{-1};
    std::shared_ptr<const EditTile> tile;
  };
  /// A position in cells of the finest level.
  struct Place {
    ivec2 cell;
    dvec2 fraction;
  };

  [[nodiscard]] Place placeOf(dvec2 position) const;
  const EditTile* tileAt(TileKey key);
  /// Calls `visit(sheet, cell, fraction)` for the sheets over a place in the order in which they apply, and gives the
  /// shapes there. It stops at `last`, or with no tile of these kinds left.
  std::optional<std::span<const Shape>> descend(dvec2 position, EditKinds kinds, int last, auto&& visit);
  /// Calls `visit(key, tile)` for the tiles that touch a region, for as far down as that returns true.
  bool search(TileKey key, const Region& region, auto&& visit);

  EditGrid grid_;
  EditSource* source_;
  /// From the top level down.
  std::array<Remembered, 32> chain_;
  /// The last place, the level that it came down to, and a bit for each level above that may have had something for it.
  ivec2 lastCell_{0};
  int lastLevel_ = INT_MAX;
  uint32_t used_ = 0;
};

}  // namespace farfield::world
