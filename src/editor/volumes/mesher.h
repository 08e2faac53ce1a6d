#pragma once

#include "editor/volumes/field.h"

namespace farfield::editor {

/// In cells: the field's values are cut off at so much, so a carving that keeps farther from a tile leaves it alone.
constexpr float kBandCells = 2;

/// What the field gave when a tile was last meshed. While the last carving only grows, as under a brush, that spares
/// the mesher all but the new stretches, and changes no result.
struct Sampled {
  struct Vertex {
    /// Along its edge.
    int units = 0;
    /// The field around it, for its normal.
    vec4 taps{0};
    bool facesUp = false;
    std::optional<uint8_t> lining;
  };

  /// How many of the tile's stretches it is of.
  size_t stretches = 0;
  /// By their slabs.
  std::map<int, std::vector<float>> values;
  /// By their edges.
  std::unordered_map<int64_t, Vertex> vertices;
};

/// The mesh of a tile of EditGrid::volumeLevel, and its opening, which may be empty. Where the ground's own surface
/// is not as it was, the mesh takes over whole cells of it. Nothing if `unlessBuried` and no stretch comes near that.
/// It reads and renews `sampled`, which may be empty.
std::optional<world::VolumeParts> meshOfTile(const world::EditGrid& grid, ivec2 tile,
                                             std::span<const Stretch> stretches, RockField& field, Land& land,
                                             uint8_t rock, bool unlessBuried, Sampled& sampled);

}  // namespace farfield::editor
