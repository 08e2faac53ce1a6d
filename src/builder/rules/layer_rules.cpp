#include "builder/rules/layer_rules.h"

#include <algorithm>

#include "builder/rules/ground_kind.h"

namespace farfield::builder {
namespace {

/// `repeat` counts earlier layers of the same ground, which must still show.
RuleRecipe ruleFor(Ground ground, int repeat, const Land& land) {
  const auto above = [&](float level) {
    return vec2(glm::mix(land.high, level, std::pow(0.6f, float(repeat))), kAnyHeight);
  };
  const auto treeLineOr = [&](float share) { return land.isAlpine() ? land.treeLine : land.level(share); };
  const float steeper = std::min(10 * float(repeat), 40.0f);
  switch (ground) {
    case Ground::Rock:
      return {.slope = vec2(land.cliffSlope + steeper, 90)};
    case Ground::Soil:
      return {.slope = vec2(22 + steeper / 3, 90)};
    case Ground::Sand:
      return {.altitude = vec2(kAnyDepth, land.level(0.03f / float(1 + repeat))), .slope = vec2(0, 15)};
    case Ground::Snow:
      return {.altitude = above(glm::mix(treeLineOr(0.75f), land.high, 0.45f)), .slope = vec2(0, 45)};
    case Ground::Scree:
      return {.altitude = above(glm::mix(treeLineOr(0.7f), land.high, 0.15f))};
    default:
      return {.altitude = above(treeLineOr(0.6f))};
  }
}

/// The starter materials of a biome. An empty name is none.
struct Grounds {
  std::string_view base, aboveTrees, underTrees, bare, cliffs;
};

Grounds groundsOf(Biome biome) {
  switch (biome) {
    case Biome::Boreal:
      return {"turf", "tundra", "forest-floor", "", "rock"};
    case Biome::Mediterranean:
      return {"dry-grass", "turf", "forest-floor", "dry-earth", "rock"};
    case Biome::Tropical:
      return {"undergrowth", "turf", "", "dry-earth", "rock"};
    case Biome::Savanna:
      return {"dry-grass", "turf", "", "dry-earth", "sandstone"};
    case Biome::Desert:
      return {"dry-earth", "", "", "sand", "sandstone"};
    case Biome::Polar:
      return {"tundra", "", "", "", "rock"};
    default:
      return {"grass", "turf", "forest-floor", "", "rock"};
  }
}

/// The starter scree, with stones a quarter of the size.
MaterialRecipe shingle() {
  MaterialRecipe material = materialFrom("starter:scree");
  material.name = "shingle";
  material.tileSize = material.tileWidth() / 4;
  material.relief /= 4;
  material.coverDensity = 0.4f;
  material.shore = true;
  return material;
}

auto layerNamed(std::vector<LayerRecipe>& layers, std::string_view name) {
  return std::ranges::find(layers, name, [](const LayerRecipe& layer) { return layer.material.name; });
}

/// The default layer that a material without a rule stands in for, by the words in its name.
std::string_view likeOf(const MaterialRecipe& material, const Grounds& grounds) {
  switch (groundOf(material)) {
    case Ground::Meadow:
      return grounds.base;
    case Ground::Rock:
      return grounds.cliffs;
    case Ground::Soil:
      return grounds.bare.empty() ? grounds.underTrees : grounds.bare;
    case Ground::Sand:
      return "sand";
    case Ground::Scree:
      return "scree";
    case Ground::Snow:
      return "snow";
    default:
      return "";
  }
}

}  // namespace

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
  // Summits are not meadows, so with nothing better at hand the cliffs' material covers them too.
  if (land.isAlpine() && layers.size() == 2 && grounds.back() == Ground::Rock) {
    LayerRecipe summits = layers.back();
    summits.rule = {.altitude = vec2(glm::mix(land.treeLine, land.snowLine, 0.8f), kAnyHeight)};
    layers.push_back(std::move(summits));
  }
}

