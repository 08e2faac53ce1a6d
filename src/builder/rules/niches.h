#pragma once

#include "builder/rules/natural_cover.h"

namespace farfield::builder {

/// Which of the land's masks a species follows. Cliffs are found by their slope.
enum class Habit { Woods, Open, Scrub, Cliffs };

/// How a member of the starter set grows among the others of a biome.
struct Niche {
  static constexpr float kAllTheWay = 1000;

  std::string name;
  Habit habit = Habit::Woods;
  /// In lowlands, and in mountains. Together they leave gaps that let the sun reach the floor.
  vec2 density{0};
  float clumping = 0;
  /// Species of one stand grow in the same patches.
  uint32_t stand = 0;
  /// Its highest and lowest ground, as shares of the forest's belt below the tree line.
  float highest = 0, deepest = kAllTheWay;
  /// Scales its sizes.
  float size = 1;
  /// It also keeps within this many metres of the shore, or of the lowest ground.
  float ceiling = kAnyHeight;
  /// See world::Species.
  std::string formOf;
};

/// Of alpine and temperate land north of the equator.
std::vector<Niche> mildNiches();

std::vector<Niche> nichesOf(const Land& land, const LandCover& cover);

}  // namespace farfield::builder
