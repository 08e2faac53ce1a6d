#pragma once

#include "world/atlas.h"
#include "world/rule.h"

namespace farfield::world {

constexpr size_t kMaxSpecies = 32;

/// The colour that a species' leaves turn before they fall.
enum class Autumn { Evergreen, Gold, Copper, Red };
inline constexpr std::array<std::string_view, 4> kAutumnNames{"evergreen", "gold", "copper", "red"};

/// A kind of tree, bush or rock, and where it stands.
struct Species {
  std::string name;
  /// The species that it is an older or younger form of, if any. A clearing that names that one takes it too.
  std::string formOf;
  /// An encoded Model, in metres, standing on the origin.
  FileRef model;
  Atlas atlas;
  /// Of the model at scale 1: its top, its reach from the Y axis, and the radius of its trunk near the ground.
  float height = 15, radius = 3, trunkRadius = 0.2f;

  Rule rule;
  /// Species of the same spacing share one jittered grid, with at most one tree in each cell.
  float spacing = 6;
  /// The share of cells that it fills where its rule holds. Where shares add up to more than 1, they are scaled.
  float density = 1;
  /// How many metres below the top of its altitude range it starts to thin out.
  float treeLine = 0;
  /// About the share of the ground that is left as clearings, and their width in metres.
  float clumping = 0, clumpSize = 300;
  /// Species of one seed and clump size have their clearings in the same places.
  uint32_t clumpSeed = 0;
  /// The smallest and largest scale.
  vec2 scale{0.8f, 1.2f};
  /// How far a tree's colour strays from the model's.
  float tintVariation = 0;
  /// How far the top sways in a fresh breeze, as a share of the height.
  float sway = 0;
  /// It leans with the ground, as a fallen tree does.
  bool lies = false;
  /// It is part of a cliff: edits that reshape the ground remove it, and the canopy leaves it out. See `isCrag`.
  std::optional<bool> crag;
  Autumn autumn = Autumn::Evergreen;
  /// Its trees come from Manifest::treeList. Its rule and spacing then only describe them from afar: its mask holds
  /// the trees per `spacing` squared, `scale` their range, and `meanScale` their root mean square.
  bool listed = false;
  float meanScale = 1;

  [[nodiscard]] float typicalScale() const { return listed ? meanScale : (scale.x + scale.y) / 2; }

  /// Squat, without a trunk, and letting no light through.
  [[nodiscard]] bool isRock() const {
    return height < 2.2f * radius && trunkRadius >= 0.2f * radius && atlas.top.translucency < 0.02f;
  }

  /// Unless it is stated, a large rock that keeps to slopes is one.
  [[nodiscard]] bool isCrag() const { return crag.value_or(isRock() && rule.slope.x > 0 && radius > 3); }

  /// What multiplies the linear colour of a tree. Its twin is in forest/tree.wgsl.
  [[nodiscard]] vec3 tintOf(float tint) const { return 1.0f + tintVariation * (2 * tint - 1) * vec3(1.3f, 0.9f, 0.4f); }

  void fields(auto&& field) {
    field("name", name);
    field("model", model);
    field("atlas", atlas);
    field("height", height);
    field("radius", radius);
    field("trunk_radius", trunkRadius);
    field("rule", rule);
    field("spacing", spacing);
    field("density", density);
    field("tree_line", treeLine);
    field("clumping", clumping);
    field("clump_size", clumpSize);
    field("clump_seed", clumpSeed);
    field("scale", scale);
    field("tint_variation", tintVariation);
    field("sway", sway);
    field("listed", listed);
    field("mean_scale", meanScale);
    field("form_of", formOf);
    field("lies", lies);
    field("autumn", autumn);
    field("crag", crag);
  }
};

}  // namespace farfield::world
