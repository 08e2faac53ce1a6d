// Generates the starter set, and stores it as small sites: level ground on which every member appears.
#include <iostream>

#include "builder/build.h"
#include "starter/grounds.h"
#include "starter/models.h"

namespace farfield {
namespace {

constexpr double kWidth = 140;

template <class Pixel>
uint64_t hashPixels(const Raster<Pixel>& raster, uint64_t seed) {
  return hashBytes({reinterpret_cast<const uint8_t*>(raster.pixels.data()), raster.pixels.size() * sizeof(Pixel)},
                   seed);
}

void addMaterial(builder::Recipe& recipe, std::string_view name, const starter::Canvas& canvas) {
  const world::SourceMaps& maps = canvas.maps();
  const uint64_t key =
      hashPixels(maps.color, hashPixels(maps.height, hashPixels(maps.normal, hashPixels(maps.roughness, 0))));
  const auto strip = float(recipe.materials.size());
  recipe.materials.push_back({.material = builder::materialFrom(concat("starter:", name)),
                              .rule = {.altitude = vec2(strip / world::kMaxGroundLayers, 2)},
                              .generated = {key, [maps]() -> Result<world::SourceMaps> { return maps; }}});
}

Status addSpecies(builder::Recipe& recipe, const std::string& name, Result<world::Model> made,
                  const builder::AtlasRecipe& atlas = {}, float sink = 0) {
  FF_TRY(const world::Model model, std::move(made));
  recipe.species.push_back(
      {.generated = {hashBytes(world::encodeModel(model)), [model]() -> Result<world::Model> { return model; }},
       .stance = {.keepOrigin = true, .sink = sink},
       .impostor = atlas,
       .species = {.name = name},
       .spacing = 18});
  return {};
}

builder::Recipe volumeOf(std::span<const starter::GroundPainter> grounds) {
  const auto ramp = [](dvec2 position) { return float(position.x / kWidth + 0.5); };
  builder::Recipe recipe{.title = "The starter set",
                         .terrain = {.generated = {ramp, 4, 1}, .generatedSize = dvec2(kWidth)},
                         .viewer = false};
  for (const starter::GroundPainter& ground : grounds) addMaterial(recipe, ground.name, ground.paint(ground.pixels));
  return recipe;
}

/// Those of one kind of tree come together, and the grown one first.
Status addForm(builder::Recipe& recipe, starter::Age age, Result<world::Model> (*make)(starter::Age)) {
  const world::Species last = recipe.species.back().species;
  const std::string grown = last.formOf.empty() ? last.name : last.formOf;
  const bool old = age == starter::Age::Old;
  FF_CHECK(addSpecies(recipe, (old ? "old-" : "young-") + grown, make(age), {.frames = 8, .tileSize = old ? 128 : 64}));
  recipe.species.back().species.formOf = grown;
  recipe.species.back().species.autumn = last.autumn;
  return {};
}

Status addMildSpecies(builder::Recipe& recipe) {
  const builder::AtlasRecipe small{.frames = 8, .tileSize = 64};
  using enum starter::Age;
  const auto sheds = [&](world::Autumn autumn) { recipe.species.back().species.autumn = autumn; };
  FF_CHECK(addSpecies(recipe, "spruce", starter::makeSpruce()));
  FF_CHECK(addForm(recipe, Old, starter::makeSpruce));
  FF_CHECK(addForm(recipe, Young, starter::makeSpruce));
  FF_CHECK(addSpecies(recipe, "larch", starter::makeLarch()));
  sheds(world::Autumn::Gold);
  FF_CHECK(addSpecies(recipe, "pine", starter::makePine()));
  FF_CHECK(addForm(recipe, Old, starter::makePine));
  FF_CHECK(addSpecies(recipe, "beech", starter::makeBeech()));
  sheds(world::Autumn::Copper);
  FF_CHECK(addForm(recipe, Old, starter::makeBeech));
  FF_CHECK(addForm(recipe, Young, starter::makeBeech));
  FF_CHECK(addSpecies(recipe, "birch", starter::makeBirch()));
  sheds(world::Autumn::Gold);
  FF_CHECK(addSpecies(recipe, "bush", starter::makeBush(), small));
  sheds(world::Autumn::Red);
  FF_CHECK(addSpecies(recipe, "boulder", starter::makeBoulder(), small, 0.3f));
  FF_CHECK(addSpecies(recipe, "crag", starter::makeCrag(starter::paintRock(512), 1), small));
  recipe.species.back().species.crag = true;
  FF_CHECK(addSpecies(recipe, "snag", starter::makeSnag(), {.frames = 6}));
  FF_CHECK(addSpecies(recipe, "log", starter::makeLog(), small));
  recipe.species.back().species.lies = true;
  return {};
}

Status addWarmSpecies(builder::Recipe& recipe) {
  const builder::AtlasRecipe large{.frames = 10}, medium{.frames = 8}, small{.frames = 8, .tileSize = 64};
  FF_CHECK(addSpecies(recipe, "holm-oak", starter::makeHolmOak(), large));
  FF_CHECK(addForm(recipe, starter::Age::Old, starter::makeHolmOak));
  FF_CHECK(addForm(recipe, starter::Age::Young, starter::makeHolmOak));
  FF_CHECK(addSpecies(recipe, "cypress", starter::makeCypress(), medium));
  FF_CHECK(addSpecies(recipe, "acacia", starter::makeAcacia(), medium));
  FF_CHECK(addForm(recipe, starter::Age::Old, starter::makeAcacia));
  FF_CHECK(addSpecies(recipe, "rainforest-tree", starter::makeRainforestTree(), large));
  FF_CHECK(addForm(recipe, starter::Age::Old, starter::makeRainforestTree));
  FF_CHECK(addForm(recipe, starter::Age::Young, starter::makeRainforestTree));
  FF_CHECK(addSpecies(recipe, "kapok", starter::makeKapok(), medium));
  FF_CHECK(addSpecies(recipe, "palm", starter::makePalm(), medium));
  FF_CHECK(addSpecies(recipe, "tree-fern", starter::makeTreeFern(), small));
  FF_CHECK(addSpecies(recipe, "cactus", starter::makeCactus(), small));
  FF_CHECK(addSpecies(recipe, "sandstone-crag", starter::makeCrag(starter::paintSandstone(512), 0.3f), small));
  recipe.species.back().species.crag = true;
  return addSpecies(recipe, "scrub", starter::makeScrub(), small);
}

Status buildStarterSet(const std::filesystem::path& folder) {
  const std::span grounds(starter::kGroundPainters);
  std::array volumes{volumeOf(grounds.first(world::kMaxGroundLayers)),
                     volumeOf(grounds.subspan(world::kMaxGroundLayers))};
  FF_CHECK(addMildSpecies(volumes[0]));
  FF_CHECK(addWarmSpecies(volumes[1]));
  for (size_t i = 0; i < volumes.size(); ++i) {
    FF_CHECK(builder::buildSite(volumes[i], folder / builder::kStarterVolumes[i],
                                {.note = [](std::string_view line) { std::cerr << line << '\n'; }}));
  }
  return {};
}

}  // namespace
}  // namespace farfield

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: farfield-starter FOLDER\n";
    return 2;
  }
  const farfield::Status status = farfield::buildStarterSet(argv[1]);
  if (!status) std::cerr << "error: " << status.error().message << '\n';
  return status ? 0 : 1;
}
