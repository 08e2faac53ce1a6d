#include "builder/material/material.h"

#include <algorithm>

#include "builder/starter/starter_set.h"
#include "core/hash.h"
#include "import/material/poly_haven.h"
#include "world/ground/native/map_files.h"

namespace farfield::builder {
namespace {

// Raise this when the same sources come to give other files.
constexpr uint64_t kMaterialRevision = 2;
constexpr int kCoarseMapSize = 128;

Status addLayerMaps(const MaterialRecipe& recipe, world::SourceMaps source, SiteWriter& site,
                    world::GroundLayer& layer) {
  if (source.color.pixels.empty()) return fail("it has no colour map");
  if (!recipe.normals.empty()) {
    source.convention = recipe.normals == "dx" ? world::NormalConvention::DirectX : world::NormalConvention::OpenGl;
  }
  const world::MatchedMaps maps = world::matchMaps(source, recipe.resolution, recipe.rawHeights, layer);
  const auto add = [&](std::span<const uint8_t> content) { return site.add(content); };
  std::vector sides{maps.color.size.x};
  if (sides[0] > 2 * kCoarseMapSize) sides.insert(sides.begin(), kCoarseMapSize);
  for (const int side : sides) {
    FF_TRY(layer.maps.emplace_back(), world::writeGroundMaps(world::packMaps(maps, side), add));
  }
  return {};
}

uint64_t keyOfMapFiles(std::span<const import::MapFile> files) {
  uint64_t key = 0;
  for (const import::MapFile& file : files) {
    for (const world::MapUse& use : file.map.uses) key = 31 * key + 4 * uint64_t(use.role) + uint64_t(use.channel);
    key = hashBytes(file.content, 3 * key + uint64_t(file.map.convention));
  }
  return key;
}

/// Without a trailing slash.
std::filesystem::path sourceOf(const MaterialRecipe& recipe) {
  return recipe.source.has_filename() ? recipe.source : recipe.source.parent_path();
}

std::vector<import::StatedMapFile> statedMapsOf(const MaterialRecipe& recipe) {
  using enum world::MapRole;
  constexpr std::array<std::string_view, 4> kChannels{"red", "green", "blue", "alpha"};
  std::vector<import::StatedMapFile> stated;
  for (const auto& [role, map] : {std::pair{Color, MapRecipe{recipe.colorMap}},
                                  {Height, recipe.heightMap},
                                  {Normal, {recipe.normalMap}},
                                  {Roughness, recipe.roughnessMap},
                                  {Gloss, recipe.glossMap},
                                  {Occlusion, recipe.occlusionMap}}) {
    if (map.source.empty()) continue;
    const auto channel = size_t(std::ranges::find(kChannels, map.channel) - kChannels.begin());
    stated.push_back({role, map.source, channel < kChannels.size() ? std::optional(int(channel)) : std::nullopt});
  }
  return stated;
}

/// Also gives the recipe the name and the size that it lacks.
Result<std::vector<import::MapFile>> downloadMaps(MaterialRecipe& recipe, BuiltMaterial& built,
                                                  const Progress& progress) {
  const std::string id = import::polyHavenId(sourceOf(recipe)).value_or("");
  FF_TRY(auto downloaded, downloadMaterial(import::PolyHaven::fromEnvironment(), id, recipe.resolution, progress));
  built.credit = downloaded.credit;
  if (recipe.name.empty()) recipe.name = id;
  if (!recipe.tileSize) {
    recipe.tileSize = downloaded.width;
    progress.advise(concat("Material ", recipe.name, ": ", recipe.tileWidth(), " m across",
                           downloaded.width ? ", as Poly Haven states" : " is assumed. If it is not, set tile_size"),
                    {recipe.table + ".tile_size"});
  }
  return std::move(downloaded.files);
}

/// Also gives the recipe the name that it lacks.
Result<std::vector<import::MapFile>> readMaps(MaterialRecipe& recipe, const Progress& progress) {
  FF_TRY(auto files, import::readMapFiles(sourceOf(recipe), recipe.resolution, statedMapsOf(recipe)));
  if (recipe.name.empty()) recipe.name = (recipe.source.empty() ? recipe.colorMap : sourceOf(recipe)).stem().string();
  std::string unused;
  for (const std::string& name : files.unused) unused += concat(unused.empty() ? "" : ", ", name);
  if (!unused.empty()) progress.note(concat("Material ", recipe.name, " does not use ", unused));
  return std::move(files.maps);
}

Result<BuiltMaterial> buildFromSource(MaterialRecipe recipe, SiteWriter& site, const Progress& progress) {
  BuiltMaterial built;
  FF_CHECK(describeLayer(recipe, built.layer));
  FF_TRY(const auto files,
         import::polyHavenId(sourceOf(recipe)) ? downloadMaps(recipe, built, progress) : readMaps(recipe, progress));
  const auto decode = [&] { return import::decodeMapFiles(files, recipe.resolution); };
  FF_TRY(built.layer, buildMaterial(recipe, keyOfMapFiles(files), decode, site, progress));
  if (recipe.relief > 0 && built.layer.relief == 0) {
    progress.note(concat("Material ", recipe.name, " has no height map, or a constant one, so it is drawn flat"));
  }
  return built;
}

}  // namespace

Status describeLayer(const MaterialRecipe& recipe, world::GroundLayer& layer) {
  constexpr std::array<std::string_view, 3> kCovers{"none", "grass", "stones"};
  const auto cover = std::ranges::find(kCovers, recipe.cover) - kCovers.begin();
  if (size_t(cover) == kCovers.size()) return fail(R"(cover must be "none", "grass" or "stones")");
  if (!recipe.normals.empty() && recipe.normals != "gl" && recipe.normals != "dx") {
    return fail(R"(normals must be "gl" or "dx")");
  }
  if (recipe.resolution < world::kMinGroundMapSize || recipe.resolution > world::kMaxGroundMapSize) {
    return fail("resolution must be from ", world::kMinGroundMapSize, " to ", world::kMaxGroundMapSize, " texels");
  }
  layer.name = recipe.name;
  layer.border = recipe.border;
  layer.paving = recipe.paving;
  layer.shore = recipe.shore;
  layer.snow = recipe.snow;
  layer.variation = recipe.variation;
  layer.cover = world::GroundCover(cover);
  layer.coverDensity = recipe.coverDensity;
  return layer.check();
}

Status checkMaterialSource(const MaterialRecipe& recipe) {
  if (recipe.source.empty() && recipe.colorMap.empty())
    return fail(R"(a material needs the key "source" or "color_map".)");
  if (!recipe.roughnessMap.source.empty() && !recipe.glossMap.source.empty()) {
    return fail("a material has both roughness_map and gloss_map, which say the same. Keep one.");
  }
  const bool isOnDisk = !import::polyHavenId(sourceOf(recipe)) && !starterName(recipe.source);
  if (!isOnDisk && !statedMapsOf(recipe).empty()) {
    return fail(recipe.source.filename().string(),
                " has its own maps. Remove the keys that name others, or the source.");
  }
  if (!isOnDisk || recipe.source.empty()) return {};
  const Status found = import::checkMaterialExists(sourceOf(recipe));
  if (found) return {};
  return found.error().in(recipe.source.string());
}

Result<BuiltMaterial> buildMaterial(const MaterialRecipe& recipe, SiteWriter& site, const Progress& progress) {
  Result<BuiltMaterial> built = buildFromSource(recipe, site, progress);
  if (built || recipe.source.empty()) return built;
  return built.error().in((import::polyHavenId(recipe.source) ? recipe.source.filename() : recipe.source).string());
}

Result<world::GroundLayer> buildMaterial(const MaterialRecipe& recipe, uint64_t contentKey,
                                         const std::function<Result<world::SourceMaps>()>& make, SiteWriter& site,
                                         const Progress& progress) {
  world::GroundLayer layer{.tileSize = vec2(recipe.tileWidth()), .relief = recipe.relief};
  FF_CHECK(describeLayer(recipe, layer));
  const auto withMaps = [&]() -> Result<world::GroundLayer> {
    const std::string task = concat("Material ", recipe.name);
    progress.step(task, 0);
    FF_TRY(world::SourceMaps source, make());
    FF_CHECK(addLayerMaps(recipe, std::move(source), site, layer));
    progress.step(task, 1);
    return layer;
  };
  const std::string inputs = concat("material ", kMaterialRevision, " ", recipe.tileWidth(), " ", recipe.relief, " ",
                                    int(recipe.rawHeights), " ", recipe.resolution, " ", recipe.normals);
  FF_TRY(layer, site.cached<world::GroundLayer>(hashBytes(Bytes(inputs.begin(), inputs.end()), contentKey), withMaps));
  FF_CHECK(describeLayer(recipe, layer));
  return layer;
}

}  // namespace farfield::builder
