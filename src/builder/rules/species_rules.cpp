#include "builder/rules/species_rules.h"

#include <algorithm>

#include "builder/rules/niches.h"
#include "builder/species/species_models.h"

namespace farfield::builder {
namespace {

/// In degrees: the limit of a species that states none.
constexpr float kSteepestPlanting = 50;
constexpr float kStarterSpacing = 6.5f;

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
/// A cactus stands still.
float naturalSway(const world::Species& species) {
  return isTree(species) && species.atlas.top.translucency >= 0.02f ? 0.012f : 0;
}

void plantInWoods(SpeciesRecipe& tree, const Land& land, const std::optional<MaskRecipe>& woods) {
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
void plantForest(std::span<SpeciesRecipe*> trees, const Land& land, const LandCover& cover) {
  float spacing = 0;
  for (const SpeciesRecipe* tree : trees) spacing += naturalSpacing(tree->species) / float(trees.size());
  const bool hasSpires = std::ranges::any_of(trees, [](const SpeciesRecipe* tree) { return isSpire(tree->species); });
  for (SpeciesRecipe* tree : trees) {
    plantInWoods(*tree, land, cover.woods);
    tree->spacing = spacing;
    tree->species.density = 0.85f / float(trees.size());
    tree->species.clumping = 0.1f;
    tree->species.clumpSize = land.patchSize(150);
    const float top = glm::mix(land.low, land.treeLine, hasSpires && !isSpire(tree->species) ? 0.7f : 1);
    if (land.isAlpine() && !cover.hasMappedWoods) limitAltitude(*tree, kAnyDepth, top, land);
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

/// From 0 for the lowlands' mix to 1 for the mountains'.
float mountainousness(const Land& land) {
  if (land.transplanted && land.biome == Biome::Alpine) return 1;
  if (land.transplanted && land.biome == Biome::Temperate) return 0;
  return glm::smoothstep(-1900.0f, -900.0f, land.level(0.5f) - land.treeLine);
}

void limitToBelt(SpeciesRecipe& recipe, const Niche& niche, const Land& land, const LandCover& cover) {
  const float belt = glm::clamp(land.treeLine - land.low, 100.0f, 1600.0f);
  const float top = std::min(land.treeLine - niche.highest * belt, std::max(land.snowLine - 150, land.treeLine));
  const bool isMapped = niche.habit == Habit::Scrub || (niche.habit == Habit::Woods && cover.hasMappedWoods);
  limitAltitude(recipe, land.treeLine - niche.deepest * belt, isMapped && niche.highest <= 0 ? kAnyHeight - 100 : top,
                land);
  const float ceiling = std::max(land.low, 0.0f) + niche.ceiling;
  if (recipe.rule.altitude && ceiling < recipe.rule.altitude->y) {
    recipe.rule.altitude->y = ceiling;
    recipe.species.treeLine = niche.ceiling / 2;
  }
}

void setInCliffs(SpeciesRecipe& recipe, const Niche& niche, const Land& land) {
  recipe.rule.slope = {land.cliffSlope + 5, 90};
  recipe.spacing = kStarterSpacing;
  world::Species& species = recipe.species;
  species.density = niche.density.x;
  species.clumping = niche.clumping;
  species.clumpSize = land.patchSize(70);
  species.clumpSeed = niche.stand;
  species.scale = {0.6f, 1.7f};
  species.tintVariation = 0.08f;
}

void fillNiche(SpeciesRecipe& recipe, const Niche& niche, const Land& land, const LandCover& cover) {
  world::Species& species = recipe.species;
  if (niche.habit == Habit::Cliffs) return setInCliffs(recipe, niche, land);
  if (isTree(species)) {
    plantInWoods(recipe, land, {});
    species.clumpSize = land.patchSize(260);
    species.scale = {0.5f, 1.25f};
    species.sway = naturalSway(species);
  } else {
    scatter(recipe, 0, land);
    if (species.lies) recipe.rule.slope = {0, land.cliffSlope - 4};
  }
  recipe.rule.mask = niche.habit == Habit::Woods ? cover.woods : niche.habit == Habit::Scrub ? cover.scrub : cover.open;
  limitToBelt(recipe, niche, land, cover);
  recipe.spacing = kStarterSpacing;
  species.density = glm::mix(niche.density.x, niche.density.y, mountainousness(land));
  species.clumping = niche.clumping;
  species.clumpSeed = niche.stand;
  species.scale *= niche.size;
}

/// For a species that joins the default ones under a name of its own: a quarter of what its kind has between them.
Niche nicheBeside(const world::Species& species, std::span<const Niche> niches) {
  if (!isTree(species)) return {.habit = Habit::Open, .density = vec2(0.06f), .clumping = 0.5f, .stand = 4};
  Niche joined{.clumping = 0.3f, .stand = 5};
  for (const Niche& niche : niches) joined.density += niche.habit == Habit::Woods ? niche.density / 4.0f : vec2(0);
  return joined.density.x > 0 ? joined
                              : Niche{.habit = Habit::Open, .density = vec2(0.01f), .clumping = 0.3f, .stand = 5};
}

/// Puts back the knobs that a table has set.
void keepStated(world::Species& ruled, const world::Species& stated) {
  const world::Species unset;
  const auto keep = [&](auto... knobs) {
    ((ruled.*knobs = stated.*knobs == unset.*knobs ? ruled.*knobs : stated.*knobs), ...);
  };
  using world::Species;
  keep(&Species::density, &Species::treeLine, &Species::clumping, &Species::clumpSize, &Species::clumpSeed,
       &Species::scale, &Species::tintVariation, &Species::sway);
}

std::string nameToBe(const SpeciesRecipe& recipe) {
  return recipe.species.name.empty() ? nameOfModel(recipe.model) : recipe.species.name;
}

/// The name of the niche that it fills.
std::string nicheNameOf(const SpeciesRecipe& recipe) {
  return recipe.add ? nameToBe(recipe) : starterName(recipe.model).value_or("");
}

bool isDefault(const SpeciesRecipe& recipe) { return recipe.placement == Placement::Niche && !recipe.add; }

}  // namespace

void ruleSpare(SpeciesRecipe& recipe) {
  recipe.species.density = 0;
  if (!recipe.rule.slope) recipe.rule.slope = {0, kSteepestPlanting};
  if (!recipe.spacing) recipe.spacing = starterName(recipe.model) ? kStarterSpacing : naturalSpacing(recipe.species);
  if (!starterName(recipe.model)) return;
  if (recipe.species.tintVariation == 0) recipe.species.tintVariation = 0.2f;
  if (recipe.species.sway == 0) recipe.species.sway = naturalSway(recipe.species);
}

void ruleSpecies(std::vector<SpeciesRecipe>& recipes, const Land& land, const LandCover& cover) {
  const std::vector<Niche> niches = nichesOf(land, cover);
  std::vector<SpeciesRecipe*> trees;
  for (uint32_t i = 0; i < recipes.size(); ++i) {
    SpeciesRecipe& recipe = recipes[i];
    if (recipe.placement == Placement::Stated) {
      if (!recipe.spacing) recipe.spacing = naturalSpacing(recipe.species);
      if (!recipe.rule.slope && recipe.points.empty()) recipe.rule.slope = {0, kSteepestPlanting};
    } else if (recipe.placement == Placement::Spare) {
      ruleSpare(recipe);
    } else if (recipe.placement == Placement::Niche) {
      const auto niche = std::ranges::find(niches, nicheNameOf(recipe), &Niche::name);
      const world::Species stated = recipe.species;
      Niche filled = niche == niches.end() ? nicheBeside(stated, niches) : *niche;
      for (const Niche& form : niches) {
        if (recipe.add && !form.formOf.empty() && form.formOf == filled.name) filled.density += form.density;
      }
      fillNiche(recipe, filled, land, cover);
      keepStated(recipe.species, stated);
    } else if (isTree(recipe.species)) {
      trees.push_back(&recipe);
    } else {
      scatter(recipe, 1 + i, land);
    }
  }
  plantForest(trees, land, cover);
  std::erase_if(recipes, [&](const SpeciesRecipe& recipe) {
    const vec2 altitude = recipe.rule.altitude.value_or(vec2(kAnyDepth, kAnyHeight));
    return isDefault(recipe) && (altitude.x > land.high || altitude.y < land.low);
  });
}

std::vector<SpeciesRecipe> starterSpecies() {
  std::vector<SpeciesRecipe> recipes;
  for (const Niche& niche : mildNiches())
    recipes.push_back(
        {.model = "starter:" + niche.name, .species = {.formOf = niche.formOf}, .placement = Placement::Niche});
  return recipes;
}

void addStarterSpecies(std::vector<SpeciesRecipe>& recipes) {
  for (SpeciesRecipe& recipe : recipes) {
    if (recipe.add && recipe.rule.isEmpty() && !recipe.spacing && recipe.points.empty())
      recipe.placement = Placement::Niche;
  }
  if (!std::ranges::all_of(recipes, &SpeciesRecipe::add)) return;
  std::vector<SpeciesRecipe> defaults = starterSpecies();
  std::erase_if(defaults, [&](const SpeciesRecipe& member) {
    return std::ranges::count(recipes, nameToBe(member), nameToBe) +
               std::ranges::count(recipes, member.species.formOf, nameToBe) >
           0;
  });
  recipes.insert(recipes.begin(), defaults.begin(), defaults.end());
}

Status suitStarterSpecies(std::vector<SpeciesRecipe>& recipes, const Land& land, const LandCover& cover,
                          StarterSet& starter) {
  if (std::ranges::none_of(recipes, isDefault)) return {};
  const std::vector<Niche> niches = nichesOf(land, cover);
  std::erase_if(recipes, [&](const SpeciesRecipe& recipe) {
    return isDefault(recipe) && std::ranges::count(niches, nicheNameOf(recipe), &Niche::name) == 0;
  });
  for (const Niche& niche : niches) {
    if (std::ranges::any_of(recipes,
                            [&](const SpeciesRecipe& own) { return isDefault(own) && nicheNameOf(own) == niche.name; }))
      continue;
    // A species of the user's that takes a default one's place takes that of its forms too.
    const auto grown = std::ranges::find(recipes, niche.formOf, nameToBe);
    if (grown != recipes.end() && grown->add) continue;
    SpeciesRecipe member{
        .model = "starter:" + niche.name, .species = {.name = niche.name}, .placement = Placement::Niche};
    const auto namesake = std::ranges::find(recipes, niche.name, nameToBe);
    if (namesake != recipes.end() && namesake->placement != Placement::Spare) continue;
    if (namesake != recipes.end() && starterName(namesake->model) == niche.name) {
      recipes.erase(namesake);
    } else if (namesake != recipes.end()) {
      member.species.name += "-2";
    }
    FF_CHECK(starter.resolve(member));
    // The defaults come first, so that a species that is kept for edits moves none of their trees.
    recipes.insert(std::ranges::find_if_not(recipes, isDefault), std::move(member));
  }
  std::ranges::sort(recipes.begin(), std::ranges::find_if_not(recipes, isDefault), {},
                    [&](const SpeciesRecipe& member) {
                      return std::ranges::find(niches, nicheNameOf(member), &Niche::name) - niches.begin();
                    });
  return {};
}

}  // namespace farfield::builder
