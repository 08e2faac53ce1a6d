#include "editor/list/names.h"

#include <algorithm>
#include <map>

#include "world/edits/sowing.h"

namespace farfield::editor {
namespace {

Result<uint32_t> indexNamed(const auto& members, std::string_view name, std::string_view table) {
  constexpr std::string_view kStarter = "starter:";
  const std::string_view bare = name.starts_with(kStarter) ? name.substr(kStarter.size()) : name;
  std::string all;
  for (uint32_t i = 0; i < members.size(); ++i) {
    if (members[i].name == bare) return i;
    all += concat(i == 0 ? "Use one of " : ", ", members[i].name);
  }
  return fail("this world has no '", name, "'. ", all, all.empty() ? "Add" : "; or add", " it to world.toml under [[",
              table, table == "props" ? "]]." : "]] with placed = false.");
}

}  // namespace

Result<uint32_t> materialNamed(const world::Manifest& manifest, std::string_view name) {
  return indexNamed(manifest.layers, name, "materials");
}

Result<uint32_t> speciesNamed(const world::Manifest& manifest, std::string_view name) {
  return indexNamed(manifest.species, name, "species");
}

Result<uint32_t> propNamed(const world::Manifest& manifest, std::string_view name) {
  return indexNamed(manifest.props, name, "props");
}

int usualPaving(const world::Manifest& manifest) {
  const auto& layers = manifest.layers;
  auto found = std::ranges::find_if(
      layers, [](const world::GroundLayer& layer) { return layer.paving && layer.cover != world::GroundCover::Grass; });
  if (found == layers.end()) found = std::ranges::find(layers, world::GroundCover::Stones, &world::GroundLayer::cover);
  return found == layers.end() ? -1 : int(found - layers.begin());
}

uint32_t usualRock(const world::Manifest& manifest) {
  const auto steepness = [](const world::GroundLayer& layer) { return layer.spare ? -1 : layer.rule.slope.x; };
  return uint32_t(std::ranges::max_element(manifest.layers, {}, steepness) - manifest.layers.begin());
}

std::vector<world::Sowing> sowingsOf(const world::Manifest& manifest, std::span<const edits::Share> mix,
                                     double density) {
  std::map<uint32_t, double> weights;
  double total = 0;
  for (const edits::Share& share : mix) {
    weights[*speciesNamed(manifest, share.species)] += share.weight;
    total += share.weight;
  }
  std::vector<world::Sowing> sowings;
  for (const auto [species, weight] : weights) {
    if (weight > 0)
      sowings.push_back(
          {species, float(world::snapped(world::rateOfDensity(density) * weight / total, world::kRateStep))});
  }
  return sowings;
}

}  // namespace farfield::editor
