#pragma once

#include "builder/recipe.h"

/// A world that goes on from a finished site, whose sources are not at hand.
namespace farfield::builder {

/// One that gives that site again.
Result<Recipe> recipeOfSite(const std::filesystem::path& site);

/// Refuses what would need the site's sources.
Status checkOnSite(const Recipe& recipe, const std::filesystem::path& output);

/// Copies the data files of the recipe's site, and gives its manifest under the recipe's title, tour and sky.
Result<world::Manifest> copyBaseSite(const Recipe& recipe, SiteWriter& site, const Progress& progress);

/// Leaves the members that the site lacks, and gives them the rest of their rules.
void keepNewMembers(const world::Manifest& base, Recipe& recipe);

}  // namespace farfield::builder
