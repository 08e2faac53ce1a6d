#include "builder/rule_recipe.h"

#include <algorithm>

namespace farfield::builder {

world::Rule RuleRecipe::resolve(std::vector<MaskRecipe>& masks) const {
  world::Rule rule;
  rule.altitude = altitude.value_or(rule.altitude);
  rule.slope = slope.value_or(rule.slope);
  if (!mask) return rule;

  const auto isSame = [&](const MaskRecipe& other) {
    const bool comparable = !mask->generated || mask->generated.key != 0;
    return comparable && other.generated.key == mask->generated.key && other.source == mask->source &&
           other.channel == mask->channel && other.band == mask->band && other.classes == mask->classes &&
           other.invert == mask->invert;
  };
  rule.mask = int(std::ranges::find_if(masks, isSame) - masks.begin());
  if (size_t(rule.mask) == masks.size()) masks.push_back(*mask);
  return rule;
}

}  // namespace farfield::builder
