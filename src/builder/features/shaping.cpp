#include "builder/features/shaping.h"

#include "builder/features/recorded_track.h"
#include "builder/map/parts.h"
#include "editor/list/fields.h"
#include "import/vector/sound_polygons.h"
#include "world/edits/edit_grid.h"
#include "world/edits/solid.h"

namespace farfield::builder {
namespace {

using import::Line;

constexpr size_t kMostOutlineCorners = 2000, kMostTrackPoints = 100'000;

/// With the rings of its polygons.
std::vector<Line> linesOf(const import::Shape& shape) {
  std::vector<Line> lines = shape.lines;
  const auto addRing = [&](const Line& ring) { lines.emplace_back(ring).push_back(ring.front()); };
  for (const import::Polygon& polygon : shape.polygons) {
    addRing(polygon.outline);
    std::ranges::for_each(polygon.holes, addRing);
  }
  return lines;
}

/// With the middle of its largest polygon.
Line pointsOf(const import::Shape& shape) {
  Line points = shape.points;
  const auto sizeOf = [](const import::Polygon& polygon) { return signedArea(polygon.outline); };
  if (!shape.polygons.empty())
    points.push_back(import::pointWithin(*std::ranges::max_element(shape.polygons, {}, sizeOf)));
  return points;
}

}  // namespace

Shaping::Shaping(const world::Terrain& terrain, world::Surface ground)
    : world_(terrain.heights.extent()),
      cell_(world::EditGrid(terrain.heights).cellWidth(0)),
      ground_(std::move(ground)) {}

std::vector<edits::Action> Shaping::lay(const edits::Action& feature, const import::Shape& shape) {
  const auto addAny = [&]<class T>(const T& blank) {
    if constexpr (std::same_as<T, edits::Tree> || std::same_as<T, edits::Prop>) {
      for (const edits::Place& place : placesAlong(pointsOf(shape))) {
        std::get<T>(laid_.emplace_back(blank)).at = place;
      }
    } else if constexpr (editor::Feature<T> && !editor::OfVolumes<T>) {
      add(blank, shape);
    }
  };
  std::visit(addAny, feature);
  return std::exchange(laid_, {});
}

void Shaping::add(edits::Road road, const import::Shape& shape) {
  for (Line& line : linesOf(shape)) {
    for (edits::Road& drawn : roadsOf({{.kind = {.width = road.width}, .points = std::move(line)}})) {
      road.path = std::move(drawn.path);
      laid_.emplace_back(road);
    }
  }
}

void Shaping::add(edits::River river, const import::Shape& shape) {
  for (const Line& line : shape.lines) {
    if (river.level) {
      river.path = placesAlong(line);
      laid_.emplace_back(river);
      continue;
    }
    MappedRivers flowing = riversOf({{.kind = {.width = river.width}, .points = line}}, ground_, cell_);
    turned_ += flowing.turned;
    interrupted_ += flowing.gaps;
    for (edits::River& stretch : flowing.rivers) {
      stretch.depth = river.depth;
      if (river.tolerance) stretch.tolerance = river.tolerance;
      laid_.emplace_back(std::move(stretch));
    }
  }
}

void Shaping::add(edits::Track track, const import::Shape& shape) {
  const MendedTrack mended = recorded ? mendTrack(linesOf(shape), world_) : MendedTrack{linesOf(shape)};
  strayFixes_ += mended.strayFixes;
  for (const Line& line : mended.lines) {
    for (size_t first = 0; first + 1 < line.size(); first += kMostTrackPoints - 1) {
      track.path = placesAlong(std::span(line).subspan(first, std::min(kMostTrackPoints, line.size() - first)));
      laid_.emplace_back(track);
    }
  }
}

void Shaping::add(edits::Area area, const import::Shape& shape) {
  for (const import::Polygon& polygon : polygonsOf(shape)) {
    for (const Line& outline : import::withoutHoles(polygon, kMostOutlineCorners)) {
      area.polygon = placesAlong(outline);
      laid_.emplace_back(area);
    }
  }
}

void Shaping::add(const edits::Lake& lake, const import::Shape& shape) {
  for (const import::Polygon& polygon : polygonsOf(shape)) {
    edits::Lake found = lakeOf({}, polygon, ground_, cell_);
    found.depth = lake.depth;
    if (lake.level) found.level = lake.level;
    if (lake.level || lake.islands) found.islands = lake.islands;
    laid_.emplace_back(std::move(found));
  }
  for (const edits::Place& place : placesAlong(lake.level ? shape.points : Line()))
    laid_.emplace_back(edits::Lake{.at = place, .level = lake.level});
}

void Shaping::add(edits::Building building, const import::Shape& shape) {
  for (const import::Polygon& polygon : polygonsOf(shape)) {
    for (const Line& outline : import::withoutHoles(polygon, world::kMostHouseCorners)) {
      building.polygon = placesAlong(outline);
      laid_.emplace_back(building);
    }
  }
}

void Shaping::add(edits::Label label, const import::Shape& shape) {
  Line points = pointsOf(shape);
  if (points.empty() && !shape.lines.empty()) {
    const Line& longest = *std::ranges::max_element(shape.lines, {}, &Line::size);
    points.push_back((longest[longest.size() / 2] + longest[(longest.size() - 1) / 2]) / 2.0);
  }
  for (const edits::Place& place : placesAlong(points)) {
    label.at = place;
    laid_.emplace_back(label);
  }
}

std::vector<import::Polygon> Shaping::polygonsOf(const import::Shape& shape) const {
  std::vector<import::Polygon> polygons = shape.polygons;
  for (const Line& line : shape.lines) {
    if (line.size() < 4 || line.front() != line.back()) continue;
    import::SoundPolygons sound = import::soundPartsOf({{line.begin(), line.end() - 1}}, world_);
    std::ranges::move(sound.polygons, std::back_inserter(polygons));
  }
  return polygons;
}

std::vector<std::string> Shaping::notes() const {
  std::vector<std::string> lines;
  if (turned_ > 0) lines.push_back(concat("turned ", turned_, " to flow downhill"));
  if (interrupted_ > 0) lines.push_back(concat("interrupted rivers at ", interrupted_, " rises"));
  if (strayFixes_ > 0) lines.push_back(concat("left out ", strayFixes_, " points that jump away from the track"));
  return lines;
}

}  // namespace farfield::builder
