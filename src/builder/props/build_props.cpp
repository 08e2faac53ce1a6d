#include "builder/props/build_props.h"

#include <algorithm>

#include "builder/cover.h"
#include "builder/edits/build_edits.h"
#include "builder/species/listed_trees.h"
#include "builder/species/species_models.h"
#include "core/hash.h"
#include "core/name_words.h"
#include "gpu/native/headless.h"
#include "import/model/model_file.h"
#include "import/model/simplify.h"
#include "import/raster/raster_names.h"

namespace farfield::builder {
namespace {

/// Raise it when the same inputs give another model or atlas, so that earlier builds are not reused.
constexpr uint64_t kPropRevision = 1;
/// The share of a model's height that counts as its base.
constexpr float kBaseHeight = 0.15f;
/// A list is cut into features of one square each, so that a stroke moves only the props near it.
constexpr double kListSquare = 256;
constexpr size_t kMostPerFeature = 1000, kMostListed = 1'000'000;

struct BuiltProp {
  world::PropModel prop;
  std::vector<uint64_t> triangles;

  void fields(auto&& field) {
    field("prop", prop);
    field("triangles", triangles);
  }
};

void enclose(world::Extent& extent, vec3 point) {
  extent = {glm::min(extent.low, point), glm::max(extent.high, point)};
}

world::PropModel measured(const world::Model& model) {
  constexpr size_t kPosesMeasured = 64;
  const world::Extent none{vec3(INFINITY), vec3(-INFINITY)};
  world::PropModel prop{.whole = none, .base = none};
  for (const world::Vertex& vertex : model.vertices) enclose(prop.whole, vertex.position);
  const float baseTop = glm::mix(prop.whole.low.y, prop.whole.high.y, kBaseHeight);
  for (const world::Vertex& vertex : model.vertices) {
    if (vertex.position.y <= baseTop) enclose(prop.base, vertex.position);
  }
  for (const world::ModelPart& part : model.lods.front().parts) {
    const world::ModelMaterial& material = model.materials[part.material];
    prop.metal |= material.metal > 0;
    prop.glows |= material.emission != vec3(0);
    if (material.motion < 0) continue;
    prop.moves = true;
    const std::vector<vec4>& rows = model.motions[size_t(material.motion)].rows;
    for (size_t row = 0; row < rows.size(); row += 3 * std::max<size_t>(rows.size() / 3 / kPosesMeasured, 1)) {
      const glm::mat3x4 moved(rows[row], rows[row + 1], rows[row + 2]);
      for (const uint32_t index : std::span(model.indices).subspan(part.firstIndex, part.indexCount))
        enclose(prop.whole, vec4(model.vertices[index].position, 1) * moved);
    }
  }
  return prop;
}

class PropBuilder {
 public:
  PropBuilder(SiteWriter& site, const Progress& progress) : site_(site), progress_(progress) {}

  /// `table` is where it stands in world.toml, if it does.
  Status add(const PropRecipe& recipe, const std::string& table, world::Manifest& manifest) {
    if (manifest.props.size() == world::kMaxPropModels)
      return fail("a world may have up to ", world::kMaxPropModels, " models of props.");
    Error fault;
    auto source = openOrDownload(recipe.model, recipe.reading, progress_);
    const Result<BuiltProp> built = source ? build(recipe, *source, fault) : (fault = source.error());
    if (!built && fault.message.empty()) return built.error().in(recipe.model.string());
    world::PropModel& prop = manifest.props.emplace_back(built ? built->prop : world::PropModel());
    prop.name = recipe.name;
    if (!built) {
      progress_.note(concat("The prop '", prop.name, "' is left out. ", fault.message));
      return {};
    }
    if (source->credit.title.empty()) source->credit.title = nameOfModel(recipe.model);
    addCredit(manifest, source->credit);
    for (const std::string& note : source->notes) progress_.note(note);
    const vec3 size = prop.whole.high - prop.whole.low;
    if (recipe.height)
      prop.scale = std::clamp(*recipe.height / std::max(size.y, 1e-4f * glm::length(size)), 1e-9f, 1e9f);
    const auto rounded = [&](double units) { return std::round(units * prop.scale * 100) / 100; };
    std::string levels;
    for (const uint64_t count : built->triangles) levels += concat(levels.empty() ? "" : ", ", count);
    progress_.advise(concat("Prop ", prop.name, ": ", rounded(size.y), " m tall", recipe.height ? "" : " as modelled",
                            ", ", rounded(size.x), " x ", rounded(size.z), " m wide", prop.moves ? ", moving" : "",
                            "; meshes of ", levels, " triangles"),
                     recipe.height || table.empty() ? std::vector<std::string>() : std::vector{table + ".height"});
    return {};
  }

 private:
  /// `fault` receives an error that lies in the model itself.
  Result<BuiltProp> build(const PropRecipe& recipe, const import::SourceModel& source, Error& fault) {
    std::string options = concat("prop ", recipe.reading.up, " ", recipe.reading.vertexColors.value_or(true));
    for (const import::Spin& spin : recipe.reading.spins)
      options += concat(" ", spin.node, " ", spin.axis, " ", spin.seconds);
    const uint64_t key = hashBytes(Bytes(options.begin(), options.end()), source.hash + kPropRevision);
    return site_.cached<BuiltProp>(key, [&]() -> Result<BuiltProp> {
      auto model = import::packModel(source);
      if (!model) return fault = model.error();
      if (const Status made = import::addLods(*model, import::ModelKind::Prop); !made)
        return fault = made.error().in(recipe.model.string());
      BuiltProp built{measured(*model)};
      for (const world::ModelLod& lod : model->lods) built.triangles.push_back(import::triangleCount(lod));
      if (!gpu_.device) {
        FF_TRY(gpu_, gpu::openDevice());
      }
      FF_TRY(built.prop.atlas, bakeAtlas(*gpu_.device, *model, {.layout = "octahedral", .tileSize = 32}, site_));
      FF_TRY(built.prop.model, site_.add(world::encodeModel(*model)));
      return built;
    });
  }

