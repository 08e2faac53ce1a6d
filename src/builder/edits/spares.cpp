#include "builder/edits/spares.h"

#include <algorithm>
#include <set>

#include "builder/rules/species_rules.h"

namespace farfield::builder {
namespace {

template <class T>
std::vector<T> takeUnplaced(std::vector<T>& tables) {
  const auto unplaced = std::ranges::stable_partition(tables, &T::placed);
  std::vector<T> taken(unplaced.begin(), unplaced.end());
  tables.erase(unplaced.begin(), unplaced.end());
  return taken;
}

/// Without "starter:", and in order, so that a site does not depend on which came first.
struct Named {
  std::set<std::string> materials, species;

  void add(std::string_view field, const std::string& name) {
    if (field == "material") materials.insert(starterName(name).value_or(name));
    if (field == "species") species.insert(starterName(name).value_or(name));
  }

  template <class T>
  void operator()(const editor::Field& field, const T& value) {
    if constexpr (std::same_as<T, std::string>) {
      add(field.name, value);
    } else if constexpr (std::same_as<T, std::optional<std::string>>) {
      if (value) add(field.name, *value);
    } else if constexpr (std::same_as<T, std::vector<edits::Share>>) {
      for (const edits::Share& share : value) add(field.name, share.species);
    }
  }
};

}  // namespace

Spares takeSpares(Recipe& recipe) { return {takeUnplaced(recipe.materials), takeUnplaced(recipe.species)}; }

void returnSpecies(Spares& spares, Recipe& recipe) {
  std::erase_if(spares.species, [&](SpeciesRecipe& spare) {
    const auto isSame = [&](const SpeciesRecipe& other) {
      return starterName(spare.model) && starterName(other.model) == starterName(spare.model);
    };
    if (spare.species.name.empty() && std::ranges::any_of(recipe.species, isSame)) return false;
    spare.placement = Placement::Spare;
    recipe.species.push_back(spare);
    return true;
  });
}

Status addSpares(Spares spares, std::span<const edits::Edit> edits, StarterSet& starter, Recipe& recipe) {
  Named named;
  for (const edits::Edit& edit : edits)
    std::visit([&](const auto& action) { editor::forEachField(action, named); }, edit.action);
  for (const RuleChange& change : recipe.rules) {
    named.add("material", change.material);
    named.add("species", change.species);
  }
  for (const SpeciesRecipe& spare : spares.species) named.species.insert(starterName(spare.model).value_or(""));
  // A name that is no member either is refused later, with its line.
  for (const std::string& name : named.materials) {
    if (const MaterialRecipe member = materialFrom("starter:" + name); starter.layerOf(member))
      spares.materials.push_back({.material = member, .placed = false});
  }
  for (LayerRecipe& spare : spares.materials) {
    const auto isNamed = [&](const LayerRecipe& layer) {
      return !spare.material.name.empty() && layer.material.nameOrStem() == spare.material.name;
    };
    if (std::ranges::none_of(recipe.materials, isNamed)) recipe.materials.push_back(std::move(spare));
  }
  for (const std::string& name : named.species) {
    SpeciesRecipe member{.model = "starter:" + name, .species = {.name = name}, .placement = Placement::Spare};
    const auto isNamed = [&](const SpeciesRecipe& other) { return other.species.name == name; };
    if (std::ranges::any_of(recipe.species, isNamed) || !starter.resolve(member)) continue;
    ruleSpare(recipe.species.emplace_back(std::move(member)));
  }
  if (recipe.species.size() <= world::kMaxSpecies && recipe.materials.size() <= world::kMaxGroundLayers) return {};
  return fail("a world may have up to ", world::kMaxSpecies, " species and ", world::kMaxGroundLayers,
              " materials, and with those of its edits and maps this one has ", recipe.species.size(), " and ",
              recipe.materials.size(),
              ". List fewer, or give one of yours the name of a starter member that it can replace.");
}

}  // namespace farfield::builder
