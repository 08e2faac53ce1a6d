#pragma once

#include "builder/recipe.h"

/// What lies and grows on the ground.
namespace farfield::builder {

void addCredit(world::Manifest& manifest, const world::Credit& credit);

/// Adds the recipe's layers and species with their rules, and gives the masks that those refer to.
Result<std::vector<MaskRecipe>> addMembers(const Recipe& recipe, StarterSet& starter, world::Manifest& manifest,
                                           SiteWriter& site, const Progress& progress);

/// The same, and it builds the masks.
Status addCover(const Recipe& recipe, StarterSet& starter, world::Manifest& manifest, SiteWriter& site,
                const Progress& progress);

/// Does what World::setRule does in an open world.
Status changeRules(std::span<const RuleChange> changes, world::Manifest& manifest);

}  // namespace farfield::builder
