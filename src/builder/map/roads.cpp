#include <algorithm>
#include <unordered_map>

#include "builder/map/overpasses.h"
#include "builder/map/parts.h"
#include "builder/map/tags.h"
#include "editor/strokes/footprint.h"

namespace farfield::builder {
namespace {

constexpr std::string_view kAsphalt = "starter:asphalt", kGravel = "starter:gravel", kSetts = "starter:cobblestone",
                           kRails = "starter:railway";
/// In metres. A shorter bridge is left to its road, which bridges water by itself. A shorter tunnel is an underpass,
/// which the heights know nothing of.
constexpr double kShortestBridge = 25, kShortestTunnel = 30;

struct RoadClass {
  std::string_view highway;
  double width;
  std::string_view material = kAsphalt;
};

/// In the order of laying.
constexpr std::array<RoadClass, 23> kRoadClasses{{
    {"motorway", 9},           {"trunk", 8},           {"primary", 7.5},       {"secondary", 6.5},
    {"tertiary", 6},           {"motorway_link", 5},   {"trunk_link", 5},      {"primary_link", 5},
    {"secondary_link", 5},     {"tertiary_link", 4.5}, {"unclassified", 4.5},  {"road", 4.5},
    {"residential", 5},        {"living_street", 4.5}, {"raceway", 9},         {"pedestrian", 4, kSetts},
    {"service", 3.5},          {"track", 3, kGravel},  {"cycleway", 2},        {"bridleway", 2, kGravel},
    {"footway", 1.8, kGravel}, {"steps", 1.8, kSetts}, {"path", 1.2, kGravel},
}};

std::string_view pavingOf(std::string_view surface, std::string_view usual) {
  if (isAmong("asphalt paved concrete chipseal", surface)) return kAsphalt;
  if (isAmong("sett cobblestone unhewn_cobblestone paving_stones bricks", surface)) return kSetts;
  const bool loose =
      isAmong("unpaved gravel fine_gravel compacted dirt earth ground grass sand pebblestone mud", surface);
  return loose ? kGravel : usual;
}

std::optional<Way::Kind> roadKindOf(const import::Attributes& tags) {
  if (isAmong("rail narrow_gauge light_rail funicular preserved", tags["railway"])) return Way::Kind{-1, 4, kRails};
  const auto known = std::ranges::find(kRoadClasses, tags["highway"], &RoadClass::highway);
  // Pavements and crossings lie on their streets.
  if (known == kRoadClasses.end() || isSet(tags["indoor"]) || isAmong("sidewalk crossing", tags["footway"]))
    return std::nullopt;
  const auto lanes = known->width >= 6 ? measureIn(tags["lanes"], 1, 10) : std::nullopt;
  const double usual = lanes ? std::max(3.2 * *lanes + 1, 5.0) : known->width;
  return Way::Kind{int(known - kRoadClasses.begin()), measureIn(tags["width"], 1, 3 * usual).value_or(usual),
                   pavingOf(tags["surface"], known->material)};
}

/// A curve through the two ends of a long side would swing wide of a street's corner.
import::Line withTightCorners(const import::Line& points, double width) {
  constexpr double kSharp = 0.64;
  const auto isCorner = [&](size_t i) {
    return i > 0 && i + 1 < points.size() &&
           glm::dot(glm::normalize(points[i] - points[i - 1]), glm::normalize(points[i + 1] - points[i])) < kSharp;
  };
  import::Line tight{points.front()};
  for (size_t i = 1; i < points.size(); ++i) {
    const double share = (2 + width) / glm::distance(points[i - 1], points[i]);
    if (share < 0.3 && isCorner(i - 1)) tight.push_back(glm::mix(points[i - 1], points[i], share));
    if (share < 0.3 && isCorner(i)) tight.push_back(glm::mix(points[i], points[i - 1], share));
    tight.push_back(points[i]);
  }
  return tight;
}

/// A closed way with a second tag, as a running track has, comes as a polygon. It is a road, unless it says
/// otherwise or is of a class that squares and car parks are drawn with.
std::vector<import::Line> linesOfRoad(const import::VectorFeature& feature) {
  std::vector<import::Line> lines = feature.shape.lines;
  if (!feature.id.starts_with("osm way/") || isSet(feature.attributes["area"]) ||
      isSet(feature.attributes["building"]) || isAmong("pedestrian footway service", feature.attributes["highway"]))
    return lines;
  for (const import::Polygon& polygon : feature.shape.polygons)
    lines.emplace_back(polygon.outline).push_back(polygon.outline.front());
  return lines;
}

bool isOnTheGround(const Way& way) { return !way.kind.bridge && !way.kind.tunnel; }

void shortenEnd(import::Line& points, double metres) {
  while (points.size() > 2 && glm::distance(points.back(), points.end()[-2]) <= metres + 0.5) {
    metres = std::max(metres - glm::distance(points.back(), points.end()[-2]), 0.0);
    points.pop_back();
  }
  const double last = glm::distance(points.back(), points.end()[-2]);
  if (last > metres + 0.5) points.back() = glm::mix(points.back(), points.end()[-2], metres / last);
}

}  // namespace

void addRoad(const import::VectorFeature& feature, MapContents& map) {
  const import::Attributes& tags = feature.attributes;
  const auto usual = roadKindOf(tags);
  if (!usual) return;
  for (size_t part = 0; import::Line& line : linesOfRoad(feature)) {
    Way& way = map.roads.emplace_back(partId(feature.id, part++), *usual, std::move(line));
    way.kind.tunnel = isSet(tags["tunnel"]) && tags["tunnel"] != "building_passage";
    way.kind.bridge = isSet(tags["bridge"]) && !way.kind.tunnel;
    if (way.kind.tunnel || !isAmong("residential living_street pedestrian", tags["highway"])) continue;
    std::ranges::copy(densified(way.points, 20), std::back_inserter(map.streetPoints));
  }
}

std::vector<edits::Road> roadsOf(std::vector<Way> ways) {
  const auto spans = std::ranges::stable_partition(ways, isOnTheGround);
  std::vector<Way> whole = chainsOf({spans.begin(), spans.end()}, false);
  ways.erase(spans.begin(), spans.end());
  addRamps(whole, ways);
  for (Way& span : whole) {
    if (editor::lengthOf(span.points) < (span.kind.bridge ? kShortestBridge : kShortestTunnel))
      span.kind.bridge = span.kind.tunnel = false;
    ways.push_back(std::move(span));
  }
  ways = chainsOf(std::move(ways), false);
  // Bridges and tunnels start from the heights that the roads at their ends have come to.
  std::ranges::stable_partition(ways, isOnTheGround);
  std::unordered_map<uint64_t, const Way::Kind*> passing;
  std::vector<edits::Road> roads;
  for (const Way& way : ways) {
    const Way::Kind& kind = way.kind;
    import::Line points = withTightCorners(way.points, kind.width);
    // A later road lies over an earlier one, so a lesser one stops at the edge of the one that it joins.
    for (int end = 0; end < 2 && isOnTheGround(way); ++end, std::ranges::reverse(points)) {
      if (const auto met = passing.find(nodeAt(points.back())); met != passing.end())
        shortenEnd(points, met->second->width / 2);
    }
    for (size_t i = 1; i + 1 < way.points.size(); ++i) passing.try_emplace(nodeAt(way.points[i]), &kind);
    roads.push_back({way.id, placesAlong(points), kind.width, std::string(kind.material), kind.bridge, kind.tunnel});
  }
  return roads;
}

}  // namespace farfield::builder
