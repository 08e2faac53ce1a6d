#include "build/default_rules.h"

#include <algorithm>
#include <array>

#include "import/letter_case.h"

namespace farfield::build {
namespace {

constexpr float kAnyDepth = -1e6f, kAnyHeight = 1e6f;
/// In degrees: the limit of a species that states none, and that of a natural forest.
constexpr float kSteepestPlanting = 50, kSteepestForest = 38;

/// The world as the rules see it.
struct Land {
  float low = 0, high = 0;
  /// Of its shorter side.
  float width = 0;
  /// None where trees grow to the top.
  std::optional<float> treeLine;

  /// `share` of the way from the lowest ground to the highest.
  [[nodiscard]] float level(float share) const { return glm::mix(low, high, share); }
  /// A small world must not fall within one clearing.
  [[nodiscard]] float patchSize(float usual) const { return std::clamp(width / 8, 1.0f, usual); }
};

/// In metres: a rough mean over the mountain ranges of each latitude.
float naturalTreeLine(float latitude) {
  constexpr std::array<float, 10> kEveryTenDegrees = {3800, 3900, 3900, 3600, 2500, 1850, 1000, 300, 0, 0};
  const float place = std::min(std::abs(latitude) / 10, 8.0f);
  return glm::mix(kEveryTenDegrees[size_t(place)], kEveryTenDegrees[size_t(place) + 1], glm::fract(place));
}

Land landOf(const world::Terrain& terrain) {
  constexpr float kMidLatitude = 45, kHills = 400, kMountains = 1500;
  const vec2 size(terrain.heights.extent().size());
  Land land{terrain.heightRange().x, terrain.heightRange().y, std::min(size.x, size.y)};
  const float relief = land.high - land.low;
  float line = naturalTreeLine(terrain.georeference ? float(terrain.georeference->centre.y) : kMidLatitude);
  // Whoever asks for trees gets some, and mountains keep bare summits.
  line = std::max(line, land.level(0.4f));
  if (relief > kMountains) line = std::min(line, land.level(0.85f));
  if (relief > kHills && line < land.high) land.treeLine = line;
  return land;
}

/// Elevation models of the Earth hold exactly zero over the sea.
bool hasSea(world::Surface& surface, const Land& land) {
  if (!surface.terrain().georeference || land.low > 0 || land.high < 10) return false;
  constexpr int kSide = 24;
  const Region extent = surface.terrain().heights.extent();
  int atZero = 0;
  for (int i = 0; i < kSide * kSide; ++i) {
    const dvec2 position = extent.low + extent.size() * (dvec2(ivec2(i % kSide, i / kSide)) + 0.5) / double(kSide);
    const auto ground = surface.at(position, extent.size().x / 256);
    atZero += ground && std::abs(ground->height) < 0.02;
  }
  return atZero > kSide * kSide / 40;
}

enum class Ground { Meadow, Unknown, Soil, Sand, Scree, Snow, Rock };

Ground groundOf(const MaterialRecipe& material) {
  constexpr std::array<std::pair<std::string_view, Ground>, 17> kWords = {{{"snow", Ground::Snow},
                                                                           {"glacier", Ground::Snow},
                                                                           {"grass", Ground::Meadow},
                                                                           {"meadow", Ground::Meadow},
                                                                           {"moss", Ground::Meadow},
                                                                           {"scree", Ground::Scree},
                                                                           {"gravel", Ground::Scree},
                                                                           {"pebble", Ground::Scree},
                                                                           {"rock", Ground::Rock},
                                                                           {"cliff", Ground::Rock},
                                                                           {"sandstone", Ground::Rock},
                                                                           {"sand", Ground::Sand},
                                                                           {"beach", Ground::Sand},
                                                                           {"forest", Ground::Soil},
                                                                           {"dirt", Ground::Soil},
                                                                           {"soil", Ground::Soil},
                                                                           {"mud", Ground::Soil}}};
  // With a slash at its end, a folder has no file name.
  const std::string name = import::lowerCase(material.name + (material.source / "").parent_path().filename().string());
  for (const auto& [word, ground] : kWords) {
    if (name.find(word) != std::string::npos) return ground;
  }
  return Ground::Unknown;
}

/// `repeat` counts earlier layers of the same ground, which must still show.
RuleRecipe ruleFor(Ground ground, int repeat, const Land& land) {
  const auto above = [&](float level) {
    return vec2(glm::mix(land.high, level, std::pow(0.6f, float(repeat))), kAnyHeight);
  };
  const float steeper = std::min(10 * float(repeat), 50.0f);
  switch (ground) {
    case Ground::Rock:
      return {.slope = vec2(33 + steeper, 90)};
    case Ground::Soil:
      return {.slope = vec2(22 + steeper / 3, 90)};
    case Ground::Sand:
      return {.altitude = vec2(kAnyDepth, land.level(0.03f / float(1 + repeat))), .slope = vec2(0, 15)};
    case Ground::Snow:
      return {.altitude = above(glm::mix(land.treeLine.value_or(land.level(0.75f)), land.high, 0.45f)),
              .slope = vec2(0, 45)};
    case Ground::Scree:
      return {.altitude = above(glm::mix(land.treeLine.value_or(land.level(0.7f)), land.high, 0.15f))};
    default:
      return {.altitude = above(land.treeLine.value_or(land.level(0.6f)))};
  }
}

/// Of the layers without a rule, the likeliest ground cover lies under all others, and the rest get a rule each.
void ruleLayers(std::vector<LayerRecipe>& layers, const Land& land) {
  const auto ruled =
      std::ranges::stable_partition(layers, [](const LayerRecipe& layer) { return layer.rule.isEmpty(); });
  const std::span unruled(layers.begin(), ruled.begin());
  if (unruled.size() < 2) return;

  const auto groundOfLayer = [](const LayerRecipe& layer) { return groundOf(layer.material); };
  std::ranges::stable_sort(unruled, {}, groundOfLayer);
  std::vector<Ground> grounds;
  for (const LayerRecipe& layer : unruled.subspan(1)) grounds.push_back(groundOfLayer(layer));
  // Cliffs need a material of their own more than anything else does.
  const auto unknown = std::ranges::find(grounds, Ground::Unknown);
  if (unknown != grounds.end() && grounds.back() != Ground::Rock) *unknown = Ground::Rock;

  for (auto ground = grounds.begin(); ground != grounds.end(); ++ground) {
    const auto repeat = int(std::count(grounds.begin(), ground, *ground));
    unruled[size_t(1 + ground - grounds.begin())].rule = ruleFor(*ground, repeat, land);
  }
}

/// Crowns just overlap.
float naturalSpacing(const world::Species& species) {
  return std::max(std::round(10 * std::max(1.7f * species.radius, 0.42f * species.height)) / 10, 1.0f);
}

/// As against a bush, which is low, or a rock, which is squat and has no trunk.
bool isTree(const world::Species& species) {
  return species.height > 2.5f &&
         (species.height > 2.2f * species.radius || species.trunkRadius < 0.2f * species.radius);
}
bool isSpire(const world::Species& species) { return species.radius < 0.3f * species.height; }

/// Trees share one grid and the same clearings. Where there are conifers, they alone reach the tree line.
void plantForest(std::span<SpeciesRecipe*> trees, const Land& land) {
  float spacing = 0;
  for (const SpeciesRecipe* tree : trees) spacing += naturalSpacing(tree->species) / float(trees.size());
  const bool hasSpires = std::ranges::any_of(trees, [](const SpeciesRecipe* tree) { return isSpire(tree->species); });
  for (SpeciesRecipe* tree : trees) {
    world::Species& species = tree->species;
    tree->spacing = spacing;
    tree->rule.slope = {0, kSteepestForest};
    species.density = 0.9f;
    species.clumping = 0.25f;
    species.clumpSize = land.patchSize(300);
    species.scale = {0.7f, 1.3f};
    species.tintVariation = 0.18f;
    species.sway = 0.012f;
    if (!land.treeLine) continue;
    const float top = hasSpires && !isSpire(species) ? glm::mix(land.low, *land.treeLine, 0.7f) : *land.treeLine;
    tree->rule.altitude = {kAnyDepth, top};
    species.treeLine = std::min(0.25f * (top - land.low), 350.0f);
  }
}

/// Bushes and rocks lie in loose patches.
void scatter(SpeciesRecipe& recipe, uint32_t seed, const Land& land) {
  world::Species& species = recipe.species;
  recipe.spacing = std::max(3 * naturalSpacing(species), 4.0f);
  recipe.rule.slope = {0, kSteepestForest};
  if (land.treeLine) recipe.rule.altitude = {kAnyDepth, glm::mix(*land.treeLine, land.high, 0.25f)};
  species.density = 0.6f;
  species.clumping = 0.5f;
  species.clumpSize = land.patchSize(90);
  species.clumpSeed = seed;
  species.scale = {0.6f, 1.4f};
  species.tintVariation = 0.12f;
}

void ruleSpecies(std::span<SpeciesRecipe> recipes, const Land& land) {
  std::vector<SpeciesRecipe*> trees;
  for (uint32_t i = 0; i < recipes.size(); ++i) {
    SpeciesRecipe& recipe = recipes[i];
    if (!recipe.automatic) {
      if (!recipe.spacing) recipe.spacing = naturalSpacing(recipe.species);
      if (!recipe.rule.slope && recipe.points.empty()) recipe.rule.slope = {0, kSteepestPlanting};
    } else if (isTree(recipe.species)) {
      trees.push_back(&recipe);
    } else {
      scatter(recipe, 1 + i, land);
    }
  }
  plantForest(trees, land);
}

}  // namespace

void addStarterSet(Recipe& /*recipe*/) {}

void applyDefaultRules(Recipe& recipe, world::Surface& surface, const Progress& progress) {
  const Land land = landOf(surface.terrain());
  if (!recipe.climate.waterLevel && hasSea(surface, land)) {
    recipe.climate.waterLevel = 0.3f;
    progress.note("Assumed: the ground at exactly 0 m is sea. Set water_level in world.toml to change that.");
  }
  if (land.treeLine && std::ranges::any_of(recipe.species, &SpeciesRecipe::automatic)) {
    progress.note(concat("Assumed: a tree line at ", std::lround(*land.treeLine), " m"));
  }
  ruleLayers(recipe.materials, land);
  ruleSpecies(recipe.species, land);
}

}  // namespace farfield::build