std::vector<LayerRecipe> starterLayers(const Land& land, const LandCover& cover, bool wooded) {
  const Grounds grounds = groundsOf(land.biome);
  std::vector<LayerRecipe> layers;
  const auto lay = [&](std::string_view name, RuleRecipe rule, float border = 0) {
    if (name.empty() || layerNamed(layers, name) != layers.end()) return;
    layers.push_back({materialFrom(concat("starter:", name)), std::move(rule)});
    if (border > 0) layers.back().material.border = border;
  };
  lay(grounds.base, {});
  if (land.isAlpine()) lay(grounds.aboveTrees, {.altitude = vec2(land.treeLine - 50, kAnyHeight)}, 3);
  if (cover.bare) lay(grounds.bare, {.mask = cover.bare});
  if (cover.moss) lay("tundra", {.mask = cover.moss});
  if (cover.crops) lay("crops", {.mask = cover.crops});
  if (cover.built) lay("gravel", {.mask = cover.built});
  if (cover.woods && wooded) lay(grounds.underTrees, {.mask = cover.woods});
  if (cover.scree) lay("scree", {.mask = cover.scree});
  // No turf holds the soil on a desert's slopes.
  lay(grounds.cliffs, {.slope = vec2(land.cliffSlope - (land.biome == Biome::Desert ? 10.0f : 0.0f), 90)}, 1.5f);
  if (cover.snow) lay("snow", {.slope = vec2(0, land.cliffSlope + 11), .mask = cover.snow});
  if (cover.ice) lay("ice", {.slope = vec2(0, land.cliffSlope), .mask = cover.ice});
  return layers;
}

void addShoresAndPaving(std::vector<LayerRecipe>& layers, std::optional<float> waterLevel) {
  if (const auto dunes = layerNamed(layers, "sand"); dunes != layers.end()) {
    dunes->material.shore = true;
  } else {
    layers.push_back({.material = shingle(), .placed = false});
    // Water that is this high is a mountain lake, whose shore is stony.
    constexpr float kHighestSea = 100;
    if (waterLevel.value_or(kHighestSea) < kHighestSea) {
      layers.push_back({.material = materialFrom("starter:sand"), .placed = false});
      layers.back().material.shore = true;
    }
  }
  layers.push_back({.material = materialFrom("starter:cobblestone"), .placed = false});
}

void addToLayers(std::vector<LayerRecipe>& layers, LayerRecipe added, const Land& land, const Progress& progress) {
  const Grounds grounds = groundsOf(land.biome);
  const std::string name = added.material.nameOrStem();
  auto old = layerNamed(layers, name);
  if (old == layers.end() && added.rule.isEmpty()) {
    old = layerNamed(layers, likeOf(added.material, grounds));
    // One that an earlier table has brought stays.
    if (old != layers.end() && old->add) old = layers.end();
    progress.assume(
        concat(name,
               old == layers.end() ? " lies on slopes of over 22 degrees" : " takes the place of " + old->material.name,
               ". Give it a rule to change that."),
        {added.material.table + ".slope", added.material.table + ".altitude"});
  }
  if (added.rule.isEmpty() && old == layers.end()) {
    added.rule = ruleFor(Ground::Soil, 0, land);
    const auto cliffs =
        std::ranges::find_if(layers, [](const LayerRecipe& layer) { return layer.rule.slope.has_value(); });
    layers.insert(cliffs, std::move(added));
  } else if (added.rule.isEmpty()) {
    added.rule = old->rule;
    added.placed = old->placed;
    added.material.shore |= old->material.shore;
    *old = std::move(added);
  } else {
    // The first layer still has to fill what the others leave.
    if (old != layers.end() && old != layers.begin()) {
      added.material.shore |= old->material.shore;
      layers.erase(old);
    }
    layers.push_back(std::move(added));
  }
}

}  // namespace farfield::builder
