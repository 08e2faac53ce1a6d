#pragma once

#include "builder/recipe.h"
#include "builder/rules/natural_cover.h"

namespace farfield::builder {

/// Of the layers without a rule, the likeliest ground cover lies under all others, and the rest get a rule by name.
void ruleLayers(std::vector<LayerRecipe>& layers, const Land& land);

/// The starter materials that this land calls for, with their rules.
std::vector<LayerRecipe> starterLayers(const Land& land, const LandCover& cover, bool wooded);

/// The starter materials that no rule places.
void addShoresAndPaving(std::vector<LayerRecipe>& layers, std::optional<float> waterLevel);

/// Joins a material to the starter ones. With a rule it lies over them; without, it takes the place of its like.
void addToLayers(std::vector<LayerRecipe>& layers, LayerRecipe added, const Land& land, const Progress& progress);

}  // namespace farfield::builder