  SiteWriter& site_;
  const Progress& progress_;
  /// Opened when the first model needs baking.
  gpu::NativeDevice gpu_;
};

bool hasProp(const world::Manifest& manifest, const std::string& name) {
  return std::ranges::count(manifest.props, name, &world::PropModel::name) > 0;
}

/// Lists are sent between people, and what a prop reads is published.
bool liesWithin(const std::filesystem::path& folder, const std::string& name) {
  std::error_code error;
  const auto root = std::filesystem::weakly_canonical(folder / ".", error);
  return !import::leavesFolder(name) &&
         !import::leavesFolder(std::filesystem::weakly_canonical(root / name, error).lexically_relative(root));
}

Status addNamedFiles(const std::filesystem::path& file, const editor::EditList& list, PropBuilder& builder,
                     world::Manifest& manifest) {
  for (size_t i = 0; i < list.edits.size(); ++i) {
    const auto* prop = std::get_if<edits::Prop>(&list.edits[i].action);
    if (!prop || !isAmong("gltf glb obj fbx", import::extensionOf(prop->model)) || hasProp(manifest, prop->model))
      continue;
    if (!liesWithin(file.parent_path(), prop->model)) {
      return list
          .about(i, fail("model: ", prop->model, " must lie in the folder of the list, or below it. Or name it in ",
                         "world.toml under [[props]]."))
          .in(file.string());
    }
    FF_CHECK(builder.add({.model = file.parent_path() / prop->model, .name = prop->model}, "", manifest));
  }
  return {};
}

/// `models` are those of the recipes.
Result<std::vector<edits::Edit>> listedProps(std::span<const PropRecipe> recipes,
                                             std::span<const world::PropModel> models, const world::Terrain& terrain,
                                             const Progress& progress) {
  std::vector<SpeciesRecipe> alike;
  for (size_t i = 0; i < recipes.size(); ++i) {
    const float height = std::max((models[i].whole.high.y - models[i].whole.low.y) * models[i].scale, 1e-3f);
    alike.push_back({.species = {.name = models[i].name, .height = height},
                     .points = recipes[i].points,
                     .crs = recipes[i].crs,
                     .listing = recipes[i].listing,
                     .codes = recipes[i].codes});
  }
  FF_TRY(const ListedTrees listed, readListedTrees(alike, terrain, progress, "prop"));
  for (const std::string& note : listed.notes) progress.note(note);
  if (listed.trees.size() > kMostListed)
    return fail("the lists hold ", listed.trees.size(), " props, and the limit is ", kMostListed,
                ". Make them a species.");
  std::map<std::tuple<int, int, uint32_t>, std::vector<edits::Prop>> squares;
  for (const ListedTree& row : listed.trees) {
    const ivec2 square = glm::floor(row.position() / kListSquare);
    std::vector<edits::Prop>& own = squares[{square.y, square.x, row.species}];
    if (own.empty() || own.back().points.size() == kMostPerFeature)
      own.push_back({.model = models[row.species].name, .level = recipes[row.species].level});
    own.back().points.push_back({row.position().x, row.position().y});
    own.back().yaws.push_back(std::round(std::remainder(glm::degrees(double(row.yaw)), 360) * 100) / 100);
    own.back().scales.push_back(std::round(row.scale * 1e4) / 1e4);
  }
  std::vector<edits::Edit> all;
  for (auto& [square, features] : squares) {
    for (edits::Prop& feature : features) all.push_back({std::move(feature)});
  }
  return all;
}

}  // namespace

Status addProps(const Recipe& recipe, editor::EditList& edits, world::Manifest& manifest, SiteWriter& site,
                const Progress& progress) {
  PropBuilder builder(site, progress);
  const size_t first = manifest.props.size();
  for (size_t i = 0; i < recipe.props.size(); ++i) {
    progress.step("Preparing props", double(i) / double(recipe.props.size()));
    PropRecipe own = recipe.props[i];
    if (own.name.empty()) own.name = nameOfModel(own.model);
    if (hasProp(manifest, own.name)) return fail("two props are named \"", own.name, "\". Give one another `name`.");
    FF_CHECK(builder.add(own, concat("props.", i), manifest));
  }
  if (!recipe.props.empty()) progress.step("Preparing props", 1);
  FF_TRY(const auto listed,
         listedProps(recipe.props, std::span(manifest.props).subspan(first), manifest.terrain, progress));
  FF_CHECK(addNamedFiles(recipe.edits, edits, builder, manifest));
  // Whoever applies these says what is wrong with them.
  if (const auto live = readEditsFile(recipe.liveEdits, manifest.terrain, {}))
    FF_CHECK(addNamedFiles(recipe.liveEdits, *live, builder, manifest));
  edits.edits.insert(edits.edits.begin(), listed.begin(), listed.end());
  edits.lines.insert(edits.lines.begin(), listed.size(), 0);
  return {};
}

}  // namespace farfield::builder
