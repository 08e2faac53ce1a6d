#pragma once

#include "builder/recipe.h"

namespace farfield::builder {

/// About how many files the site will have besides its tiles and cells of trees.
int expectedFilesBesideTiles(const Recipe& recipe);

/// How many it has besides its tiles, with the viewer and the sky still to come.
int filesBesideTiles(const world::Manifest& manifest);

/// Joins the cells of the list, four at a time, until they fill at most `files`.
Result<world::TreeList> inFewerFiles(world::TreeList list, int files, size_t speciesCount, SiteWriter& site);

/// Says how many files the folder holds, and whether hosts refuse that many.
void reportFileCount(const std::filesystem::path& folder, const world::Terrain& terrain, const Progress& progress);

}  // namespace farfield::builder
