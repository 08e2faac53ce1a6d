#include "builder/features/vector_features.h"

#include <unordered_map>

#include "builder/features/field_sources.h"
#include "builder/features/shaping.h"
#include "builder/map/parts.h"
#include "core/name_words.h"
#include "editor/list/check.h"
#include "import/raster/raster_names.h"

namespace farfield::builder {
namespace {

Error tooManyFeatures() {
  return fail("a world may have up to ", editor::kMostEdits,
              " features. Choose some with `where`, or make a smaller world with --bounds.");
}

/// A file's features that lie in the world, in the same order on each platform.
struct ReadVectors {
  std::vector<import::VectorFeature> features;
  import::VectorSummary summary;
};

/// Each id starts with the file's name, and has the layer's where that tells more.
Result<ReadVectors> readForFeatures(const FeatureRecipe& recipe, const FieldSources& fields,
                                    const world::Terrain& terrain) {
  const std::string name = recipe.source.filename().string(), stem = name.substr(0, name.find('.', 1));
  const bool isKml = isAmong(".kml .kmz", import::lowerCase(recipe.source.extension().string()));
  ReadVectors read;
  std::map<std::string, std::vector<import::VectorFeature>, std::less<>> layers;
  std::set<std::string> used;
  size_t count = 0;
  const auto keep = [&](import::VectorFeature& feature) -> Status {
    const bool needsLayer = !isKml && !feature.layer.starts_with(stem) && feature.id.find('/') == std::string::npos;
    feature.id = concat(stem, "/", needsLayer ? concat(feature.layer, "/") : "", feature.id);
    std::erase_if(feature.attributes.all, [&](const auto& attribute) { return !fields.mayUse(attribute.first); });
    for (const auto& attribute : feature.attributes.all) used.insert(attribute.first);
    const std::string_view layer = std::exchange(feature.layer, {});
    layers[std::string(isKml ? "" : layer)].push_back(std::move(feature));
    return ++count > editor::kMostEdits ? tooManyFeatures() : Status();
  };
  FF_TRY(read.summary, import::readVectorFile(recipe.source, terrain, {recipe.layer, recipe.where, recipe.crs}, keep));
  for (auto& [layer, features] : layers) std::ranges::move(features, std::back_inserter(read.features));
  // A map has more tags than a summary lists.
  if (read.summary.isOpenStreetMap) read.summary.attributes.assign(used.begin(), used.end());
  return read;
}

class VectorImport {
 public:
  VectorImport(stream::SiteFolder& bare, const Progress& progress) : bare_(bare), progress_(progress) {}

  VectorFeatures made;

  Status addTable(FeatureRecipe& recipe) {
    FF_TRY(FieldSources fields, FieldSources::of(recipe));
    FF_TRY(const ReadVectors read, readForFeatures(recipe, fields, bare_.manifest().terrain));
    const Status settled = fields.settle(read.summary);
    const Result<Counts> counts = settled ? lay(recipe.type, read.features, fields, false) : settled.error();
    if (!counts) return counts.error().in(recipe.source.string());
    if (counts->unsuited > 0 && counts->unsuited == read.features.size()) {
      return fail(recipe.source.string(), ": none of its shapes can be a ", recipe.type, ". Roads, rivers and tracks ",
                  "need lines; areas, lakes and buildings need polygons; and trees and props need points.");
    }
    if (counts->laid > 0) recipe.sample = {made.edits.back(), fields.fromAttributes()};
    std::vector<std::string> notes = fields.notes();
    notes.insert(notes.end(), counts->notes.begin(), counts->notes.end());
    if (counts->unsuited > 0)
      notes.push_back(concat("left out ", counts->unsuited, " whose shape suits no ", recipe.type));
    if (read.features.empty() && !recipe.where.empty()) notes.emplace_back("none in the world passes `where`");
    report(recipe.source, counted(counts->laid, recipe.type), read.summary, notes);
    return {};
  }

  /// Its lines are tracks, and its named points labels.
  Status addTrack(const std::filesystem::path& file) {
    const import::TomlValue name{
        .items = {{.kind = import::TomlValue::Kind::Text, .key = "attribute", .text = "name"},
                  {.kind = import::TomlValue::Kind::Text, .key = "default", .text = file.stem().string()}}};
    FF_TRY(FieldSources ofTracks, FieldSources::of({.type = "track", .values = {{"text", name}}}));
    FF_TRY(FieldSources ofLabels, FieldSources::of({.type = "label"}));
    FF_TRY(ReadVectors read, readForFeatures({file}, ofTracks, bare_.manifest().terrain));
    const auto waypoints =
        std::ranges::stable_partition(read.features, [](const auto& own) { return own.shape.points.empty(); });
    FF_TRY(const Counts tracks, lay("track", {read.features.begin(), waypoints.begin()}, ofTracks, true));
    FF_TRY(const Counts labels, lay("label", waypoints, ofLabels, true));
    if (tracks.laid + labels.laid == 0) return fail(file.string(), ": it holds no track, route or named waypoint.");
    report(file, counted(tracks.laid, "track") + (labels.laid > 0 ? " and " + counted(labels.laid, "label") : ""),
           read.summary, tracks.notes);
    return {};
  }

