#include "builder/species/species_models.h"

#include <set>

#include "builder/starter/starter_set.h"
#include "core/hash.h"
#include "gpu/native/headless.h"
#include "import/letter_case.h"
#include "import/material/poly_haven.h"
#include "import/model/model_file.h"
#include "import/model/simplify.h"
#include "import/model/trim.h"

namespace farfield::builder {
namespace {

/// Raise it when the same inputs give another model or atlas, so that earlier builds are not reused.
constexpr int kModelRevision = 14;

struct BuiltModel {
  world::Species species;
  std::vector<uint64_t> triangles;

  void fields(auto&& field) {
    field("species", species);
    field("triangles", triangles);
  }
};

Status nameSpecies(std::span<SpeciesRecipe> recipes) {
  std::set<std::string> taken;
  for (const SpeciesRecipe& recipe : recipes) {
    const std::string& name = recipe.species.name;
    if (!name.empty() && !taken.insert(import::lowerCase(name)).second) {
      return fail("two species are named \"", name, "\". Rename one.");
    }
  }
  for (SpeciesRecipe& recipe : recipes) {
    std::string& name = recipe.species.name;
    if (!name.empty()) continue;
    name = nameOfModel(recipe.model);
    for (int copy = 2; !taken.insert(import::lowerCase(name)).second; ++copy) {
      name = concat(nameOfModel(recipe.model), "-", copy);
    }
  }
  return {};
}

uint64_t keyOfModel(const SpeciesRecipe& recipe, uint64_t contentHash) {
  const import::Stance& stance = recipe.stance;
  const std::string options = concat("model ", kModelRevision, " ", stance.height.value_or(0), " ", stance.keepOrigin,
                                     " ", stance.sink, " ", recipe.translucency.value_or(-1), " ", recipe.reading.up,
                                     " ", recipe.reading.vertexColors ? int(*recipe.reading.vertexColors) : -1);
  return hashBytes(world::encodeRecord(recipe.impostor), hashBytes(Bytes(options.begin(), options.end()), contentHash));
}

void reportNotes(const import::SourceModel& model, const std::string& table, const Progress& progress) {
  for (size_t i = 0; i < model.notes.size(); ++i) {
    const auto key = model.keysOfNotes.find(i);
    key == model.keysOfNotes.end() ? progress.note(model.notes[i])
                                   : progress.advise(model.notes[i], {concat(table, ".", key->second)});
  }
}

/// A model that was made in code on its origin keeps its roots under the ground, and its height counts from there.
import::Stance stanceOf(const SpeciesRecipe& recipe, const world::Model& model) {
  import::Stance stance = recipe.stance;
  if (!recipe.generated || !stance.keepOrigin || stance.sink > 0) return stance;
  const auto [low, high] = std::ranges::minmax(model.vertices, {}, [](const world::Vertex& v) { return v.position.y; });
  stance.sink = std::max(-low.position.y, 0.0f) / (high.position.y - low.position.y);
  if (stance.height) *stance.height /= 1 - stance.sink;
  return stance;
}

class ModelBuilder {
 public:
  explicit ModelBuilder(SiteWriter& site) : site_(&site) {}

  Result<BuiltModel> build(const SpeciesRecipe& recipe, import::SourceModel source) {
    return site_->cached<BuiltModel>(
        keyOfModel(recipe, recipe.generated ? recipe.generated.key : source.hash), [&]() -> Result<BuiltModel> {
          FF_TRY(world::Model model, recipe.generated ? recipe.generated.make() : import::packModel(std::move(source)));
          auto built = finish(recipe, model);
          return built ? built : built.error().in(recipe.generated ? recipe.species.name : recipe.model.string());
        });
  }

