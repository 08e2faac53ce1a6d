#include "cli/builder/recipe_arguments.h"

#include <algorithm>

#include "builder/base_site.h"
#include "import/elevation/color_heights.h"
#include "import/letter_case.h"

namespace farfield::cli {
namespace {

bool isToml(const std::string& file) { return import::lowerCase(file).ends_with(".toml"); }

void checkUsage(const RecipeArguments& arguments) {
  const import::ElevationOptions& elevation = arguments.elevation;
  if (arguments.inputs.size() > 1 && std::ranges::any_of(arguments.inputs, isToml)) {
    badUsage("give either one world.toml or elevation files");
  }
  if (arguments.noTrees && !arguments.trees.empty()) badUsage("--tree and --no-trees contradict each other");
  if (arguments.noEdits && !arguments.edits.empty()) badUsage("--edits and --no-edits contradict each other");
  if (arguments.treeHeight &&
      (arguments.trees.empty() || *arguments.treeHeight < 0.01 || *arguments.treeHeight > 1000)) {
    badUsage("--tree-height takes from 0.01 to 1000 metres, and needs a --tree");
  }
  if (arguments.trees.empty() && !(arguments.treeReading.up.empty() && arguments.treeReading.vertexColors.empty())) {
    badUsage("--up and --vertex-colors need a --tree. In world.toml, a species has the keys up and vertex_colors");
  }
  if (arguments.detail && (*arguments.detail < 0 || *arguments.detail > 4)) badUsage("--detail takes from 0 to 4");
  if (elevation.spacing && *elevation.spacing <= 0) badUsage("--spacing must be more than 0 metres");
  if (const Status known = elevation.encoding.empty() ? Status() : import::checkEncoding(elevation.encoding); !known) {
    badUsage(known.error().in("--encoding").message);
  }
  if (elevation.heightRange && elevation.heightRange->x > elevation.heightRange->y) {
    badUsage("--height-range takes the lower height first");
  }
}

void overrideElevation(import::ElevationOptions& options, const import::ElevationOptions& given) {
  if (given.spacing) options.spacing = given.spacing;
  if (given.heightRange) options.heightRange = given.heightRange;
  if (given.heightScale) options.heightScale = given.heightScale;
  if (given.nodata) options.nodata = given.nodata;
  if (given.rawSize) options.rawSize = given.rawSize;
  if (given.bounds) options.bounds = given.bounds;
  options.despike |= given.despike;
  if (!given.encoding.empty()) options.encoding = given.encoding;
  if (!given.band.empty()) options.band = given.band;
  if (!given.crs.empty()) options.crs = given.crs;
  if (!given.voids.empty()) options.voids = given.voids;
  if (!given.rawType.empty()) options.rawType = given.rawType;
  if (!given.byteOrder.empty()) options.byteOrder = given.byteOrder;
}

}  // namespace

void RecipeArguments::declare(Command command) {
  command.option("INPUT", inputs, "A world.toml, one or more elevation files, or a site to go on from", Need::Required);
  command.option("--tree MODEL", trees, "A glTF, GLB, OBJ or FBX model to plant; repeat it for a mix");
  command.option("--tree-height METRES", treeHeight, "Scale each --tree to this height");
  treeReading.declare(command);
  command.flag("--no-trees", noTrees, "Plant nothing");
  command.option("--material DIR", materials, "A ground material's folder or zip, or polyhaven:ID; may be repeated");
  command.option("--map FILE", maps, "OpenStreetMap data, as .osm or .osm.pbf; may be repeated");
  command.choice("--biome", biome, {builder::kBiomeNames.begin(), builder::kBiomeNames.end()},
                 "The default plants and ground, in place of those of the world's place");
  command.option("--land-cover FILE", landCover, "An ESA WorldCover raster that places them");
  command.option("--track FILE", tracks, "A route to show and follow, such as a GPX file; may be repeated");
  command.option("--edits FILE", edits, "A list of edits, one JSON object to a line");
  command.flag("--no-edits", noEdits, "Leave out the edits of the world.toml");
  command.option("--bounds W,S,E,N", elevation.bounds, "Keep only this part of the elevation, in degrees");
  command.option("--spacing METRES", elevation.spacing, "The distance between height samples");
  command.option("--height-range LOW,HIGH", elevation.heightRange, "The heights in metres of black and white");
  command.option("--height-scale METRES", elevation.heightScale, "Metres per stored unit of height");
  command.option("--encoding CODE", elevation.encoding,
                 "How colours hold heights: terrain-rgb, terrarium, gsi, or metres as RED,GREEN,BLUE,OFFSET");
  command.option("--band BAND", elevation.band, "The number or name of the band that holds the heights");
  command.option("--crs SYSTEM", elevation.crs, "The coordinate system of files that name none, such as EPSG:4326");
  command.option("--nodata VALUE", elevation.nodata, "A value that marks voids");
  command.choice("--voids", elevation.voids, {"sea", "ground"}, "What the voids that reach the edge are");
  command.option("--raw-size WIDTHxHEIGHT", elevation.rawSize, "The size of a headerless file");
  command.choice("--raw-type", elevation.rawType, {"uint8", "uint16", "int16", "uint32", "int32", "float32"},
                 "Its sample type");
  command.choice("--byte-order", elevation.byteOrder, {"little", "big"}, "Its byte order");
  command.flag("--despike", elevation.despike, "Remove the spikes and pits of noisy elevation");
  command.flag("--no-lakes", noLakes, "Take no level patch or pit of the elevation for a lake");
  command.flag("--no-streams", noStreams, "Lay no streams along the valleys");
  command.option("--detail STRENGTH", detail, "Synthesise relief finer than the source; 1 looks like mountain ground");
}

Result<builder::Recipe> RecipeArguments::read(const Progress& progress) const {
  checkUsage(*this);
  builder::Recipe recipe;
  if (isToml(inputs[0])) {
    FF_TRY(recipe, builder::readRecipe(inputs[0], import::Reach::Anywhere, progress));
  } else if (std::error_code absent;
             inputs.size() == 1 &&
             std::filesystem::exists(std::filesystem::path(inputs[0]) / world::kManifestName, absent)) {
    FF_TRY(recipe, builder::recipeOfSite(inputs[0]));
  } else {
    recipe.terrain.sources.assign(inputs.begin(), inputs.end());
  }
  overrideElevation(recipe.terrain.elevation, elevation);
  if (!edits.empty() || noEdits) recipe.edits = edits;
  recipe.maps.insert(recipe.maps.end(), maps.begin(), maps.end());
  if (!biome.empty()) recipe.biome.name = biome;
  if (!landCover.empty()) recipe.biome.landCover = landCover;
  if (noEdits) recipe.scenarios.clear();
  recipe.tracks.insert(recipe.tracks.end(), tracks.begin(), tracks.end());
  if (detail) recipe.terrain.detail = float(*detail);
  recipe.terrain.lakes &= !noLakes;
  recipe.terrain.streams &= !noStreams;
  recipe.trees = (recipe.trees || !trees.empty()) && !noTrees;
  for (const std::string& model : trees) {
    recipe.species.push_back({.model = model,
                              .reading = treeReading.options(),
                              .stance = {.height = treeHeight},
                              .placement = builder::Placement::Automatic});
  }
  for (const std::string& source : materials) recipe.materials.push_back({builder::materialFrom(source)});
  return recipe;
}

}  // namespace farfield::cli