 private:
  struct Counts {
    size_t laid = 0, unsuited = 0;
    std::vector<std::string> notes;
  };

  static std::string counted(size_t count, std::string_view type) {
    return concat(count, " ", type, count == 1 ? "" : "s");
  }

  Result<Counts> lay(std::string_view type, std::span<const import::VectorFeature> features, FieldSources& fields,
                     bool recorded) {
    Shaping shaping(bare_.manifest().terrain, bare_.surface());
    shaping.recorded = recorded;
    Counts counts;
    for (const import::VectorFeature& feature : features) {
      const std::optional<edits::Edit> own = fields.featureWith(feature.attributes);
      if (!own) continue;
      const std::string& stated = *editor::featureIdOf(*own);
      const std::string id = stated.empty() ? concat(type, " ", feature.id) : stated;
      std::vector<edits::Action> parts = shaping.lay(own->action, feature.shape);
      // A river may be nothing but a rise.
      counts.unsuited += parts.empty() && (type != "river" || feature.shape.lines.empty());
      counts.laid += parts.size();
      for (edits::Action& part : parts) keep({std::move(part), own->layer}, id);
      if (made.edits.size() > editor::kMostEdits) return tooManyFeatures();
    }
    counts.notes = shaping.notes();
    return counts;
  }

  /// Under an id that no other has.
  void keep(edits::Edit feature, const std::string& id) {
    const auto name = [&]<class T>(T& action) {
      if constexpr (editor::Feature<T>) action.id = partId(id, uses_[id]++);
    };
    std::visit(name, feature.action);
    made.edits.push_back(std::move(feature));
  }

  void report(const std::filesystem::path& file, const std::string& what, const import::VectorSummary& summary,
              std::span<const std::string> notes) {
    made.fromOpenStreetMap |= summary.isOpenStreetMap;
    std::string line = concat(file.filename().string(), " gives ", what);
    if (summary.outside > 0) line += concat("; left out ", summary.outside, " outside the world");
    for (const auto some : {std::span(summary.notes), notes}) {
      for (const std::string& note : some) line += "; " + note;
    }
    progress_.note(line + ".");
  }

  stream::SiteFolder& bare_;
  const Progress& progress_;
  std::unordered_map<std::string, size_t> uses_;
};

bool isModelFile(const std::string& name) { return isAmong("gltf glb obj fbx", import::extensionOf(name)); }

}  // namespace

Result<VectorFeatures> featuresOfVectors(Recipe& recipe, stream::SiteFolder& bare, const Progress& progress) {
  constexpr std::string_view kTask = "Reading vector files";
  VectorImport files(bare, progress);
  for (size_t done = 0; FeatureRecipe& table : recipe.features) {
    progress.step(kTask, double(done++) / double(recipe.features.size()));
    FF_CHECK(files.addTable(table));
  }
  for (const std::filesystem::path& file : recipe.tracks) FF_CHECK(files.addTrack(file));
  if (!recipe.features.empty()) progress.step(kTask, 1);
  FF_CHECK(bare.status());
  return std::move(files.made);
}

Status checkConstants(std::span<const FeatureRecipe> tables, const world::Manifest& manifest) {
  for (const FeatureRecipe& table : tables) {
    const Status sound = table.sample ? editor::checkEdit(manifest, table.sample->feature) : Status();
    if (sound) continue;
    const std::string field = sound.error().message.substr(0, sound.error().message.find(':'));
    const auto given = table.values.find(field);
    if (given == table.values.end() || !given->second || table.sample->fromAttributes.contains(field)) continue;
    // The world lacks a model's file only if no feature of it is published.
    if (field == "model" && isModelFile(given->second->text)) continue;
    return sound.error().in(
        concat("[[features]] of ", table.source.filename().string(), ", line ", given->second->line));
  }
  return {};
}

Status prepareFeatures(Recipe& recipe, const std::filesystem::path& file) {
  for (FeatureRecipe& table : recipe.features) {
    if (const auto fields = FieldSources::of(table); !fields) return fail(file.string(), ", ", fields.error().message);
    const std::string model = table.values["model"].value_or(import::TomlValue()).text;
    if (!isModelFile(model) || std::ranges::count(recipe.props, model, &PropRecipe::name) > 0) continue;
    if (import::leavesFolder(model))
      return fail(file.string(), ": ", model, " must lie in its folder, or below it. Or name it under [[props]].");
    recipe.props.push_back({.model = file.parent_path() / model, .name = model, .implied = true});
  }
  return {};
}

}  // namespace farfield::builder
