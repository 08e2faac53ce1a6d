#include "builder/base_site.h"

#include <algorithm>

#include "builder/cover.h"
#include "builder/rules/species_rules.h"
#include "stream/native/site_folder.h"

namespace farfield::builder {

Result<Recipe> recipeOfSite(const std::filesystem::path& site) {
  FF_TRY(const auto base, stream::SiteFolder::open(site));
  const world::Manifest& old = base->manifest();
  return Recipe{.title = old.title,
                .site = site,
                .climate = {.season = std::string(world::kSeasonNames.at(size_t(old.climate.season))),
                            .haze = old.climate.haze,
                            .clouds = old.climate.clouds,
                            .cloudBase = old.climate.cloudBase,
                            .mist = old.climate.mist,
                            .waterLevel = old.climate.waterLevel},
                .start = viewRecipeOf(old.start),
                .tour = tourRecipeOf(old.tour)};
}

Status checkOnSite(const Recipe& recipe, const std::filesystem::path& output) {
  const TerrainRecipe& terrain = recipe.terrain;
  if (!terrain.sources.empty() || terrain.generated || terrain.detail || !terrain.drape.empty() || !terrain.lakes ||
      !terrain.streams || world::encodeRecord(terrain.elevation) != world::encodeRecord(import::ElevationOptions())) {
    return fail("a world that starts from a site has that site's terrain. Remove either `site` or [terrain].");
  }
  if (const BiomeRecipe& biome = recipe.biome;
      biome.stated() || biome.treeLine || biome.snowLine || !biome.landCover.empty())
    return fail(
        "a world that starts from a site has that site's biome. Change its [[rules]], or build from its sources.");
  if (!recipe.trees) return fail("a world that starts from a site has that site's trees. Clear them with an edit.");
  if (std::ranges::any_of(recipe.materials, [](const LayerRecipe& layer) { return layer.rule.mask.has_value(); }) ||
      std::ranges::any_of(recipe.species,
                          [](const SpeciesRecipe& own) { return own.rule.mask || !own.points.empty(); })) {
    return fail("masks and tree lists cannot be added to a site. Place those with edits, or build from its sources.");
  }
  if (std::error_code absent; std::filesystem::equivalent(recipe.site, output, absent)) {
    return fail(output.string(), " is the site that this world starts from. Name another folder for the new one.");
  }
  return {};
}

Result<world::Manifest> copyBaseSite(const Recipe& recipe, SiteWriter& site, const Progress& progress) {
  FF_TRY(const CheckedClimate checked, checkClimate(recipe.climate));
  FF_TRY(const auto base, stream::SiteFolder::open(recipe.site));
  world::Manifest manifest = base->manifest();
  const std::vector<world::FileRef> files = world::filesOf(manifest);
  for (size_t done = 0; const world::FileRef& file : files) {
    FF_TRY(const Bytes content, base->read(file));
    FF_CHECK(site.add(content));
    progress.step("Copying the site", double(++done) / double(files.size()));
  }
  manifest.title = recipe.title;
  for (const world::Credit& credit : recipe.credits) addCredit(manifest, credit);

  const world::Climate old = manifest.climate;
  FF_TRY(manifest.climate, buildClimate(checked, manifest.terrain.georeference, site, progress));
  manifest.climate.dryMask = old.dryMask;
  if (recipe.climate.time || recipe.climate.sky) return manifest;
  if (!recipe.climate.sunAzimuth && !recipe.climate.sunElevation) manifest.climate.time = old.time;
  manifest.climate.skyImage = old.skyImage;
  manifest.climate.sunAzimuth = recipe.climate.sunAzimuth.value_or(old.sunAzimuth);
  manifest.climate.sunElevation = recipe.climate.sunElevation.value_or(old.sunElevation);
  return manifest;
}

void keepNewMembers(const world::Manifest& base, Recipe& recipe) {
  const auto has = [](const auto& members, const std::string& name) {
    return std::ranges::any_of(members, [&](const auto& member) { return member.name == name; });
  };
  std::erase_if(recipe.materials, [&](const LayerRecipe& layer) {
    return starterName(layer.material.source) && layer.rule.isEmpty() && has(base.layers, layer.material.name);
  });
  std::erase_if(recipe.species, [&](const SpeciesRecipe& own) {
    return own.placement == Placement::Spare && starterName(own.model) && has(base.species, own.species.name);
  });
  // Without a rule it would cover all of the site's own.
  for (LayerRecipe& layer : recipe.materials) layer.placed &= !layer.rule.isEmpty() || base.layers.empty();
  ruleSpecies(recipe.species, Land(base.terrain, {}, true), {});
}

}  // namespace farfield::builder
