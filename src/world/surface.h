#pragma once

#include <array>
#include <optional>

#include "world/edits/edit_reader.h"
#include "world/terrain.h"

namespace farfield::world {

struct GroundPoint {
  double height = 0;
  /// The rise per metre east and south.
  vec2 gradient{0};

  [[nodiscard]] vec3 normal() const { return glm::normalize(vec3(-gradient.x, 1, -gradient.y)); }
};

struct HeightEstimate {
  double height = 0;
  /// The exact ground is no higher. For the ground that is drawn meanwhile, see terrain::Terrain::ceilingAt.
  double ceiling = 0;
  bool exact = false;
};

/// The one ground surface: a Catmull-Rom patch through the samples, kept from overshooting at steps, plus the world's
/// detail, as its edits have changed it. A query gives nothing while a tile that it needs is not at hand; otherwise its
/// answer never depends on what has loaded. Positions outside the world are clamped to its edge. It remembers the last
/// tiles used, so each thread needs its own copy, and none outlasts an edit.
class Surface {
 public:
  Surface(const Terrain& terrain, TileSource& tiles) : Surface(terrain, tiles, tiles.edits()) {}
  /// With other edits than those of `tiles`, or none.
  Surface(const Terrain& terrain, TileSource& tiles, EditSource* edits);

  [[nodiscard]] const Terrain& terrain() const { return *terrain_; }
  [[nodiscard]] TileSource& tiles() const { return *tiles_; }
  /// Null if there are none.
  [[nodiscard]] EditReader* edits() { return edits_ ? &*edits_ : nullptr; }

  /// Levels and detail finer than `resolution` metres are left out. Zero gives the exact surface.
  std::optional<GroundPoint> at(dvec2 position, double resolution = 0);
  /// The height of `at` alone, which with detail takes a third of the time.
  std::optional<double> height(dvec2 position, double resolution = 0);

  /// These two leave the edits out.
  std::optional<GroundPoint> sourceAt(dvec2 position, double resolution = 0);
  std::optional<double> sourceHeight(dvec2 position, double resolution = 0);
  /// What the edits make of the source's ground. Where they change it, its gradient is taken over `step` metres.
  std::optional<GroundPoint> edited(dvec2 position, GroundPoint source, double resolution, double step);

  /// The exact height if its tile is at hand, else what the finest tile that is says of it. Asks for the rest.
  std::optional<HeightEstimate> estimate(dvec2 position);

  /// A mask's value from 0 to 1, filtered bilinearly, under the same rule for `resolution`.
  std::optional<float> mask(int channel, dvec2 position, double resolution = 0);

 private:
  struct Remembered {
    TileKey key{-1};
    std::shared_ptr<const Tile> tile;
  };
  /// The four tiles that meet at a corner never displace each other, nor do those of the next level.
  using Memory = std::array<Remembered, 8>;

  std::optional<HeightEstimate> estimateSource(dvec2 position);
  const Tile* recall(Memory& memory, const Pyramid& pyramid, TileKey key);

  const Terrain* terrain_;
  TileSource* tiles_;
  Memory heights_, masks_;
  std::optional<EditReader> edits_;
};

}  // namespace farfield::world
