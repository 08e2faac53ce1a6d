#include "builder/build.h"

#include <algorithm>

#include "builder/base_site.h"
#include "builder/cover.h"
#include "builder/edits/build_edits.h"
#include "builder/edits/scenarios.h"
#include "builder/edits/spares.h"
#include "builder/features/imported.h"
#include "builder/features/vector_features.h"
#include "builder/file_count.h"
#include "builder/input_checks.h"
#include "builder/lock/folder_lock.h"
#include "builder/map/lookouts.h"
#include "builder/page/viewer_page.h"
#include "builder/props/build_props.h"
#include "builder/rules/default_rules.h"
#include "builder/rules/species_rules.h"
#include "builder/species/species_models.h"
#include "builder/species/tree_cells.h"
#include "builder/start_view.h"
#include "builder/terrain/build_terrain.h"
#include "builder/water/give_way.h"
#include "core/hash.h"

namespace farfield::builder {
namespace {

Status checkRecipe(const Recipe& recipe) {
  if (recipe.terrain.sources.empty() && !recipe.terrain.generated && recipe.site.empty())
    return fail("the terrain has no source.");
  if (recipe.species.size() > world::kMaxSpecies || recipe.materials.size() > world::kMaxGroundLayers) {
    return fail("a world may have up to ", world::kMaxSpecies, " species and ", world::kMaxGroundLayers,
                " materials, and this one has ", recipe.species.size(), " and ", recipe.materials.size(), ".");
  }
  return {};
}

/// False if the set is not installed, and the recipe has materials or species of its own to go on with.
bool completeFromStarterSet(Recipe& recipe, const Progress& progress) {
  const bool hasOwn = !recipe.materials.empty() || !recipe.species.empty();
  if (hasOwn && !StarterSet::isInstalled()) {
    if (recipe.materials.empty() || (recipe.species.empty() && recipe.trees)) {
      progress.note(concat("The starter set is not installed, so the world has no ",
                           recipe.materials.empty() ? "materials." : "trees."));
    }
    return false;
  }
  addStarterSpecies(recipe.species);
  // The first layer fills what the others leave, so a lone one would cover everything in spite of its rule.
  if (recipe.materials.size() == 1 && !recipe.materials[0].add && !recipe.materials[0].rule.isEmpty()) {
    recipe.materials.insert(recipe.materials.begin(), {materialFrom("starter:grass")});
    progress.assume("starter:grass lies wherever the one material does not. List another material to change that.",
                    {"materials"});
  }
  return true;
}

/// The file or its biome may have replaced the species that a world which is made in code came with.
void dropTreesWithoutSpecies(Recipe& recipe) {
  std::erase_if(recipe.ownEdits, [&](const edits::Edit& edit) {
    const auto* tree = std::get_if<edits::Tree>(&edit.action);
    return tree && std::ranges::none_of(recipe.species, [&](const SpeciesRecipe& own) {
             return starterName(own.model) == tree->species;
           });
  });
}

/// On an imported road, if there is one. Otherwise the search is remembered under all that it depends on.
Result<world::Viewpoint> startViewOf(stream::SiteFolder& covered, std::span<const edits::Edit> imported,
                                     const FoundWater& water, SiteWriter& site) {
  if (auto lookouts = lookoutsAmong(imported); !lookouts.empty())
    return chooseStartAmong(std::move(lookouts), covered, wetPlacesOf(water));
  const world::Manifest& all = covered.manifest();
  world::Manifest seen{.terrain = all.terrain, .species = all.species, .treeList = all.treeList};
  seen.climate.waterLevel = all.climate.waterLevel;
  seen.climate.dryMask = all.climate.dryMask;
  seen.climate.sunAzimuth = all.climate.sunAzimuth;
  return site.cached<world::Viewpoint>(hashBytes(world::encodeRecord(seen), kStartViewRevision + water.key),
                                       [&] { return chooseStartView(covered, wetPlacesOf(water)); });
}

std::string titleOf(const Recipe& recipe) {
  const auto& sources = recipe.terrain.sources;
  return recipe.title.empty() && !sources.empty() ? sources[0].stem().stem().string() : recipe.title;
}

/// Finds what can be wrong with the materials and species before any work is done.
Result<std::vector<import::SourceModel>> openMembers(Recipe& recipe, StarterSet& starter, const Progress& progress) {
  FF_CHECK(checkRecipe(recipe));
  for (const LayerRecipe& layer : recipe.materials) {
    if (!layer.generated) FF_CHECK(checkMaterialSource(layer.material));
  }
  for (SpeciesRecipe& species : recipe.species) FF_CHECK(starter.resolve(species));
  FF_CHECK(checkInputs(recipe, starter, progress));
  return openModels(recipe.species, progress);
}

/// Gives a world whose ground is covered its water, its start, its changed rules, its edits and its pages, and
/// publishes it.
Result<world::Manifest> finishSite(const Recipe& recipe, editor::EditList edits, world::Manifest manifest,
                                   SiteWriter& site, const Progress& progress) {
  stream::SiteFolder covered(site.folder(), manifest);
  FF_CHECK(checkConstants(recipe.features, manifest));
  const std::span imported = keepSoundImports(edits, manifest, progress);
  FF_TRY(FoundWater water, recipe.site.empty() ? findWater(recipe.terrain, covered, site, progress) : FoundWater());
  giveWayTo(imported, world::EditGrid(manifest.terrain.heights).cellWidth(0), water);
  FF_TRY(manifest.start, recipe.start ? world::Viewpoint() : startViewOf(covered, imported, water, site));
  putFirst(recipe.ownEdits, edits);
  putFirst(std::move(water.edits), edits);
  FF_CHECK(changeRules(recipe.rules, manifest));
  FF_TRY(const Scenarios scenarios, Scenarios::take(recipe, edits));
  auto stored = buildEdits(edits, manifest, site, progress);
  if (!stored) return stored.error().in(recipe.edits.string());
  world::Manifest unedited = manifest;
  manifest.edits = *std::move(stored);
  stream::SiteFolder edited(site.folder(), manifest);
  FF_CHECK(placeViews(recipe.start, recipe.tour, edited.surface(), manifest));
  if (!recipe.start) manifest.start = followingEdits(manifest.start, edited.surface());
  if (recipe.startsOnFoot) manifest.start = onFoot(edited, manifest.start);
  FF_TRY(manifest.scenarios, scenarios.build(manifest, unedited, site, progress));
  unedited.start = manifest.start;
  const uint64_t shown = hashBytes(world::encodeManifest(unedited), hashOfEditsInSight(edits.edits, manifest));
  FF_TRY(const bool hasViewer, recipe.viewer ? addViewer(site, manifest, progress) : false);
  FF_CHECK(hasViewer ? commitWithStill(site, manifest, shown, recipe.stillArtist, progress) : site.commit(manifest));
  reportFileCount(site.folder(), manifest.terrain, progress);
  return manifest;
}

Result<world::Manifest> buildOnSite(Recipe recipe, const std::filesystem::path& folder, const Progress& progress) {
  FF_CHECK(checkOnSite(recipe, folder));
  Spares spares = takeSpares(recipe);
  returnSpecies(spares, recipe);
  StarterSet starter;
  FF_TRY(std::vector<import::SourceModel> models, openMembers(recipe, starter, progress));
  FF_TRY(const auto site, SiteWriter::open(folder, progress));
  FF_TRY(const auto lock, FolderLock::take(folder, FolderLock::Kind::Sole));
  FF_TRY(world::Manifest manifest, copyBaseSite(recipe, *site, progress));
  for (const import::SourceModel& model : models) addCredit(manifest, model.credit);
  FF_TRY(editor::EditList edits, readEditsFile(recipe.edits, manifest.terrain, progress));
  FF_CHECK(addImported(recipe, edits, manifest, *site, progress));
  FF_CHECK(buildModels(recipe.species, std::move(models), *site, progress));
  FF_CHECK(addProps(recipe, edits, manifest, *site, progress));
  FF_CHECK(addSpares(std::move(spares), edits.edits, starter, recipe));
  keepNewMembers(manifest, recipe);
  FF_CHECK(addMembers(recipe, starter, manifest, *site, progress));
  FF_CHECK(starter.copyFiles(manifest, *site));
  return finishSite(recipe, std::move(edits), std::move(manifest), *site, progress);
}

}  // namespace

Result<world::Manifest> buildSite(Recipe recipe, const std::filesystem::path& folder, const Progress& progress,
                                  std::span<const std::filesystem::path> shardFolders) {
  if (!recipe.site.empty()) return buildOnSite(std::move(recipe), folder, progress);
  recipe.terrain.otherFiles = expectedFilesBesideTiles(recipe);
  Spares spares = takeSpares(recipe);
  const bool plainGround = !completeFromStarterSet(recipe, progress) && recipe.materials.empty();
  if (!recipe.trees) recipe.species.clear();
  returnSpecies(spares, recipe);
  FF_TRY(CheckedClimate climate, checkClimate(recipe.climate));
  StarterSet starter;
  FF_TRY(std::vector<import::SourceModel> models, openMembers(recipe, starter, progress));
  world::Manifest manifest{.title = titleOf(recipe), .credits = recipe.credits};
  for (const import::SourceModel& model : models) addCredit(manifest, model.credit);

  FF_TRY(const auto site, SiteWriter::open(folder, progress));
  FF_TRY(const auto lock, FolderLock::take(folder, FolderLock::Kind::Sole));
  for (const std::filesystem::path& shard : shardFolders) FF_CHECK(site->adopt(shard));
  FF_TRY(manifest.terrain, buildTerrain(recipe.terrain, {}, *site, progress));
  FF_TRY(editor::EditList edits, readEditsFile(recipe.edits, manifest.terrain, progress));
  FF_CHECK(addImported(recipe, edits, manifest, *site, progress));
  FF_CHECK(buildModels(recipe.species, std::move(models), *site, progress));
  FF_CHECK(addProps(recipe, edits, manifest, *site, progress));

  stream::SiteFolder bare(folder, manifest);
  world::Surface surface = bare.surface();
  FF_CHECK(applyDefaultRules(recipe, starter, manifest, surface, *site, progress));
  dropTreesWithoutSpecies(recipe);
  climate.recipe.waterLevel = recipe.climate.waterLevel;
  manifest.terrain.smoothCoast = recipe.smoothCoast;
  FF_TRY(manifest.climate, buildClimate(climate, manifest.terrain.georeference, *site, progress));
  if (plainGround) recipe.materials.clear();
  FF_CHECK(addSpares(std::move(spares), edits.edits, starter, recipe));
  FF_TRY(manifest.treeList, buildTreeList(recipe.species, manifest.terrain, *site, progress));
  FF_CHECK(addCover(recipe, starter, manifest, *site, progress));
  FF_CHECK(starter.copyFiles(manifest, *site));
  return finishSite(recipe, std::move(edits), std::move(manifest), *site, progress);
}

Status buildShard(const Recipe& recipe, Shard shard, const std::filesystem::path& folder, const Progress& progress) {
  if (!recipe.site.empty()) return fail("a world that starts from a site has no heights to share out.");
  FF_CHECK(checkRecipe(recipe));
  FF_TRY(const auto site, SiteWriter::open(folder, progress, BuildMemory::Owner::Shard));
  FF_TRY(const auto lock, FolderLock::take(folder, FolderLock::Kind::Shared));
  TerrainRecipe terrain = recipe.terrain;
  terrain.otherFiles = expectedFilesBesideTiles(recipe);
  return buildTerrainShard(terrain, shard, *site, progress);
}

}  // namespace farfield::builder
