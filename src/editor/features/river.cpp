#include "editor/features/river.h"

#include <algorithm>

#include "core/result.h"

namespace farfield::editor {
namespace {

/// In metres: a rise from end to end that is no slip of the hand, and a cut that is worth a note.
constexpr double kUphill = 1, kNotableCut = 15;

float bedOf(const edits::River& river) {
  return storedDepth(river.depth.value_or(std::min(0.35 * std::sqrt(river.width), 8.0)));
}

/// The ground across the river at one of its steps, and any water that is there before it.
struct Section {
  double low, high, water;
};

Section sectionAt(const world::ShapePoint& point, const world::Shape& river, Land& land) {
  const dvec2 aside = dvec2(-point.heading.y, point.heading.x) * double(river.halfWidth);
  const auto heightAt = [&](dvec2 position) { return land.height(position, 0, Land::Stage::Lakes); };
  const double middle = heightAt(point.at), left = heightAt(point.at - aside), right = heightAt(point.at + aside);
  const auto [low, high] = std::minmax({middle, left, right});
  const double water = land.waterLevel(point.at, middle, river.order);
  // Still water that it only touches with one side holds it up too.
  return {low, high,
          std::isfinite(water) ? water
                               : land.waterLevel(point.at + (left < right ? -aside : aside), std::min(left, right), 0)};
}

/// Each is under the banks so far, and so none is above the one before.
std::vector<double> levelsAlong(std::span<const Section> sections, double freeboard, double highest) {
  std::vector<double> levels;
  for (const Section& section : sections) {
    const bool meets = std::isfinite(section.water);
    const double before = levels.empty() ? highest : levels.back();
    if (meets && before < section.water && section.water - before <= kBackwater + freeboard) {
      for (auto level = levels.rbegin(); level != levels.rend() && *level < section.water; ++level)
        *level = section.water;
    }
    levels.push_back(
        std::min(levels.empty() ? highest : levels.back(), meets ? section.water : section.low - freeboard));
  }
  return levels;
}

}  // namespace

double freeboardOf(const edits::River& river) { return std::min(0.3 * bedOf(river), 0.3); }

std::optional<world::Shape> gradeRiver(const edits::River& river, uint32_t order, Land& land,
                                       std::vector<std::string>& notes) {
  world::Shape shape{.kind = world::Shape::Kind::River,
                     .order = order,
                     .halfWidth = float(world::snapped(river.width / 2, world::kPlaceStep)),
                     .graded = true,
                     .bed = bedOf(river)};
  std::vector<dvec2> path = cornersOf(river.path, false);
  const auto surfaceAt = [&](dvec2 position) {
    const double ground = land.height(position, 0, Land::Stage::Lakes);
    return std::max(ground, land.waterLevel(position, ground, 0));
  };
  if (!river.level && surfaceAt(path.back()) > surfaceAt(path.front()) + kUphill) {
    std::ranges::reverse(path);
    notes.emplace_back("it was drawn uphill, so it flows from its last point to its first.");
  }
  Curve curve = curveThrough(path, river.tolerance.value_or(kCurveTolerance));
  std::vector<Section> sections;
  sections.reserve(curve.points.size());
  for (const world::ShapePoint& point : curve.points) sections.push_back(sectionAt(point, shape, land));
  const std::vector<double> levels = levelsAlong(sections, freeboardOf(river), river.level.value_or(INFINITY));

  double deepest = 0;
  for (size_t i = 0; i < sections.size(); ++i) {
    const double cut = std::max(sections[i].high - levels[i], 0.0) + shape.bed;
    if (sections[i].low - levels[i] + shape.bed > world::kDeepestEarthwork) {
      notes.push_back(concat("it ends after ", std::lround(curve.points[i].along),
                             " m, where it would have to cut over ", world::kDeepestEarthwork, " m deep."));
      curve.points.resize(i);
      break;
    }
    curve.points[i].depth = storedDepth(cut);
    deepest = std::max(deepest, sections[i].low - levels[i]);
  }
  if (deepest > kNotableCut && !river.level)
    notes.push_back(concat("it cuts ", std::lround(deepest), " m deep, so as not to climb."));
  if (curve.points.size() < 2) return std::nullopt;
  storeCurve(curve, levels, shape);
  return shape;
}

}  // namespace farfield::editor
