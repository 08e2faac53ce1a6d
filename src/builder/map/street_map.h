#pragma once

#include "builder/recipe.h"
#include "stream/native/site_folder.h"

namespace farfield::builder {

/// What OpenStreetMap's tags in the recipe's maps stand for; see docs/maps.md. `bare` needs only its terrain.
Result<std::vector<edits::Edit>> featuresOfMaps(const Recipe& recipe, stream::SiteFolder& bare,
                                                const Progress& progress);

world::Credit openStreetMapCredit();

}  // namespace farfield::builder
