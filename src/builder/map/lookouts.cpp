#include "builder/map/lookouts.h"

#include <algorithm>

#include "builder/map/nearby.h"

namespace farfield::builder {

std::vector<Outlook> lookoutsAmong(std::span<const edits::Edit> features) {
  constexpr size_t kMostTried = 20'000, kMostLookouts = 200;
  constexpr double kShortestSide = 20, kNarrowestRoad = 3, kBestDistance = 40;
  NearbyPoints houses(250), towns(600), waters(40);
  std::vector<Outlook> sides;
  for (const edits::Edit& edit : features) {
    const auto* label = std::get_if<edits::Label>(&edit.action);
    if (label && label->kind.empty() && label->rank >= 4) towns.add(editor::toGlm(label->at));
    if (const auto* house = std::get_if<edits::Building>(&edit.action)) houses.add(editor::toGlm(house->polygon[0]));
    if (const auto* river = std::get_if<edits::River>(&edit.action)) waters.addLine(river->path);
    if (const auto* lake = std::get_if<edits::Lake>(&edit.action)) waters.addLine(lake->polygon);
    const auto* road = std::get_if<edits::Road>(&edit.action);
    if (!road || road->bridge || road->tunnel || road->width < kNarrowestRoad) continue;
    for (size_t i = 1; i + 1 < road->path.size(); ++i) {
      const dvec2 at = editor::toGlm(road->path[i]);
      for (const dvec2 side : {editor::toGlm(road->path[i - 1]) - at, editor::toGlm(road->path[i + 1]) - at}) {
        if (glm::length(side) >= kShortestSide) sides.push_back({at, glm::normalize(side)});
      }
    }
  }
  std::vector<Outlook> lookouts;
  for (size_t i = 0; i < sides.size(); i += 1 + sides.size() / kMostTried) {
    Outlook lookout = sides[i];
    // Near water a road may be on a bridge, high over the ground.
    if (waters.nearest(lookout.position)) continue;
    double seen = 0;
    houses.forEachNear(lookout.position, [&](dvec2 house) {
      const double ahead = glm::dot(house - lookout.position, lookout.heading);
      if (ahead > 0.8 * glm::distance(house, lookout.position))
        seen += std::min(ahead / kBestDistance, kBestDistance / ahead);
    });
    lookout.score = (1 + std::min(seen, 12.0)) * (towns.nearest(lookout.position) ? 1.5 : 1);
    lookouts.push_back(lookout);
  }
  std::ranges::stable_sort(lookouts, std::greater(), &Outlook::score);
  lookouts.resize(std::min(lookouts.size(), kMostLookouts));
  return lookouts;
}

}  // namespace farfield::builder
