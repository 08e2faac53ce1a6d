#include "builder/starter/starter_set.h"

#include <algorithm>

#include "builder/page/installation.h"
#include "builder/rules/ground_kind.h"
#include "import/model/pieces.h"

namespace farfield::builder {
namespace {

std::filesystem::path starterFolder() { return installedData() / "starter"; }

template <class Member>
Result<Member> memberNamed(const std::vector<Member>& members, const std::string& name, std::string_view kind) {
  const auto found = std::ranges::find(members, name, &Member::name);
  if (found != members.end()) return *found;
  std::string names;
  for (const Member& member : members) names += concat(names.empty() ? "" : ", ", member.name);
  return fail("starter:", name, " is no ", kind, " of the starter set. Use one of: ", names, ".");
}

bool changesModel(const SpeciesRecipe& recipe) {
  return recipe.stance.height || recipe.stance.sink > 0 || recipe.translucency ||
         world::encodeRecord(recipe.impostor) != world::encodeRecord(AtlasRecipe());
}

Result<Bytes> readFromAny(const StarterSet::Volumes& volumes, const world::FileRef& file) {
  const auto holdsIt = [&](const auto& volume) {
    return std::ranges::count(world::filesOf(volume->manifest()), file.hash, &world::FileRef::hash) > 0;
  };
  return (*std::ranges::find_if(volumes, holdsIt))->read(file);
}

Result<world::Model> fullMesh(const StarterSet::Volumes& volumes, const world::FileRef& file) {
  FF_TRY(const Bytes bytes, readFromAny(volumes, file));
  FF_TRY(world::Model model, world::decodeModel(bytes));
  model.lods.resize(1);
  import::weld(model);
  return model;
}

}  // namespace

std::optional<std::string> starterName(const std::filesystem::path& source) {
  constexpr std::string_view kPrefix = "starter:";
  const std::string last = source.filename().string();
  return last.starts_with(kPrefix) ? std::optional(last.substr(kPrefix.size())) : std::nullopt;
}

MaterialRecipe materialFrom(const std::filesystem::path& source) {
  const std::vector<MaterialRecipe> members = {
      {.name = "grass", .tileSize = 2.5f, .relief = 0.06f, .cover = "grass", .variation = 1.15f},
      {.name = "turf", .tileSize = 2.5f, .relief = 0.06f, .cover = "grass", .coverDensity = 0.7f},
      {.name = "forest-floor", .tileSize = 2.5f, .relief = 0.06f, .cover = "grass", .coverDensity = 0.31f},
      {.name = "scree", .tileSize = 4, .relief = 0.18f, .cover = "stones", .variation = 0.4f},
      {.name = "rock", .tileSize = 6, .relief = 0.45f, .variation = 0.85f},
      {.name = "sand", .tileSize = 2.5f, .relief = 0.04f, .variation = 0.3f},
      {.name = "snow", .tileSize = 6, .relief = 0.14f, .variation = 0.1f},
      {.name = "cobblestone", .tileSize = 3, .relief = 0.045f, .paving = true, .variation = 0.6f, .border = 0.5f},
      {.name = "dry-grass",
       .tileSize = 2.5f,
       .relief = 0.06f,
       .cover = "grass",
       .variation = 0.8f,
       .coverDensity = 0.85f},
      {.name = "undergrowth",
       .tileSize = 2.5f,
       .relief = 0.08f,
       .cover = "grass",
       .variation = 1.2f,
       .coverDensity = 0.62f},
      {.name = "tundra", .tileSize = 2.5f, .relief = 0.09f, .cover = "grass", .variation = 1.1f, .coverDensity = 0.25f},
      {.name = "dry-earth",
       .tileSize = 2.5f,
       .relief = 0.065f,
       .cover = "stones",
       .variation = 0.5f,
       .coverDensity = 0.2f},
      {.name = "sandstone", .tileSize = 6, .relief = 0.35f, .variation = 0.7f},
      {.name = "ice", .tileSize = 10, .relief = 0.5f, .variation = 0.25f},
      {.name = "asphalt", .tileSize = 8, .relief = 0.012f, .paving = true, .variation = 0.25f, .border = 0.5f},
      {.name = "gravel", .tileSize = 2, .relief = 0.035f, .variation = 0.35f},
      {.name = "railway", .tileSize = 4.2f, .relief = 0.17f, .paving = true, .variation = 0.3f, .border = 0.5f},
      {.name = "crops",
       .tileSize = 4,
       .relief = 0.14f,
       .cover = "grass",
       .paving = true,
       .variation = 0.8f,
       .border = 0.5f}};
  const auto member = std::ranges::find(members, starterName(source).value_or(""), &MaterialRecipe::name);
  MaterialRecipe recipe = member == members.end() ? MaterialRecipe() : *member;
  recipe.source = source;
  if (starterName(source) == "snow") recipe.snow = true;
  if (groundOf(recipe) == Ground::Meadow) recipe.cover = "grass";
  return recipe;
}

bool StarterSet::isInstalled() {
  std::error_code absent;
  return std::filesystem::exists(starterFolder(), absent);
}

Status StarterSet::open() {
  while (volumes_.size() < kStarterVolumes.size()) {
    const auto volume = stream::SiteFolder::open(starterFolder() / kStarterVolumes[volumes_.size()]);
    if (!volume) {
      return fail("the starter set cannot be read: ", volume.error().message,
                  "\nInstall Farfield again, or in a checkout run ./dev build.");
    }
    const world::Manifest& more = volumes_.emplace_back(*volume)->manifest();
    members_.layers.insert(members_.layers.end(), more.layers.begin(), more.layers.end());
    members_.species.insert(members_.species.end(), more.species.begin(), more.species.end());
  }
  return {};
}

Status StarterSet::resolve(SpeciesRecipe& recipe) {
  const auto name = starterName(recipe.model);
  if (!name) return {};
  FF_CHECK(open());
  FF_TRY(const world::Species member, memberNamed(members_.species, *name, "species"));
  if (!recipe.autumn) recipe.species.autumn = member.autumn;
  recipe.species.formOf = member.formOf;
  recipe.species.lies = member.lies;
  if (!recipe.species.crag) recipe.species.crag = member.crag;
  if (changesModel(recipe)) {
    recipe.stance.keepOrigin = true;
    recipe.generated = {member.model.hash, [set = volumes_, file = member.model] { return fullMesh(set, file); }};
  } else {
    recipe.takeModelOf(member);
  }
  return {};
}

Result<world::Model> StarterSet::meshOf(const std::string& name) {
  FF_CHECK(open());
  FF_TRY(const world::Species member, memberNamed(members_.species, name, "species"));
  return fullMesh(volumes_, member.model);
}

Result<world::GroundLayer> StarterSet::layerOf(const MaterialRecipe& recipe) {
  FF_CHECK(open());
  FF_TRY(world::GroundLayer layer, memberNamed(members_.layers, starterName(recipe.source).value_or(""), "material"));
  std::erase_if(layer.maps, [&](const world::GroundMapFiles& maps) {
    return maps.size > std::max(recipe.resolution, layer.maps.front().size);
  });
  layer.tileSize = vec2(recipe.tileWidth());
  layer.relief = recipe.relief;
  FF_CHECK(describeLayer(recipe, layer));
  return layer;
}

Status StarterSet::copyFiles(const world::Manifest& manifest, SiteWriter& site) const {
  const std::vector<world::FileRef> used = world::filesOf(manifest);
  for (const world::FileRef& file : world::filesOf(members_)) {
    if (std::ranges::find(used, file.hash, &world::FileRef::hash) == used.end()) continue;
    FF_TRY(const Bytes content, readFromAny(volumes_, file));
    FF_CHECK(site.add(content));
  }
  return {};
}

}  // namespace farfield::builder
