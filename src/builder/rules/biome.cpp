#include "builder/rules/biome.h"

#include <algorithm>

#include "builder/rules/land.h"

namespace farfield::builder {
namespace {

Vegetation growing(std::vector<edits::Share> species, double density) {
  for (edits::Share& share : species) share.species.insert(0, "starter:");
  return {std::move(species), density};
}

BiomeMembers coolMembers(std::vector<edits::Share> wood, std::vector<edits::Share> needles,
                         std::vector<edits::Share> broadleaves, std::string_view grass) {
  return {growing(std::move(wood), 0.8), growing(std::move(needles), 0.8), growing(std::move(broadleaves), 0.75),
          growing({{"bush"}}, 0.6),      concat("starter:", grass),        "starter:rock"};
}

BiomeMembers dryMembers(const Vegetation& wood, Vegetation scrub) {
  return {wood, growing({{"pine"}}, 0.4), wood, std::move(scrub), "starter:dry-grass", "starter:sandstone"};
}

}  // namespace

std::optional<Biome> BiomeRecipe::stated() const {
  const auto index = size_t(std::ranges::find(kBiomeNames, name) - kBiomeNames.begin());
  return index < kBiomeNames.size() ? std::optional(Biome(index)) : std::nullopt;
}

BiomeMembers membersOf(Biome biome) {
  switch (biome) {
    case Biome::Alpine:
      return coolMembers({{"spruce", 6}, {"pine", 3}, {"birch", 1}}, {{"spruce", 2}, {"pine", 1}},
                         {{"beech", 3}, {"birch", 1}}, "grass");
    case Biome::Temperate:
      return coolMembers({{"beech", 5}, {"spruce", 2}, {"pine", 2}, {"birch", 1}}, {{"spruce"}, {"pine"}},
                         {{"beech", 4}, {"birch", 1}}, "grass");
    case Biome::Boreal:
      return coolMembers({{"spruce", 5}, {"pine", 3}, {"birch", 2}}, {{"spruce", 3}, {"pine", 2}}, {{"birch"}}, "turf");
    case Biome::Mediterranean:
      return {growing({{"holm-oak", 6}, {"pine", 3}, {"cypress", 1}}, 0.65),
              growing({{"pine", 5}, {"cypress", 1}}, 0.65),
              growing({{"holm-oak"}}, 0.65),
              growing({{"scrub"}}, 0.7),
              "starter:dry-grass",
              "starter:rock"};
    case Biome::Tropical: {
      const Vegetation forest = growing({{"rainforest-tree", 12}, {"kapok", 1}, {"palm", 2}, {"tree-fern", 5}}, 0.9);
      return {forest,          growing({{"pine"}}, 0.7),
              forest,          growing({{"bush", 2}, {"tree-fern", 1}}, 0.7),
              "starter:grass", "starter:rock"};
    }
    case Biome::Savanna:
      return dryMembers(growing({{"acacia", 3}, {"scrub", 1}}, 0.35), growing({{"scrub", 12}, {"acacia", 1}}, 0.45));
    case Biome::Desert:
      return dryMembers(growing({{"palm", 3}, {"acacia", 1}}, 0.5), growing({{"scrub"}}, 0.25));
    case Biome::Polar:
      break;
  }
  const Vegetation birches = growing({{"birch", 1}, {"bush", 2}}, 0.5);
  return {birches, growing({{"spruce"}}, 0.4), birches, growing({{"scrub"}}, 0.4), "starter:tundra", "starter:rock"};
}

}  // namespace farfield::builder
