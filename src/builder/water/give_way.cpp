#include "builder/water/give_way.h"

#include <algorithm>

#include "builder/map/nearby.h"
#include "builder/map/ways.h"
#include "editor/strokes/footprint.h"

namespace farfield::builder {
namespace {

/// The stretches of a stream that keep away from mapped water, each led on to the water that it comes near.
void appendStretches(const edits::River& stream, const NearbyPoints& mapped, double shortestLoop,
                     std::vector<edits::Edit>& kept) {
  const std::vector<dvec2> path = editor::cornersOf(stream.path, false);
  std::vector<std::optional<dvec2>> near;
  near.reserve(path.size());
  for (const dvec2 point : path) near.push_back(mapped.nearest(point));
  for (size_t first = 0, last = 0, part = 0; first < path.size(); first = ++last) {
    if (near[first]) continue;
    while (last + 1 < path.size() && !near[last + 1]) ++last;
    const bool leaves = first > 0, joins = last + 1 < path.size();
    std::vector<dvec2> stretch;
    if (leaves) stretch = {near[first - 1].value_or(path[first - 1]), path[first - 1]};
    stretch.insert(stretch.end(), path.begin() + ptrdiff_t(first), path.begin() + ptrdiff_t(last + 1));
    if (joins) stretch.insert(stretch.end(), {path[last + 1], near[last + 1].value_or(path[last + 1])});
    if (leaves && joins && editor::lengthOf(stretch) < shortestLoop) continue;
    edits::River river = stream;
    if (part++ > 0) river.id += concat(":", part);
    if (leaves || joins) river.path = placesAlong(stretch);
    kept.push_back({std::move(river)});
  }
}

}  // namespace

void giveWayTo(std::span<const edits::Edit> mapped, double cell, FoundWater& water) {
  // Heights put a valley's floor a cell or two from where it is.
  const double reach = std::max(1.6 * cell, 30.0);
  NearbyPoints waters(reach), shores(reach), works(reach / 2);
  for (const edits::Edit& edit : mapped) {
    if (const auto* river = std::get_if<edits::River>(&edit.action)) waters.addLine(river->path);
    if (const auto* road = std::get_if<edits::Road>(&edit.action); road && !road->tunnel) works.addLine(road->path);
    if (const auto* house = std::get_if<edits::Building>(&edit.action)) works.add(editor::toGlm(house->polygon[0]));
    if (const auto* lake = std::get_if<edits::Lake>(&edit.action)) shores.addLine(lake->polygon);
  }
  if (waters.empty() && shores.empty() && works.empty()) return;
  std::vector<edits::Edit> kept;
  for (edits::Edit& edit : water.edits) {
    if (const auto* stream = std::get_if<edits::River>(&edit.action)) {
      appendStretches(*stream, waters, 12 * reach, kept);
      continue;
    }
    const auto& lake = std::get<edits::Lake>(edit.action);
    const auto touches = [&](const NearbyPoints& points) {
      return std::ranges::any_of(lake.polygon,
                                 [&](const auto& at) { return points.nearest(editor::toGlm(at)).has_value(); });
    };
    // A level patch was surveyed, but a pool is only a guess.
    if (!touches(shores) && !(isPool(lake) && (touches(waters) || touches(works)))) kept.push_back(std::move(edit));
  }
  water.edits = std::move(kept);
}

}  // namespace farfield::builder
