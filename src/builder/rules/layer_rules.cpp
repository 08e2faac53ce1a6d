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

LayerRecipe starterLayer(std::string_view name, RuleRecipe rule) {
  return {materialFrom(concat("starter:", name)), std::move(rule)};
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
  std::vector layers{starterLayer("grass", {})};
  if (land.isAlpine()) {
    layers.push_back(starterLayer("turf", {.altitude = vec2(land.treeLine - 50, kAnyHeight)}));
    layers.back().material.border = 3;
  }
  if (wooded) layers.push_back(starterLayer("forest-floor", {.mask = cover.woods}));
  if (land.isAlpine()) layers.push_back(starterLayer("scree", {.mask = cover.scree}));
  layers.push_back(starterLayer("rock", {.slope = vec2(land.cliffSlope, 90)}));
  layers.back().material.border = 1.5f;
  if (land.snowLine < land.high) {
    layers.push_back(starterLayer("snow", {.slope = vec2(0, land.cliffSlope + 11), .mask = cover.snow}));
  }
  return layers;
}

}  // namespace farfield::builder
