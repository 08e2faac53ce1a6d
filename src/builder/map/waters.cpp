#include <algorithm>

#include "builder/map/parts.h"
#include "builder/map/tags.h"
#include "editor/features/curve.h"
#include "editor/strokes/footprint.h"
#include "import/vector/sound_polygons.h"

namespace farfield::builder {
namespace {

constexpr double kLongestCulvert = 60, kSmallestPond = 30, kRiverTolerance = 0.3;

double surveyedAt(world::Surface& ground, dvec2 at) { return ground.sourceHeight(at).value_or(0); }

/// The first and last points of the stretches that water can follow by cutting no deeper than `deepest`. Before a
/// higher rise it sinks away at its lowest point, and it rises again on the top.
std::vector<std::pair<size_t, size_t>> passableStretches(std::span<const double> heights, double deepest) {
  std::vector<std::pair<size_t, size_t>> stretches;
  for (size_t first = 0; first + 1 < heights.size();) {
    size_t lowest = first, i = first;
    for (; i < heights.size() && heights[i] <= heights[lowest] + deepest; ++i) {
      if (heights[i] < heights[lowest]) lowest = i;
    }
    const size_t last = i < heights.size() ? lowest : i - 1;
    if (last > first) stretches.emplace_back(first, last);
    while (i + 1 < heights.size() && heights[i + 1] > heights[i]) ++i;
    first = i;
  }
  return stretches;
}

import::Line withFewerCorners(import::Line outline, size_t most) {
  for (double tolerance = 0.5; outline.size() > most; tolerance *= 2) {
    world::Shape shape;
    for (const dvec2 corner : outline) shape.points.push_back({corner});
    import::Polygon coarse;
    for (const world::ShapePoint& point : simplified(shape, tolerance).points) coarse.outline.push_back(point.at);
    const auto parts = import::soundPartsOf(coarse, import::boxOf(outline)).polygons;
    if (parts.empty()) break;
    outline = std::ranges::max(parts, {}, [](const auto& part) { return signedArea(part.outline); }).outline;
  }
  return outline;
}

/// Of the ground at the points of a grid that lie in the water.
std::optional<double> medianHeightIn(const import::Polygon& water, world::Surface& ground) {
  constexpr int kSide = 24;
  const Region box = import::boxOf(water.outline);
  world::Shape ring;
  for (const dvec2 corner : water.outline) ring.points.push_back({corner});
  std::vector<double> heights;
  world::Box{ivec2(0), ivec2(kSide)}.forEach([&](ivec2 cell) {
    const dvec2 at = box.low + box.size() * (dvec2(cell) + 0.5) / double(kSide);
    if (world::outsideArea(ring, at) < 0) heights.push_back(surveyedAt(ground, at));
  });
  if (heights.empty()) return std::nullopt;
  const auto middle = heights.begin() + std::ssize(heights) / 2;
  std::ranges::nth_element(heights, middle);
  return *middle;
}

}  // namespace

bool isStillWater(const import::Attributes& tags) {
  // The banks of a river slope with it, so they are no lake.
  return (tags["natural"] == "water" || isAmong("reservoir basin", tags["landuse"])) &&
         !isAmong("river stream canal ditch", tags["water"]) && tags["waterway"] != "riverbank" &&
         !isSet(tags["covered"]) && !isSet(tags["building"]);
}

void addWater(const import::VectorFeature& feature, MapContents& map) {
  const import::Attributes& tags = feature.attributes;
  const std::string_view waterway = tags["waterway"];
  const double usual = waterway == "river" ? 9 : waterway == "canal" ? 4 : waterway == "stream" ? 2.2 : 0;
  for (size_t part = 0; usual > 0 && part < feature.shape.lines.size(); ++part) {
    const import::Line& line = feature.shape.lines[part];
    if (isSet(tags["tunnel"]) && editor::lengthOf(line) > kLongestCulvert) continue;
    const double width = measureIn(tags["width"], 0.5, 2000).value_or(usual);
    map.waterways.push_back({partId(feature.id, part), {-int(width), width}, line});
  }
  for (size_t part = 0; part < feature.shape.polygons.size(); ++part) {
    if (isStillWater(tags) && signedArea(feature.shape.polygons[part].outline) >= kSmallestPond)
      map.lakes.emplace_back(partId(feature.id, part), feature.shape.polygons[part]);
  }
}

MappedRivers riversOf(std::vector<Way> ways, world::Surface& ground, double cell) {
  MappedRivers mapped;
  for (Way& way : ways) {
    // Coarse heights cannot tell which way a gentle river flows.
    const double rise = surveyedAt(ground, way.points.back()) - surveyedAt(ground, way.points.front());
    if (rise < 1 + cell / 4) continue;
    std::ranges::reverse(way.points);
    ++mapped.turned;
  }
  for (const Way& way : chainsOf(std::move(ways), true)) {
    const import::Line points = densified(way.points, std::max(cell, 20.0));
    std::vector<double> heights;
    for (const dvec2 point : points) heights.push_back(surveyedAt(ground, point));
    // Coarse heights fill in a gorge, which the river may dig out again.
    const double width = way.kind.width, deepest = std::min(4 + 2.5 * width, 2 + 0.3 * cell);
    const auto stretches = passableStretches(heights, deepest);
    mapped.gaps += stretches.empty() ? 1 : stretches.size() - 1;
    for (size_t part = 0; const auto [first, last] : stretches) {
      mapped.rivers.push_back({.id = partId(way.id, part++),
                               .path = placesAlong(std::span(points).subspan(first, last - first + 1)),
                               .width = width,
                               .level = std::round(100 * heights[first]) / 100,
                               .tolerance = kRiverTolerance});
    }
  }
  return mapped;
}

edits::Lake lakeOf(std::string id, const import::Polygon& water, world::Surface& ground, double cell) {
  constexpr size_t kMostShoreCorners = 4000;
  constexpr double kSeenCells = 4, kMeasuredCells = 40;
  edits::Lake lake{.id = std::move(id), .polygon = placesAlong(withFewerCorners(water.outline, kMostShoreCorners))};
  const double cells = signedArea(water.outline) / (cell * cell), islands = std::clamp(std::round(cell / 6), 1.0, 15.0);
  // A lake that the heights know nothing of is dug in, down to where it would spill. Any other keeps its banks.
  const std::optional<double> middle = cells < kSeenCells ? std::nullopt : medianHeightIn(water, ground);
  if (!middle) return lake;
  double outlet = INFINITY;
  for (const dvec2 corner : water.outline) outlet = std::min(outlet, surveyedAt(ground, corner));
  if (cells >= kMeasuredCells) lake.level = std::round(100 * *middle) / 100;
  if (lake.level || *middle < outlet + 0.7 * islands) lake.islands = islands;
  return lake;
}

}  // namespace farfield::builder
