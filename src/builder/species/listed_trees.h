#pragma once

#include <deque>

#include "builder/species/species_recipe.h"

namespace farfield::builder {

/// A third the size of a world::Tree, as there may be millions.
struct ListedTree {
  /// In centimetres.
  ivec2 at{0};
  float yaw = 0, scale = 1;
  uint32_t species = 0;

  [[nodiscard]] dvec2 position() const { return dvec2(at) / 100.0; }
};

struct ListedTrees {
  std::deque<ListedTree> trees;
  /// What was understood and what was left out.
  std::vector<std::string> notes;
};

/// The inventories that the recipes name, each once.
std::vector<std::filesystem::path> inventoriesOf(std::span<const SpeciesRecipe> recipes);

/// Reads every inventory, and gives each row a place in the world and a species. The models must be built.
/// `noun` is what messages call a row.
Result<ListedTrees> readListedTrees(std::span<const SpeciesRecipe> recipes, const world::Terrain& terrain,
                                    const Progress& progress, std::string_view noun = "tree");

}  // namespace farfield::builder
