#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "farfield/edits.h"
#include "world/terrain.h"

namespace farfield::builder {

enum class Biome { Alpine, Temperate, Boreal, Mediterranean, Tropical, Savanna, Desert, Polar };

inline constexpr std::array<std::string_view, 8> kBiomeNames = {"alpine",   "temperate", "boreal", "mediterranean",
                                                                "tropical", "savanna",   "desert", "polar"};

inline std::string_view nameOfBiome(Biome biome) { return kBiomeNames[size_t(biome)]; }

/// The keys of world.toml that steer the default rules.
struct BiomeRecipe {
  /// One of kBiomeNames. Empty leaves it to the place.
  std::string name;
  /// Altitudes in metres.
  std::optional<float> treeLine, snowLine;
  /// A raster of ESA WorldCover's classes, or a folder of them.
  std::filesystem::path landCover;

  [[nodiscard]] std::optional<Biome> stated() const;

  void fields(auto&& field) {
    field("biome", name);
    field("tree_line", treeLine);
    field("snow_line", snowLine);
    field("land_cover", landCover);
  }
};

/// Plants, as an `area` edit takes them.
struct Vegetation {
  std::vector<edits::Share> species;
  double density = 0;
};

/// What stands for each kind of mapped land in a biome. Members are named as edits name them: "starter:NAME".
struct BiomeMembers {
  Vegetation wood, needleWood, broadWood, scrub;
  /// A meadow or a lawn.
  std::string grass;
  std::string rock;
  std::string sand = "starter:sand";
};

BiomeMembers membersOf(Biome biome);

}  // namespace farfield::builder
