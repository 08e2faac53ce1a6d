#include "builder/terrain/build_terrain.h"

#include "builder/terrain/field_grid.h"
#include "builder/terrain/file_limit.h"
#include "builder/terrain/kept_advice.h"
#include "builder/terrain/overlays.h"
#include "builder/terrain/pyramid_builder.h"
#include "import/elevation/elevation.h"

namespace farfield::builder {
namespace {

/// Every tile is an entry in the manifest, so large worlds get larger tiles.
world::Pyramid heightPyramid(ivec2 samples, dvec2 spacing) {
  const bool large = int64_t(samples.x) * samples.y > 20'000 * 20'000 || std::max(samples.x, samples.y) > 32'769;
  return {.samples = samples,
          .origin = -dvec2(samples - 1) * spacing / 2.0,
          .spacing = spacing,
          .tileCells = large ? 512 : 256};
}

Result<import::Elevation> generatedElevation(const TerrainRecipe& recipe) {
  const dvec2 spacing(recipe.generated.spacing),
      samples = glm::max(glm::round(recipe.generatedSize / spacing), 1.0) + 1.0;
  FF_CHECK(import::checkGridSize(samples));
  return import::Elevation{.heights = gridOfField(recipe.generated, heightPyramid(samples, spacing),
                                                  {-world::kMaxHeight, world::kMaxHeight}),
                           .layout = {.samples = samples, .spacing = spacing},
                           .step = import::fineStep(spacing),
                           .voids = [] { return 0; },
                           .hash = recipe.generated.key};
}

Result<import::Elevation> elevationOf(const TerrainRecipe& recipe, const Progress& progress) {
  return recipe.generated ? generatedElevation(recipe)
                          : import::openElevation(recipe.sources, recipe.elevation, progress);
}

PyramidJob heightJob(const import::Elevation& elevation, const TerrainRecipe& recipe) {
  // The finest drape, in the largest tiles.
  constexpr int kDrapeFiles = 341;
  world::Pyramid pyramid = heightPyramid(elevation.layout.samples, elevation.layout.spacing);
  fitTiles(pyramid, mostFiles(pyramid.samples) - recipe.otherFiles - kFilesKeptForCover -
                        (recipe.drape.empty() ? 0 : kDrapeFiles));
  pyramid.step = elevation.step;
  pyramid.offset = elevation.offset;
  return {pyramid, Content::Heights, {elevation.heights}, elevation.hash, elevation.voids, "Terrain"};
}

void describe(const world::Terrain& terrain, const Progress& progress) {
  const auto rounded = [](double value, double per) { return std::round(value * per) / per; };
  const dvec2 size = terrain.heights.extent().size(), spacing = terrain.heights.spacing;
  const bool inKilometres = std::max(size.x, size.y) >= 2000;
  const dvec2 shown = inKilometres ? size / 1000.0 : size;
  progress.note(concat("Terrain: extent ", rounded(shown.x, 100), " x ", rounded(shown.y, 100),
                       inKilometres ? " km, " : " m, ", terrain.heights.samples.x, " x ", terrain.heights.samples.y,
                       " samples, spacing ", rounded(spacing.x, 1000), " x ", rounded(spacing.y, 1000), " m, heights ",
                       rounded(terrain.heightRange().x, 100), " to ", rounded(terrain.heightRange().y, 100), " m, ",
                       terrain.voids, " voids filled."));
  if (const auto& place = terrain.georeference) {
    progress.note(concat("The centre is at longitude ", place->centre.x, ", latitude ", place->centre.y, "."));
  }
}

}  // namespace

Result<world::Terrain> buildTerrain(const TerrainRecipe& recipe, std::span<const MaskRecipe> masks, SiteWriter& site,
                                    const Progress& progress) {
  KeptAdvice advice(progress);
  FF_TRY(const import::Elevation elevation, elevationOf(recipe, advice.recorder()));
  FF_TRY(const BuiltPyramid heights, buildPyramid(heightJob(elevation, recipe), site, progress));
  FF_CHECK(advice.repeatEarlier(elevation.hash, site));
  world::Terrain terrain{.heights = heights.pyramid,
                         .heldSteps = true,
                         .detail = {.strength = recipe.detail},
                         .georeference = elevation.layout.georeference,
                         .sourceCentre = elevation.layout.sourceCentre,
                         .voids = heights.voids};
  describe(terrain, progress);
  if (!recipe.drape.empty()) {
    const int files = filesLeft(terrain, recipe.otherFiles) - kFilesKeptForCover;
    FF_TRY(terrain.drape, buildDrape(terrain, recipe.drape, files, site, progress));
  }
  FF_CHECK(buildMasks(terrain, masks, recipe.otherFiles, site, progress));
  return terrain;
}

Status buildTerrainShard(const TerrainRecipe& recipe, Shard shard, SiteWriter& site, const Progress& progress) {
  if (shard.index < 0 || shard.index >= shard.count) return fail("there is no such shard.");
  FF_TRY(const import::Elevation elevation, elevationOf(recipe, progress));
  return buildStrips(heightJob(elevation, recipe), shard, site, progress);
}

}  // namespace farfield::builder