 private:
  Result<BuiltModel> finish(const SpeciesRecipe& recipe, world::Model& model) {
    FF_CHECK(import::standModel(model, stanceOf(recipe, model)));
    const import::ModelSize size = import::measureModel(model);
    if (!recipe.stance.height)
      FF_CHECK(import::checkPlausible(size, "--tree-height METRES, or `height` in world.toml"));
    for (world::ModelMaterial& material : model.materials) {
      if (material.translucency > 0) material.translucency = recipe.translucency.value_or(material.translucency);
    }
    world::Model full = model;
    FF_CHECK(import::addLods(model));
    FF_CHECK(import::trimCards(model));

    constexpr float kLeastSize = 0.01f;
    BuiltModel built{{.height = std::max(size.height, kLeastSize),
                      .radius = std::max(size.radius, kLeastSize),
                      .trunkRadius = size.trunkRadius}};
    if (!gpu_.device) {
      FF_TRY(gpu_, gpu::openDevice());
    }
    FF_TRY(built.species.atlas, bakeAtlas(*gpu_.device, model, recipe.impostor, *site_));
    if (built.species.atlas.solid()) {
      // Only the bake tells walls from leaves, and walls must not be thinned out.
      model = std::move(full);
      FF_CHECK(import::addLods(model, import::ModelKind::Prop));
    }
    for (const world::ModelLod& lod : model.lods) built.triangles.push_back(import::triangleCount(lod));
    FF_TRY(built.species.model, site_->add(world::encodeModel(model)));
    return built;
  }

  SiteWriter* site_;
  /// Opened when the first model needs baking.
  gpu::NativeDevice gpu_;
};

}  // namespace

/// Sketchfab calls every model "scene".
std::string nameOfModel(const std::filesystem::path& model) {
  if (const auto name = starterName(model)) return *name;
  if (const auto id = import::polyHavenId(model)) return *id;
  const std::string folder = model.parent_path().filename().string();
  return model.stem() == "scene" && !folder.empty() && !folder.starts_with('.') ? folder : model.stem().string();
}

Result<import::SourceModel> openOrDownload(const std::filesystem::path& file, const import::ModelOptions& options,
                                           const Progress& progress) {
  const auto id = import::polyHavenId(file);
  if (!id) return import::openModel(file, options);
  const auto downloaded = downloadModel(import::PolyHaven::fromEnvironment(), *id, progress);
  if (!downloaded) return downloaded.error().in(file.filename().string());
  FF_TRY(import::SourceModel model, import::openModel(downloaded->file, options));
  model.credit = downloaded->credit;
  return model;
}

Result<std::vector<import::SourceModel>> openModels(std::span<SpeciesRecipe> recipes, const Progress& progress) {
  FF_CHECK(nameSpecies(recipes));
  std::vector<import::SourceModel> sources(recipes.size());
  for (size_t i = 0; i < recipes.size(); ++i) {
    const SpeciesRecipe& recipe = recipes[i];
    if (const auto grid = recipe.impostor.grid(); !grid)
      return grid.error().in("the impostor of " + recipe.species.name);
    if (recipe.generated || recipe.species.model) continue;
    FF_TRY(sources[i], openOrDownload(recipe.model, recipe.reading, progress));
    if (sources[i].credit.title.empty()) sources[i].credit.title = nameOfModel(recipe.model);
  }
  return sources;
}

Status buildModels(std::span<SpeciesRecipe> recipes, std::vector<import::SourceModel> sources, SiteWriter& site,
                   const Progress& progress) {
  ModelBuilder builder(site);
  for (size_t i = 0; i < recipes.size(); ++i) {
    if (recipes[i].species.model) continue;
    progress.step("Baking trees", double(i) / double(recipes.size()));
    reportNotes(sources[i], recipes[i].table, progress);
    FF_TRY(const BuiltModel built, builder.build(recipes[i], std::move(sources[i])));
    recipes[i].takeModelOf(built.species);
    const world::Species& species = recipes[i].species;

    std::string levels;
    for (const uint64_t count : built.triangles) levels += concat(levels.empty() ? "" : ", ", count);
    const auto rounded = [](double metres) { return std::round(metres * 100) / 100; };
    progress.advise(concat("Species ", species.name, ": ", rounded(species.height), " m tall",
                           recipes[i].stance.height ? "" : " as modelled", ", ", rounded(2 * species.radius),
                           " m wide; meshes of ", levels, " triangles"),
                    recipes[i].stance.height ? std::vector<std::string>() : std::vector{recipes[i].table + ".height"});
  }
  progress.step("Baking trees", 1);
  return {};
}

}  // namespace farfield::builder
