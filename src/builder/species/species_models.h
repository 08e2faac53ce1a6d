#pragma once

#include "builder/species/species_recipe.h"
#include "import/model/source_model.h"

namespace farfield::builder {

std::string nameOfModel(const std::filesystem::path& model);
/// A file, or "polyhaven:ID".
Result<import::SourceModel> openOrDownload(const std::filesystem::path& file, const import::ModelOptions& options,
                                           const Progress& progress);

/// Reads the recipes' model files, which finds most faults in them early, and names the species that have no name.
/// A species that is generated or already built gets an empty source.
Result<std::vector<import::SourceModel>> openModels(std::span<SpeciesRecipe> recipes, const Progress& progress = {});

/// Stands, simplifies and bakes each model, unless the site already holds it, and sets the model, atlas and sizes of
/// its recipe's species.
Status buildModels(std::span<SpeciesRecipe> recipes, std::vector<import::SourceModel> sources, SiteWriter& site,
                   const Progress& progress);

}  // namespace farfield::builder
