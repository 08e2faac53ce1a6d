#include "builder/edits/build_edits.h"

#include <algorithm>

#include "builder/file_count.h"
#include "builder/terrain/file_limit.h"
#include "core/hash.h"
#include "core/native/file.h"
#include "editor/publish.h"
#include "import/raster/raster_file.h"
#include "import/toml/reach.h"
#include "stream/native/site_folder.h"

namespace farfield::builder {
namespace {

/// Raise it when edits come out differently, so that earlier builds are not continued.
constexpr uint64_t kEditsRevision = 4;
constexpr int kFewestPacks = 16;

/// The edits of the last build, and the hash of the line of each of their outcomes.
struct Checkpoint {
  world::StoredEdits stored;
  std::vector<uint64_t> strokes, features;

  void fields(auto&& field) {
    field("stored", stored);
    field("strokes", strokes);
    field("features", features);
  }
};

uint64_t hashOf(const edits::Edit& edit, uint64_t seed = 0) {
  const std::string line = editor::lineOf(edit);
  return hashBytes({reinterpret_cast<const uint8_t*>(line.data()), line.size()}, seed);
}

/// Whether a region spans a pixel of the still picture, or could cast a tree's shadow into it.
bool isInSight(const Region& region, const world::Viewpoint& view) {
  constexpr double kPixelAngle = 0.002, kHalfWidthAngle = 0.85, kTreeAndShadow = 60;
  const dvec3 forward = glm::normalize(view.at - view.eye);
  const dvec2 to = (region.low + region.high) / 2.0 - xz(view.eye);
  const double radius = glm::length(region.size()) / 2, distance = glm::length(to);
  if (2 * radius < kPixelAngle * distance) return false;
  // A view that looks well up or down takes in every bearing.
  if (distance <= radius + kTreeAndShadow || std::abs(forward.y) > 0.3) return true;
  const double aside = std::acos(std::clamp(glm::dot(to / distance, glm::normalize(xz(forward))), -1.0, 1.0));
  return aside < kHalfWidthAngle + std::abs(forward.y) + std::asin((radius + kTreeAndShadow) / distance);
}

Checkpoint checkpointOf(std::span<const edits::Edit> outcome, const world::StoredEdits& stored) {
  Checkpoint checkpoint{stored};
  for (const edits::Edit& edit : outcome) {
    (editor::brushOf(edit) ? checkpoint.strokes : checkpoint.features).push_back(hashOf(edit));
  }
  return checkpoint;
}

std::string_view textOf(const Bytes& bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

Result<std::vector<std::vector<double>>> readStamp(const std::filesystem::path& folder, const std::string& name) {
  constexpr int kMostSide = 1024;
  // Lists are sent between people, and what a stamp reads is published.
  if (import::leavesFolder(name)) return fail(name, " must lie in the folder of the list, or below it.");
  const std::filesystem::path file = folder / name;
  FF_CHECK(readFile(file));
  FF_TRY(const import::RasterFile raster, import::openRasterFile(file.string(), {}));
  const ivec2 size = raster.picture.size();
  if (std::max(size.x, size.y) > kMostSide)
    return fail(file.string(), " may have up to ", kMostSide, " pixels a side.");
  FF_TRY(const Raster<float> values, raster.picture.colors.front().read({ivec2(0), size}));
  std::vector<std::vector<double>> rows(size_t(size.y));
  world::Box{ivec2(0), size}.forEach(
      [&](ivec2 at) { rows[size_t(at.y)].push_back(double(values.at(at.x, at.y)) / raster.picture.white); });
  return rows;
}

/// Of all that the result of an edit depends on.
uint64_t keyOf(const world::Manifest& manifest) {
  world::Manifest seen{.terrain = manifest.terrain,
                       .edits = manifest.edits,
                       .climate = {.waterLevel = manifest.climate.waterLevel, .dryMask = manifest.climate.dryMask}};
  if (seen.climate.dryMask < 0) seen.terrain.masks = {};
  for (const auto& layer : manifest.layers)
    seen.layers.push_back({.name = layer.name,
                           .rule = {.slope = layer.rule.slope},
                           .spare = layer.spare,
                           .paving = layer.paving,
                           .cover = layer.cover});
  for (const auto& species : manifest.species)
    seen.species.push_back({.name = species.name, .height = species.height * species.typicalScale()});
  for (const auto& prop : manifest.props)
    seen.props.push_back({.name = prop.name, .scale = prop.scale, .whole = prop.whole, .base = prop.base});
  return hashBytes(world::encodeRecord(seen), kEditsRevision ^ 0xed175);
}

size_t sharedStart(std::span<const uint64_t> a, std::span<const uint64_t> b) {
  return size_t(std::ranges::mismatch(a, b).in1 - a.begin());
}

}  // namespace

Result<editor::EditList> readEditsFile(const std::filesystem::path& file, const world::Terrain& terrain,
                                       const Progress& progress) {
  if (file.empty()) return editor::EditList();
  if (std::error_code error; std::filesystem::file_size(file, error) > editor::kLongestEditText && !error) {
    return fail(file.string(), ": it is longer than ", editor::kLongestEditText >> 20, " MB.");
  }
  FF_TRY(const Bytes bytes, readFile(file));
  auto list = editor::readEdits(textOf(bytes), terrain,
                                [&](const std::string& name) { return readStamp(file.parent_path(), name); });
  if (!list) return list.error().in(file.string());
  if (list->cutLine > 0)
    progress.note(concat(file.string(), ": line ", list->cutLine, " is cut off, and was left out."));
  return list;
}

Result<world::StoredEdits> buildEdits(const editor::EditList& list, const world::Manifest& manifest, SiteWriter& site,
                                      const Progress& progress, Checkpointing checkpointing) {
  if (list.edits.empty()) return manifest.edits;
  FF_TRY(const Bytes baseFeatures, manifest.edits.features ? site.read(manifest.edits.features) : Bytes());
  stream::SiteFolder bare(site.folder(), manifest);
  editor::Editor base(manifest, bare);
  FF_CHECK(base.adopt(textOf(baseFeatures)));
  if (const auto fault = base.faultIn(list.edits, list.places)) return list.about(fault->first, fault->second);

  std::vector<edits::Edit> all;
  for (const edits::Edit* feature : base.features()) all.push_back(*feature);
  const Checkpoint first = checkpointOf(all, manifest.edits);
  all.insert(all.end(), list.edits.begin(), list.edits.end());
  const std::vector<edits::Edit> outcome = editor::outcomeOf(all);
  Checkpoint now = checkpointOf(outcome, {});
  const uint64_t key = keyOf(manifest);
  Checkpoint last = site.recall<Checkpoint>(key).value_or(first);
  if (sharedStart(last.strokes, now.strokes) < last.strokes.size()) last = first;
  const size_t keptFeatures = sharedStart(last.features, now.features);

  world::Manifest earlier = manifest;
  earlier.edits = last.stored;
  stream::SiteFolder tiles(site.folder(), earlier);
  editor::Editor editor(tiles.manifest(), tiles, editor::Editor::History::Dropped);
  FF_TRY(const Bytes features, last.stored.features ? site.read(last.stored.features) : Bytes());
  FF_CHECK(editor.adopt(textOf(features)));
  bool whole = editor.tryKeepFeatures(keptFeatures);
  constexpr std::string_view kTask = "Making the edits";
  const double strokeShare = double(now.strokes.size()) / double(outcome.size() + 1);
  for (size_t i = last.strokes.size(); whole && i < now.strokes.size(); ++i) {
    whole = editor.tryEdit(outcome[i]);
    if (i % 64 == 0) progress.step(kTask, double(i) / double(outcome.size()));
  }
  if (whole) {
    editor.tryLay(std::span(outcome).subspan(now.strokes.size() + keptFeatures),
                  [&](double done) { progress.step(kTask, glm::mix(strokeShare, 1.0, done)); });
  }
  progress.step(kTask, 1);
  for (const std::string& note : editor.takeNotes()) progress.note(note);
  FF_CHECK(tiles.status());

  const editor::SiteFiles files{[&](const world::FileRef& file) { return site.read(file); },
                                [&](std::span<const uint8_t> bytes) { return site.add(bytes); }};
  const int others = filesBesideTiles(manifest) + int(world::filesOf({.treeList = manifest.treeList}).size());
  FF_TRY(now.stored,
         editor::publish(editor, earlier, files, size_t(std::max(filesLeft(manifest.terrain, others), kFewestPacks))));
  if (checkpointing == Checkpointing::On) FF_CHECK(site.remember(key, now));
  return now.stored;
}

uint64_t hashOfEditsInSight(std::span<const edits::Edit> edits, const world::Manifest& manifest) {
  const world::EditGrid grid(manifest.terrain.heights);
  uint64_t all = 0;
  for (const edits::Edit& edit : edits) {
    if (editor::isAnnotation(edit)) continue;
    if (!editor::brushOf(edit) || isInSight(editor::Footprint(grid, edit).region(), manifest.start))
      all = hashOf(edit, all);
  }
  return all;
}

world::Viewpoint followingEdits(world::Viewpoint view, world::Surface surface) {
  const double rise = surface.height(xz(view.eye)).value_or(0) - surface.sourceHeight(xz(view.eye)).value_or(0);
  view.eye.y += rise;
  view.at.y += rise;
  return view;
}

}  // namespace farfield::builder
