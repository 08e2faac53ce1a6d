#include "cli/commands.h"

#include <algorithm>
#include <format>
#include <iostream>
#include <set>

#include <nlohmann/json.hpp>

#include "builder/impostor/impostor.h"
#include "builder/starter/starter_set.h"
#include "cli/bake/bake_model.h"
#include "cli/shell/model_arguments.h"
#include "gpu/native/headless.h"

namespace farfield::cli {
namespace {

namespace fs = std::filesystem;

struct BakeArguments {
  std::vector<std::string> models;
  std::string output, convention = "farfield", normals = "model";
  builder::AtlasRecipe atlas;
  ModelArguments reading;
  int samples = impostor::BakeOptions().samples;
  std::optional<double> height;
  bool mips = false, json = false;
};

BakeJob jobOf(const BakeArguments& arguments) {
  const auto grid = arguments.atlas.grid();
  if (!grid) badUsage(grid.error().message);
  if (arguments.height && !(*arguments.height > 0 && *arguments.height <= 1e4)) {
    badUsage("--height must be above 0 and at most 10000 metres");
  }
  const impostor::Convention convention = *impostor::conventionNamed(arguments.convention);
  BakeJob job{.baking = {.grid = *grid, .tilePixels = arguments.atlas.tileSize, .samples = arguments.samples},
              .exporting = {convention, arguments.normals == "view", arguments.mips},
              .height = arguments.height,
              .reading = arguments.reading.options()};
  for (const Status& valid : {job.baking.check(), impostor::checkConvention(convention, grid->layout)}) {
    if (!valid) badUsage(valid.error().message);
  }
  return job;
}

/// Many models go into folders of their own, named after their files or, where those repeat, after their folders too.
std::vector<fs::path> foldersOf(const BakeArguments& arguments) {
  if (arguments.models.size() == 1) return {arguments.output};
  std::vector<fs::path> folders;
  std::set<std::string> taken;
  for (const fs::path model : arguments.models) {
    const auto sameStem = [&](const fs::path& other) { return other.stem() == model.stem(); };
    std::string wanted = builder::starterName(model).value_or(model.stem().string());
    if (std::ranges::count_if(arguments.models, sameStem) > 1) {
      wanted = concat(fs::absolute(model).lexically_normal().parent_path().filename().string(), "-", wanted);
    }
    std::string name = wanted;
    for (int copy = 2; !taken.insert(name).second; ++copy) name = concat(wanted, "-", copy);
    folders.push_back(fs::path(arguments.output) / name);
  }
  return folders;
}

nlohmann::ordered_json jsonOf(const std::string& model, const fs::path& folder, const BakeReport& report) {
  const auto rounded = [](double value) { return *parseNumber(std::format("{:.5g}", value)); };
  return {{"model", model},
          {"output", folder.string()},
          {"triangles", report.triangles},
          {"height_m", rounded(report.height)},
          {"silhouette_iou", rounded(report.match.silhouetteIou)},
          {"luminance_ratio", rounded(report.match.luminanceRatio)},
          {"worst_luminance_ratio", rounded(report.match.worstLuminanceRatio())},
          {"coverage_ratio", rounded(report.match.coverageRatio)},
          {"color_rmse", rounded(report.match.colorRmse)},
          {"four_tile_color_rmse", rounded(report.classicMatch.colorRmse)},
          {"bytes", report.bytes},
          {"bake_seconds", rounded(report.seconds)}};
}

Status bakeModels(const BakeArguments& arguments) {
  const BakeJob job = jobOf(arguments);
  const std::vector<fs::path> folders = foldersOf(arguments);
  FF_TRY(const gpu::NativeDevice native, gpu::openDevice());
  auto reports = nlohmann::ordered_json::array();
  for (size_t i = 0; i < folders.size(); ++i) {
    const auto report = bakeModel(*native.device, arguments.models[i], job, folders[i]);
    if (!report && folders.size() == 1) return report.error();
    if (!report) {
      std::cerr << "error: " << report.error().message << '\n';
      continue;
    }
    reports.push_back(jsonOf(arguments.models[i], folders[i], *report));
    if (arguments.json) continue;
    std::cout << std::format("{}: {} triangles, {:.3g} m tall, silhouette IoU {:.3f}, luminance ratio {:.3f}\n",
                             folders[i].string(), report->triangles, report->height, report->match.silhouetteIou,
                             report->match.luminanceRatio);
  }
  if (arguments.json) {
    std::cout
        << (folders.size() == 1 ? reports[0] : reports).dump(2, ' ', false, nlohmann::json::error_handler_t::replace)
        << '\n';
  }
  if (reports.size() == folders.size()) return {};
  return fail(folders.size() - reports.size(), " of ", folders.size(), " models could not be baked");
}

}  // namespace

void addBakeCommands(Command program) {
  Command command = program.subcommand("bake", "Bake impostor atlases for another engine, and measure their match",
                                       "farfield bake pine.glb -o pine-impostor --json");
  auto& arguments = command.arguments<BakeArguments>();
  const auto choices = [](const auto& names) { return std::vector<std::string>(names.begin(), names.end()); };
  command.option("MODEL", arguments.models, "glTF, GLB, OBJ or FBX files, or starter:NAME", Need::Required);
  command.option("-o,--output DIR", arguments.output, "Where to write; many models get a folder each", Need::Required);
  command.choice("--layout", arguments.atlas.layout, choices(world::kAtlasLayoutNames), "Which views to bake");
  command.option("--frames N", arguments.atlas.frames,
                 "Views along a side of an octahedral layout, or around the others");
  command.option("--rows N", arguments.atlas.rows,
                 "Rows of the azimuth-elevation layout (5); odd counts have a level row");
  command.option("--tile-size PIXELS", arguments.atlas.tileSize, "A power of two from 16 to 1024 (128)");
  command.option("--samples N", arguments.samples, concat("A texel takes N x N + 1 samples (", arguments.samples, ")"));
  command.option("--height METRES", arguments.height, "Scale the model to this height, and stand it on the origin");
  arguments.reading.declare(command);
  command.choice("--convention", arguments.convention, choices(impostor::kConventionNames), "Whose files to write");
  command.choice("--normals", arguments.normals, {"model", "view"},
                 "The space of the normals; the other conventions use view");
  command.flag("--mips", arguments.mips, "Also write every smaller size, down to tiles of 4 pixels");
  command.flag("--json", arguments.json, "Print the measurements as JSON");
  command.run([&arguments] { return bakeModels(arguments); });
}

}  // namespace farfield::cli
