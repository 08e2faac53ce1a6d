#include "cli/builder/init.h"

#include <iostream>

#include "core/native/file.h"
#include "import/toml/toml_value.h"

namespace farfield::cli {
namespace {

constexpr std::string_view kRecipeHead = R"(# Build this world with: farfield build world.toml -o site
# Paths are relative to this file. Lengths are metres and angles degrees.
# Remove the # before a line to use it. docs/world-toml.md lists every key.

# title = "My world"
# biome = "alpine"                  # or temperate, boreal, mediterranean, tropical, savanna, desert, polar
# tree_line = 2200                  # by default, the biome and both lines follow the world's place
# snow_line = 2900
# trees = false                     # plant nothing
# edits = "edits.jsonl"             # sculpting, planting and roads; 'farfield studio world.toml' writes them
# track = "hike.gpx"                # a route to show and follow

[terrain]
source = )";

constexpr std::string_view kRecipeTail = R"(
# spacing = 30                      # between samples, if the file does not say
# height_range = [0, 2500]          # of black and white, for an image
# detail = 1                        # synthesised relief finer than the source
# lakes = false                     # take no level patch for a lake
# streams = false                   # lay no streams along the valleys

# Without [[materials]], the starter set covers the ground. Later materials cover earlier ones.
# [[materials]]
# source = "materials/grass"        # a folder as Poly Haven or ambientCG ship it

# [[materials]]
# source = "materials/rock"
# tile_size = 4.0
# relief = 0.10
# slope = [35, 90]                  # also altitude = [low, high] and mask = "roads.png"

# Without [[species]], the starter set is planted.
# [[species]]
# model = "pine.glb"                # glTF, GLB, OBJ or FBX
# add = true                        # beside the starter set, and not in its place; materials take it too
# height = 15
# spacing = 6
# altitude = [0, 2200]              # also slope and mask; or points = "inventory.csv"
# tree_line = 300                   # thins out over the top 300 m of its altitude range
# clumping = 0.25                   # the share of the ground left as clearings
# tint_variation = 0.15
# sway = 0.01

# [[features]]
# source = "paths.geojson"          # or a Shapefile, GeoPackage or KML, in any coordinate system
# type = "road"
# width = 3                         # or the name of an attribute

# [climate]
# sun_azimuth = 215                 # clockwise from north
# sun_elevation = 38
# water_level = 0

# [start]                           # X east, Y up, Z south; X and Z are 0 at the world's centre
# eye = [0, 3000, 0]
# at = [0, 2500, -2000]

# [[credits]]
# title = "Elevation"
# author = "NASA"
# license = "Public domain"
)";

struct InitArguments {
  std::string elevation, output = "world.toml";
};

Status writeRecipe(const InitArguments& arguments) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const bool printed = arguments.output == "-";
  if (!printed && fs::exists(fs::symlink_status(arguments.output, ignored))) {
    return fail(arguments.output, " already exists, and was left as it is. Name another file with -o.");
  }
  fs::path source = arguments.elevation.empty() ? "elevation.tif" : arguments.elevation;
  if (!arguments.elevation.empty()) {
    if (!fs::exists(source, ignored)) return fail(arguments.elevation, ": there is no such elevation file.");
    if (source.is_relative()) source = fs::proximate(source, fs::absolute(arguments.output).parent_path());
  }
  const std::string text = concat(kRecipeHead, import::tomlString(source.generic_string()), kRecipeTail);
  if (printed) {
    std::cout << text;
    return {};
  }
  FF_CHECK(writeFile(arguments.output, text));
  std::cerr << "Wrote " << arguments.output << ". Edit it, then run: farfield build " << arguments.output
            << " -o site\n";
  return {};
}

}  // namespace

void addInitCommand(Command program) {
  Command command = program.subcommand("init", "Write a commented world.toml", "farfield init N42E001.hgt");
  auto& arguments = command.arguments<InitArguments>();
  command.option("ELEVATION", arguments.elevation, "The elevation file that it names");
  command.option("-o,--output FILE|-", arguments.output, "Where to write it, instead of world.toml; - prints it");
  command.run([&arguments] { return writeRecipe(arguments); });
}

}  // namespace farfield::cli
