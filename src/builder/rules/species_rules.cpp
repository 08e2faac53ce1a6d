#include "builder/rules/species_rules.h"

#include <algorithm>
#include <array>

namespace farfield::builder {
namespace {

/// In degrees: the limit of a species that states none.
constexpr float kSteepestPlanting = 50;
constexpr float kStarterSpacing = 6.5f;

/// How a member of the starter set grows in a mixed forest.
struct Niche {
  std::string_view name;
  /// Its lowest and highest ground, as shares of the forest's belt below the tree line.
  float deepest = 0, highest = 0;
  /// In lowlands, and in mountains. Together they leave gaps that let the sun reach the floor.
  vec2 density{0};
  float clumping = 0;
  /// Species of one stand grow in the same patches.
  uint32_t stand = 0;
};

constexpr float kAllTheWay = 1000;
constexpr std::array<Niche, 7> kNiches = {{{"spruce", kAllTheWay, 0, {0.2f, 0.62f}, 0.12f, 0},
                                           {"beech", kAllTheWay, 0.38f, {0.42f, 0.24f}, 0.4f, 1},
                                           {"birch", kAllTheWay, 0.15f, {0.1f, 0.06f}, 0, 1},
                                           {"pine", kAllTheWay, 0.1f, {0.22f, 0.18f}, 0.55f, 2},
                                           {"larch", 0.4f, 0, {0, 0.3f}, 0.3f, 2},
                                           {"bush", kAllTheWay, -0.12f, {0.08f, 0.11f}, 0.5f, 3},
                                           {"boulder", kAllTheWay, -0.5f, {0.004f, 0.025f}, 0.4f, 3}}};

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

void plantInWoods(SpeciesRecipe& tree, const Land& land, const MaskRecipe& woods) {
  // Trees cling to the gentler crags, which would otherwise be bald patches in the woods.
  tree.rule.slope = {0, land.cliffSlope + 5};
  tree.rule.mask = woods;
  tree.species.scale = {0.65f, 1.25f};
  tree.species.tintVariation = 0.2f;
  tree.species.sway = 0.012f;
}

void limitAltitude(SpeciesRecipe& recipe, float bottom, float top, const Land& land) {
  // The woods' own upper edge wanders about the tree line.
  constexpr float kStragglers = 100;
  recipe.rule.altitude = {std::max(bottom, kAnyDepth), top + kStragglers};
  recipe.species.treeLine = glm::clamp(0.25f * (top - land.low), 0.0f, 350.0f);
}

/// Trees share one grid and the same glades. Where there are conifers, they alone reach the tree line.
void plantForest(std::span<SpeciesRecipe*> trees, const Land& land, const MaskRecipe& woods) {
  float spacing = 0;
  for (const SpeciesRecipe* tree : trees) spacing += naturalSpacing(tree->species) / float(trees.size());
  const bool hasSpires = std::ranges::any_of(trees, [](const SpeciesRecipe* tree) { return isSpire(tree->species); });
  for (SpeciesRecipe* tree : trees) {
    plantInWoods(*tree, land, woods);
    tree->spacing = spacing;
    tree->species.density = 0.85f / float(trees.size());
    tree->species.clumping = 0.1f;
    tree->species.clumpSize = land.patchSize(150);
    const float top = glm::mix(land.low, land.treeLine, hasSpires && !isSpire(tree->species) ? 0.7f : 1);
    if (land.isAlpine()) limitAltitude(*tree, kAnyDepth, top, land);
  }
}

/// Bushes and rocks lie in loose patches, in the open as well.
void scatter(SpeciesRecipe& recipe, uint32_t seed, const Land& land) {
  world::Species& species = recipe.species;
  recipe.spacing = std::max(3 * naturalSpacing(species), 4.0f);
  if (!recipe.rule.slope) recipe.rule.slope = {0, land.cliffSlope - 4};
  if (land.isAlpine()) recipe.rule.altitude = {kAnyDepth, glm::mix(land.treeLine, land.high, 0.25f)};
  species.density = 0.6f;
  species.clumping = 0.5f;
  species.clumpSize = land.patchSize(90);
  species.clumpSeed = seed;
  species.scale = {0.45f, 1.4f};
  species.tintVariation = 0.15f;
}

void fillNiche(SpeciesRecipe& recipe, const Niche& niche, const Land& land, const MaskRecipe& woods) {
  if (isTree(recipe.species)) {
    plantInWoods(recipe, land, woods);
    recipe.species.clumpSize = land.patchSize(260);
    recipe.species.scale = {0.5f, 1.25f};
  } else {
    scatter(recipe, 0, land);
  }
  const float belt = std::min(land.treeLine - land.low, 1600.0f);
  const float top = std::min(land.treeLine - niche.highest * belt, land.snowLine - 150);
  limitAltitude(recipe, land.treeLine - niche.deepest * belt, top, land);
  recipe.spacing = kStarterSpacing;
  const float mountainous = glm::smoothstep(-1900.0f, -900.0f, land.level(0.5f) - land.treeLine);
  recipe.species.density = glm::mix(niche.density.x, niche.density.y, mountainous);
  recipe.species.clumping = niche.clumping;
  recipe.species.clumpSeed = niche.stand;
}

}  // namespace

void ruleSpare(SpeciesRecipe& recipe) {
  recipe.species.density = 0;
  if (!recipe.rule.slope) recipe.rule.slope = {0, kSteepestPlanting};
  if (!recipe.spacing) recipe.spacing = starterName(recipe.model) ? kStarterSpacing : naturalSpacing(recipe.species);
  if (!starterName(recipe.model)) return;
  if (recipe.species.tintVariation == 0) recipe.species.tintVariation = 0.2f;
  if (recipe.species.sway == 0 && isTree(recipe.species)) recipe.species.sway = 0.012f;
}

void ruleSpecies(std::vector<SpeciesRecipe>& recipes, const Land& land, const MaskRecipe& woods) {
  std::vector<SpeciesRecipe*> trees;
  for (uint32_t i = 0; i < recipes.size(); ++i) {
    SpeciesRecipe& recipe = recipes[i];
    if (recipe.placement == Placement::Stated) {
      if (!recipe.spacing) recipe.spacing = naturalSpacing(recipe.species);
      if (!recipe.rule.slope && recipe.points.empty()) recipe.rule.slope = {0, kSteepestPlanting};
    } else if (recipe.placement == Placement::Spare) {
      ruleSpare(recipe);
    } else if (recipe.placement == Placement::Niche) {
      fillNiche(recipe, *std::ranges::find(kNiches, recipe.species.name, &Niche::name), land, woods);
    } else if (isTree(recipe.species)) {
      trees.push_back(&recipe);
    } else {
      scatter(recipe, 1 + i, land);
    }
  }
  plantForest(trees, land, woods);
  std::erase_if(recipes, [&](const SpeciesRecipe& recipe) {
    return recipe.placement == Placement::Niche && recipe.rule.altitude.value_or(vec2(kAnyDepth)).x > land.high;
  });
}

std::vector<SpeciesRecipe> starterSpecies() {
  std::vector<SpeciesRecipe> recipes;
  recipes.reserve(kNiches.size());
  for (const Niche& niche : kNiches) {
    recipes.push_back({.model = concat("starter:", niche.name), .placement = Placement::Niche});
  }
  return recipes;
}

}  // namespace farfield::builder
