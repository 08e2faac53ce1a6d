#pragma once

#include <array>

#include "builder/material/material.h"
#include "builder/species/species_recipe.h"
#include "stream/native/site_folder.h"

/// The species and materials that are installed with the command. A recipe names one as "starter:NAME".
namespace farfield::builder {

/// NAME, if the last part of the path is "starter:NAME".
std::optional<std::string> starterName(const std::filesystem::path& source);

/// The recipe that names only this source. For a member of the set it holds the member's own sizes and cover.
MaterialRecipe materialFrom(const std::filesystem::path& source);

/// The sites that the set is stored as, from its folder. One site cannot hold all of its materials.
inline constexpr std::array<std::string_view, 2> kStarterVolumes = {"", "biomes"};

/// It is opened when it is first needed.
class StarterSet {
 public:
  using Volumes = std::vector<std::shared_ptr<stream::SiteFolder>>;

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

  Volumes volumes_;
  /// The layers and species of them all.
  world::Manifest members_;
};

}  // namespace farfield::builder
