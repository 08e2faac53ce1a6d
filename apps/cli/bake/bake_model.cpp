#include "cli/bake/bake_model.h"

#include <chrono>
#include <iostream>

#include "builder/starter/starter_set.h"
#include "cli/bake/contact_sheet.h"
#include "cli/bake/engine_files.h"
#include "core/native/file.h"
#include "import/image_file.h"
#include "import/model/model_file.h"
#include "import/model/stance.h"
#include "impostor/native/bake_now.h"

namespace farfield::cli {
namespace {

constexpr int kMeasuredViews = 20;

/// Measures the match, and returns the contact sheet.
Result<Image> tryOut(gpu::Device& device, const world::Model& model, const impostor::Baked& baked, BakeReport& report) {
  using impostor::Variant;
  FF_TRY(const auto trial,
         reference::ImpostorTrial::of(model, baked.atlas, {.views = reference::scatteredViews(kMeasuredViews)}));
  impostor::Preview preview(device, impostor::GpuModel(device, model), baked);
  std::vector<std::vector<reference::Radiances>> rows{trial.traced()[0]};
  for (const Variant variant : {Variant::ThreeTiles, Variant::FourTiles, Variant::OneTile}) {
    FF_TRY(const auto pictures, trial.draw(device, preview, variant));
    if (variant == Variant::ThreeTiles) report.match = trial.match(pictures);
    if (variant == Variant::FourTiles) report.classicMatch = trial.match(pictures);
    rows.push_back(pictures[0]);
  }
  return contactSheet(rows, baked.maps);
}

Result<world::Model> modelAt(const std::filesystem::path& path, const import::ModelOptions& options) {
  if (const auto name = builder::starterName(path)) return builder::StarterSet().meshOf(*name);
  FF_TRY(import::SourceModel source, import::openModel(path, options));
  for (const std::string& note : source.notes) std::cerr << note << '\n';
  return import::packModel(std::move(source));
}

struct BakedFiles {
  /// The contact sheet is the last.
  std::vector<impostor::ExportImage> images;
  /// atlas.json is the first.
  std::vector<EngineFile> texts;
};

Result<BakedFiles> bakeAndMeasure(gpu::Device& device, world::Model& model, const BakeJob& job,
                                  const std::filesystem::path& folder, BakeReport& report) {
  if (job.height) FF_CHECK(import::standModel(model, {.height = job.height}));
  FF_TRY(const std::vector<vec3> positions, impostor::usedPositions(model));
  const impostor::Box box = impostor::boxAround(positions);
  report.height = box.high.y - box.low.y;
  const import::ModelSize size{float(report.height), glm::distance(xz(box.low), xz(box.high)) / 2};
  if (!job.height) FF_CHECK(import::checkPlausible(size, "--height METRES"));
  for (const world::ModelPart& part : model.lods[0].parts) report.triangles += part.indexCount / 3;

  FF_TRY(const impostor::BakeOptions options, impostor::bakeOptionsFor(job.exporting.convention, model, job.baking));
  const auto start = std::chrono::steady_clock::now();
  FF_TRY(const impostor::Baked baked, impostor::bakeNow(device, model, options));
  report.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

  impostor::Export exported = impostor::exportAtlas(baked, job.exporting);
  FF_TRY(Image sheet, tryOut(device, model, baked, report));
  exported.images.push_back({"contact_sheet.png", std::move(sheet)});
  BakedFiles files{std::move(exported.images), engineFiles(job.exporting.convention, baked, folder)};
  files.texts.insert(files.texts.begin(), {"atlas.json", std::move(exported.description)});
  return files;
}

/// Without a description beside it, a file of one of these names is someone else's: a model's own normal.png, say.
Status checkNothingIsLost(const BakedFiles& files, const std::filesystem::path& folder) {
  std::error_code ignored;
  if (std::filesystem::exists(folder / "atlas.json", ignored)) return {};
  const auto checkAbsent = [&](const std::string& name) -> Status {
    if (!std::filesystem::exists(folder / name, ignored)) return {};
    return fail((folder / name).string(), " is not from an earlier bake. Move it, or choose another folder");
  };
  for (const impostor::ExportImage& image : files.images) FF_CHECK(checkAbsent(image.name));
  for (const EngineFile& text : files.texts) FF_CHECK(checkAbsent(text.name));
  return {};
}

}  // namespace

Result<BakeReport> bakeModel(gpu::Device& device, const std::filesystem::path& modelPath, const BakeJob& job,
                             const std::filesystem::path& folder) {
  FF_TRY(world::Model model, modelAt(modelPath, job.reading));
  BakeReport report;
  const auto exported = bakeAndMeasure(device, model, job, folder, report);
  if (!exported) return exported.error().in(modelPath.string());

  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return fail("cannot make the folder ", folder.string(), ": ", error.message());
  FF_CHECK(checkNothingIsLost(*exported, folder));
  for (const EngineFile& text : exported->texts) FF_CHECK(writeFile(folder / text.name, text.text));
  for (const impostor::ExportImage& image : exported->images) {
    FF_CHECK(import::writePng(folder / image.name, image.image));
    if (&image != &exported->images.back()) report.bytes += std::filesystem::file_size(folder / image.name, error);
  }
  return report;
}

}  // namespace farfield::cli
