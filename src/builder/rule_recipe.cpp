#include "builder/rule_recipe.h"

#include <algorithm>

namespace farfield::builder {
namespace {

bool isSameMask(const MaskRecipe& a, const MaskRecipe& b) {
  const auto keys = [](const MaskRecipe& m) {
    return std::tie(m.generated.key, m.source, m.channel, m.band, m.classes, m.invert, m.where, m.layer, m.crs, m.width,
                    m.buffer);
  };
  const bool comparable = !a.generated || a.generated.key != 0;
  return comparable && keys(a) == keys(b) && std::ranges::equal(a.others, b.others, isSameMask);
}

}  // namespace

world::Rule RuleRecipe::resolve(std::vector<MaskRecipe>& masks) const {
  world::Rule rule;
  rule.altitude = altitude.value_or(rule.altitude);
  rule.slope = slope.value_or(rule.slope);
  if (!mask) return rule;

  const auto isSame = [&](const MaskRecipe& other) { return isSameMask(*mask, other); };
  rule.mask = int(std::ranges::find_if(masks, isSame) - masks.begin());
  if (size_t(rule.mask) == masks.size()) masks.push_back(*mask);
  return rule;
}

}  // namespace farfield::builder
