#include <algorithm>
#include <iostream>

#include "cli/query/height_map.h"
#include "cli/query/queries.h"
#include "cli/query/terrain_mesh.h"
#include "cli/query/tree_table.h"
#include "core/native/file.h"
#include "import/letter_case.h"

namespace farfield::cli {
namespace {

struct ExportArguments {
  std::string site, output;
  std::optional<glm::dvec4> region;
  std::optional<double> spacing;
};

Result<Region> regionToExport(const ExportArguments& arguments, const Region& world) {
  if (!arguments.region) return world;
  const dvec2 a(arguments.region->x, arguments.region->y), b(arguments.region->z, arguments.region->w);
  const Region region{glm::max(glm::min(a, b), world.low), glm::min(glm::max(a, b), world.high)};
  if (region.size().x > 0 && region.size().y > 0) return region;
  return fail("the region holds nothing of the world, which runs from ", world.low.x, ",", world.low.y, " to ",
              world.high.x, ",", world.high.y, ".");
}

Status exportHeights(const ExportArguments& arguments, stream::SiteFolder& site, const Region& region, bool png) {
  FF_TRY(const HeightMap map, heightMapOf(site, region, arguments.spacing));
  const auto [lowest, highest] = std::ranges::minmax(map.heights.pixels);
  // Whole centimetres print exactly.
  const dvec2 range(std::floor(100.0 * lowest) / 100, std::floor(100.0 * highest + 1) / 100);
  FF_TRY(const Bytes file, png ? encodeHeightPng(map, range) : encodeGeoTiff(map, site.manifest().terrain));
  FF_CHECK(writeFile(arguments.output, file));
  std::cerr << concat("Wrote ", map.heights.size.x, " x ", map.heights.size.y, " heights, ", map.spacing().x, " x ",
                      map.spacing().y, " m apart.",
                      png ? concat(" Black is ", range.x, " m and white is ", range.y, " m.") : "", "\n");
  return {};
}

Status runExport(const ExportArguments& arguments) {
  const std::string extension = import::lowerCase(std::filesystem::path(arguments.output).extension().string());
  const bool heights = extension == ".tif" || extension == ".tiff" || extension == ".png";
  if (!heights && extension != ".glb" && extension != ".gltf" && extension != ".csv") {
    badUsage(
        "--output must end in .glb or .gltf for the terrain, in .tif or .png for its heights, or in .csv for the "
        "trees");
  }
  if (arguments.spacing && *arguments.spacing <= 0) badUsage("--spacing must be above zero");
  FF_TRY(const auto site, stream::SiteFolder::open(arguments.site));
  FF_TRY(const Region region, regionToExport(arguments, site->manifest().terrain.heights.extent()));
  if (heights) return exportHeights(arguments, *site, region, extension == ".png");
  if (extension == ".csv") {
    FF_TRY(const TreeTable table, tableOfTrees(*site, region));
    FF_CHECK(writeFile(arguments.output, table.csv));
    std::cerr << concat("Wrote ", table.trees, " trees.\n");
    return {};
  }
  FF_TRY(const TerrainMesh mesh, meshOfRegion(*site, region, arguments.spacing));
  FF_CHECK(writeFile(arguments.output, encodeGltf(mesh, extension == ".glb" ? GltfForm::Binary : GltfForm::Text)));
  std::cerr << concat("Wrote ", mesh.positions.size.x, " x ", mesh.positions.size.y,
                      " vertices on the ground. Between them the mesh strays by up to ",
                      std::ceil(mesh.error * 1000) / 1000, " m.\n");
  return {};
}

}  // namespace

void addExport(Command program) {
  Command command = program.subcommand(
      "export", "Write a region's terrain as glTF, its heights as GeoTIFF or PNG, or its trees as CSV",
      "farfield export site --region -500,-500,500,500 -o ground.glb");
  auto& arguments = command.arguments<ExportArguments>();
  command.option("SITE", arguments.site, "The site's folder", Need::Required);
  command.option("-o,--output FILE", arguments.output,
                 "A .glb or .gltf for the terrain, a .tif or .png for heights, a .csv for the trees", Need::Required);
  command.option("--region X0,Z0,X1,Z1", arguments.region,
                 "Two opposite corners, in metres; the whole world by default");
  command.option("--spacing M", arguments.spacing,
                 "Between vertices or heights; by default as fine as the ground needs, within limits");
  command.run([&arguments] { return runExport(arguments); });
}

}  // namespace farfield::cli
