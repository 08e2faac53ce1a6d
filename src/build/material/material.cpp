#include "build/material/material.h"

#include <algorithm>

#include "core/hash.h"
#include "import/material/poly_haven.h"
#include "world/ground/native/map_files.h"

namespace farfield::build {
namespace {

// Raise this when the same sources come to give other files.
constexpr uint64_t kMaterialRevision = 1;
constexpr int kCoarseMapSize = 128;
constexpr std::string_view kPolyHavenPrefix = "polyhaven:";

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
    key = hashBytes(file.content, key + 8 * uint64_t(file.map.role) + uint64_t(file.map.convention));
  }
  return key;
}

/// Without a trailing slash.
std::filesystem::path sourceOf(const MaterialRecipe& recipe) {
  return recipe.source.has_filename() ? recipe.source : recipe.source.parent_path();
}

bool namesPolyHaven(const std::filesystem::path& source) {
  return source.filename().string().starts_with(kPolyHavenPrefix);
}

Result<BuiltMaterial> buildFromSource(MaterialRecipe recipe, SiteWriter& site, const Progress& progress) {
  BuiltMaterial built;
  FF_CHECK(describeLayer(recipe, built.layer));
  const std::filesystem::path source = sourceOf(recipe);
  std::string name = source.stem().string();
  std::vector<import::MapFile> files;
  if (namesPolyHaven(source)) {
    name = source.filename().string().substr(kPolyHavenPrefix.size());
    FF_TRY(auto downloaded, downloadMaterial(import::PolyHaven::fromEnvironment(), name, recipe.resolution, progress));
    files = std::move(downloaded.files);
    built.credit = downloaded.credit;
  } else {
    FF_TRY(files, import::readMapFiles(source, recipe.resolution));
  }
  if (recipe.name.empty()) recipe.name = name;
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
  layer.variation = recipe.variation;
  layer.cover = world::GroundCover(cover);
  layer.coverDensity = recipe.coverDensity;
  return layer.check();
}

Status checkMaterialSource(const MaterialRecipe& recipe) {
  if (namesPolyHaven(sourceOf(recipe))) return {};
  const Status found = import::checkMaterialExists(sourceOf(recipe));
  if (found) return {};
  return found.error().in(recipe.source.string());
}

Result<BuiltMaterial> buildMaterial(const MaterialRecipe& recipe, SiteWriter& site, const Progress& progress) {
  Result<BuiltMaterial> built = buildFromSource(recipe, site, progress);
  if (built) return built;
  return built.error().in((namesPolyHaven(recipe.source) ? recipe.source.filename() : recipe.source).string());
}

Result<world::GroundLayer> buildMaterial(const MaterialRecipe& recipe, uint64_t contentKey,
                                         const std::function<Result<world::SourceMaps>()>& make, SiteWriter& site,
                                         const Progress& progress) {
  world::GroundLayer layer{.tileSize = vec2(recipe.tileSize), .relief = recipe.relief};
  FF_CHECK(describeLayer(recipe, layer));
  const auto withMaps = [&]() -> Result<world::GroundLayer> {
    const std::string task = concat("Material ", recipe.name);
    progress.step(task, 0);
    FF_TRY(world::SourceMaps source, make());
    FF_CHECK(addLayerMaps(recipe, std::move(source), site, layer));
    progress.step(task, 1);
    return layer;
  };
  const std::string inputs = concat("material ", kMaterialRevision, " ", recipe.tileSize, " ", recipe.relief, " ",
                                    int(recipe.rawHeights), " ", recipe.resolution, " ", recipe.normals);
  FF_TRY(layer, site.cached<world::GroundLayer>(hashBytes(Bytes(inputs.begin(), inputs.end()), contentKey), withMaps));
  FF_CHECK(describeLayer(recipe, layer));
  return layer;
}

}  // namespace farfield::build
