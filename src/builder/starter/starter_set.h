#pragma once

#include "builder/material/material.h"
#include "builder/species/species_recipe.h"
#include "stream/native/site_folder.h"

/// The species and materials that are installed with the command. A recipe names one as "starter:NAME".
namespace farfield::builder {

/// NAME, if the last part of the path is "starter:NAME".
std::optional<std::string> starterName(const std::filesystem::path& source);

/// The recipe that names only this source. For a member of the set it holds the member's own sizes and cover.
MaterialRecipe materialFrom(const std::filesystem::path& source);

/// The set is stored as a site, which is opened when it is first needed.
class StarterSet {
 public:
  static bool isInstalled();

  /// Gives a species that names a member its baked model; or, if the recipe changes the model, its mesh to bake anew.
  Status resolve(SpeciesRecipe& recipe);
  /// The full mesh of a species.
  Result<world::Model> meshOf(const std::string& name);
  /// Of a recipe that names a member.
  Result<world::GroundLayer> layerOf(const MaterialRecipe& recipe);

  /// Copies those of its files that the manifest refers to.
  Status copyFiles(const world::Manifest& manifest, SiteWriter& site) const;

 private:
  Status open();

  std::shared_ptr<stream::SiteFolder> set_;
};

}  // namespace farfield::builder
