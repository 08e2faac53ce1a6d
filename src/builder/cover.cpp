#include "builder/cover.h"

#include <algorithm>

#include "builder/file_count.h"
#include "builder/species/tree_cells.h"
#include "builder/terrain/build_terrain.h"
#include "builder/terrain/file_limit.h"
#include "editor/list/names.h"

namespace farfield::builder {
namespace {

bool hasOwnSource(const LayerRecipe& layer) { return !layer.generated && !starterName(layer.material.source); }

Result<BuiltMaterial> buildLayer(const LayerRecipe& recipe, StarterSet& starter, SiteWriter& site,
                                 const Progress& progress) {
  if (hasOwnSource(recipe)) return buildMaterial(recipe.material, site, progress);
  FF_TRY(world::GroundLayer layer,
         recipe.generated ? buildMaterial(recipe.material, recipe.generated.key, recipe.generated.make, site, progress)
                          : starter.layerOf(recipe.material));
  return BuiltMaterial{std::move(layer)};
}

Status changeRule(const RuleChange& change, world::Manifest& manifest) {
  const auto changeRanges = [&](world::Rule& rule) {
    rule.altitude = change.altitude.value_or(rule.altitude);
    rule.slope = change.slope.value_or(rule.slope);
  };
  if (change.material.empty() == change.species.empty()) return fail("name either a material or a species.");
  if (change.species.empty()) {
    if (change.density || change.treeLine) return fail("density and tree_line are for species.");
    FF_TRY(const uint32_t index, editor::materialNamed(manifest, change.material));
    changeRanges(manifest.layers[index].rule);
    manifest.layers[index].spare = false;
    return {};
  }
  FF_TRY(const uint32_t index, editor::speciesNamed(manifest, change.species));
  world::Species& species = manifest.species[index];
  if (species.listed) return fail(species.name, " stands where its list puts it, and has no rule.");
  changeRanges(species.rule);
  species.density = change.density.value_or(species.density);
  species.treeLine = change.treeLine.value_or(species.treeLine);
  return {};
}

}  // namespace

void addCredit(world::Manifest& manifest, const world::Credit& credit) {
  const auto isSame = [&](const world::Credit& other) {
    return world::encodeRecord(other) == world::encodeRecord(credit);
  };
  const bool saysSomething = !credit.author.empty() || !credit.license.empty() || !credit.url.empty();
  if (saysSomething && std::ranges::none_of(manifest.credits, isSame)) manifest.credits.push_back(credit);
}

Result<std::vector<MaskRecipe>> addMembers(const Recipe& recipe, StarterSet& starter, world::Manifest& manifest,
                                           SiteWriter& site, const Progress& progress) {
  std::vector<MaskRecipe> masks;
  for (const LayerRecipe& layer : recipe.materials) {
    FF_TRY(BuiltMaterial built, buildLayer(layer, starter, site, progress));
    built.layer.rule = layer.rule.resolve(masks);
    built.layer.spare = !layer.placed;
    manifest.layers.push_back(std::move(built.layer));
    if (built.credit) addCredit(manifest, *built.credit);
  }
  for (const SpeciesRecipe& planted : recipe.species) {
    world::Species& species = manifest.species.emplace_back(planted.species);
    species.rule = planted.rule.resolve(masks);
    species.spacing = *planted.spacing;
    if (planted.autumn)
      species.autumn =
          world::Autumn(std::ranges::find(world::kAutumnNames, *planted.autumn) - world::kAutumnNames.begin());
  }
  return masks;
}

Status addCover(const Recipe& recipe, StarterSet& starter, world::Manifest& manifest, SiteWriter& site,
                const Progress& progress) {
  FF_TRY(std::vector<MaskRecipe> masks, addMembers(recipe, starter, manifest, site, progress));
  if (recipe.dryLand)
    manifest.climate.dryMask = RuleRecipe{.mask = {{.generated = recipe.dryLand}}}.resolve(masks).mask;
  const int others = filesBesideTiles(manifest), room = filesLeft(manifest.terrain, others);
  const int forTrees = std::min(int(world::filesOf({.treeList = manifest.treeList}).size()), room / 2);
  FF_CHECK(buildMasks(manifest.terrain, masks, others + forTrees, site, progress));
  FF_TRY(manifest.treeList,
         inFewerFiles(manifest.treeList, filesLeft(manifest.terrain, others), manifest.species.size(), site));
  return {};
}

Status changeRules(std::span<const RuleChange> changes, world::Manifest& manifest) {
  for (size_t i = 0; i < changes.size(); ++i) {
    if (const Status changed = changeRule(changes[i], manifest); !changed)
      return changed.error().in(concat("[[rules]] number ", i + 1));
  }
  return {};
}

}  // namespace farfield::builder
