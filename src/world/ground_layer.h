#pragma once

#include <optional>
#include <vector>

#include "world/file_ref.h"
#include "world/rule.h"

namespace farfield::world {

constexpr size_t kMaxGroundLayers = 16;
constexpr int kMinGroundMapSize = 16, kMaxGroundMapSize = 2048;

/// What stands on a layer, near the eye.
enum class GroundCover { None, Grass, Stones };

/// A layer's maps at one resolution. See GroundMaps and ReliefFile for what they hold.
struct GroundMapFiles {
  /// The side of the square maps in texels: a power of two.
  int size = 0;
  FileRef color, finish, relief;

  void fields(auto&& field) {
    field("size", size);
    field("color", color);
    field("finish", finish);
    field("relief", relief);
  }
};

/// A ground material and where it lies. Later layers cover earlier ones, and the first fills what the others leave.
struct GroundLayer {
  std::string name;
  Rule rule;
  /// It is there for edits alone, and its rule holds nowhere.
  bool spare = false;
  /// Whatever its rule, it also lies under water and along it. Only the first such layer does.
  bool shore = false;
  /// Scales how far the borders of `rule` wander and blur. Zero follows it exactly.
  float border = 1;

  /// Metres per repeat of the maps, across them and down them.
  vec2 tileSize{2};
  /// Metres from hollow to peak, which the height map stores as 0 and 1.
  float relief = 0.05f;
  /// The value of the height map that lies on the terrain's surface.
  float datum = 0.5f;
  /// The maps repeat exactly, instead of being shuffled in patches.
  bool paving = false;
  /// It has drifts and glints. Unless that is stated, a layer has them if "snow" is a word of its name.
  std::optional<bool> snow;
  /// Scales the broad changes of brightness and hue.
  float variation = 1;

  /// The means of the maps, which stand in for them far away and until they arrive. The colour is linear.
  vec3 meanColor{0.2f};
  float meanRoughness = 1, meanHeight = 0.5f;
  /// The mean cosine between the maps' normals and the ground's.
  float flatness = 1;
  /// Coarsest first. Without any, the layer has its mean colour.
  std::vector<GroundMapFiles> maps;

  GroundCover cover = GroundCover::None;
  /// From 0 to 1.
  float coverDensity = 1;

  /// Whether every size and range makes sense, the rule apart.
  [[nodiscard]] Status check() const;

  void fields(auto&& field) {
    field("name", name);
    field("rule", rule);
    field("spare", spare);
    field("shore", shore);
    field("border", border);
    field("tile_size", tileSize);
    field("relief", relief);
    field("datum", datum);
    field("paving", paving);
    field("variation", variation);
    field("mean_color", meanColor);
    field("mean_roughness", meanRoughness);
    field("mean_height", meanHeight);
    field("flatness", flatness);
    field("maps", maps);
    field("cover", cover);
    field("cover_density", coverDensity);
    field("snow", snow);
  }
};

}  // namespace farfield::world
