#include "import/vector/placing.h"

#include <algorithm>

#include "import/raster/locate.h"
#include "import/vector/clipping.h"
#include "import/vector/sound_polygons.h"

namespace farfield::import {
namespace {

bool isFinitePoint(dvec2 point) { return std::isfinite(point.x + point.y); }

Region movedEast(const Region& box, double degrees) {
  return {box.low + dvec2(degrees, 0), box.high + dvec2(degrees, 0)};
}

void roundToCentimetres(Line& line, const Region& within) {
  for (dvec2& point : line) point = glm::clamp(glm::round(point * 100.0) / 100.0, within.low, within.high);
}

std::string rangeOf(double low, double high, double steps) {
  const auto text = [&](double value) {
    return steps == 1 && std::abs(value) < 1e15 ? concat(std::llround(value))
                                                : concat(std::round(value * steps) / steps);
  };
  return concat(text(low), " to ", text(high));
}

}  // namespace

Region mappedBox(const PointMap& map, const Region& box) {
  constexpr int kSteps = 16;
  Line points;
  for (int i = 0; i < (kSteps + 1) * (kSteps + 1); ++i)
    points.push_back(box.low + box.size() * dvec2(ivec2(i % (kSteps + 1), i / (kSteps + 1))) / double(kSteps));
  map(points);
  std::erase_if(points, std::not_fn(isFinitePoint));
  return boxOf(points);
}

Result<Placing> Placing::from(const std::string& crs, const world::Terrain& terrain, const Region& region) {
  Placing placing;
  placing.region_ = placing.seen_ = region;
  placing.toPosition_ = [](std::span<dvec2>) {};
  if (crs != kWorldCrs) {
    FF_TRY(placing.toPosition_, mapToPosition(terrain, crs));
    FF_TRY(const PointMap fromPosition, mapFromPosition(terrain, crs));
    placing.seen_ = mappedBox(fromPosition, region);
    placing.crs_ = crs.empty() && terrain.georeference ? terrain.georeference->crs : crs;
  }
  if (!placing.crs_.empty()) {
    FF_TRY(const Crs system, crsOf(placing.crs_));
    placing.inDegrees_ = system.metresPerUnit == 0;
  }
  Region& near = placing.near_ = placing.seen_;
  near = {near.low - near.size() * 0.05, near.high + near.size() * 0.05};
  if (placing.inDegrees_ && near.size().x > 300) {
    // Around a pole, or across the date line on another datum.
    near.low.x = -360;
    near.high.x = 360;
    near.low.y = std::max(near.low.y - near.size().y / 8, -90.0);
    near.high.y = std::min(near.high.y + near.size().y / 8, 90.0);
  }
  return placing;
}

bool Placing::isNear(const Region& box) const {
  return meet(box, near_) || (inDegrees_ && (meet(movedEast(box, 360), near_) || meet(movedEast(box, -360), near_)));
}

Shape Placing::nearPartOf(Shape shape) const {
  if (inDegrees_) {
    const auto acrossDateLine = [&](std::span<dvec2> part) {
      const Region box = boxOf(part);
      if (meet(box, near_)) return;
      for (dvec2& point : part) point.x += box.low.x > near_.high.x ? -360 : 360;
    };
    for (dvec2& point : shape.points) acrossDateLine({&point, 1});
    shape.forEachPart([&](Line& part) { acrossDateLine(&part == &shape.points ? std::span<dvec2>() : part); });
  }
  std::erase_if(shape.points, [&](dvec2 point) { return !near_.contains(point); });
  for (const Line& line : std::exchange(shape.lines, {}))
    std::ranges::move(clipLine(line, near_), std::back_inserter(shape.lines));
  for (Polygon& polygon : shape.polygons) {
    polygon.outline = clipRing(std::move(polygon.outline), near_);
    for (Line& hole : polygon.holes) hole = clipRing(std::move(hole), near_);
  }
  return shape;
}

void Placing::project(Line& part, bool isRing) const {
  // A long side is straight in the file's system, and so bends in the world. It gets points where it is off by more
  // than this many metres.
  constexpr double kLongSide = 1000, kMostBend = 0.25;
  const Line source = part;
  if (!part.empty()) toPosition_(part);
  Line bent;
  for (size_t i = 0; i < part.size(); ++i) {
    bent.push_back(part[i]);
    const size_t next = (i + 1) % part.size();
    if ((next == 0 && !isRing) || !(glm::distance(part[i], part[next]) > kLongSide)) continue;
    const dvec2 middle = mapped(toPosition_, (source[i] + source[next]) / 2.0);
    const double pieces = std::ceil(std::sqrt(glm::distance(middle, (part[i] + part[next]) / 2.0) / kMostBend));
    for (int step = 1; step < pieces && pieces < 1e4; ++step)
      bent.push_back(mapped(toPosition_, glm::mix(source[i], source[next], step / pieces)));
  }
  std::erase_if(bent, std::not_fn(isFinitePoint));
  part = std::move(bent);
}

Placing::Placed Placing::place(Shape shape) const {
  shape = nearPartOf(std::move(shape));
  Placed placed;
  const auto projectAndNote = [&](Line& part, bool isRing) {
    project(part, isRing);
    placed.touches = placed.touches || std::ranges::any_of(part, [&](dvec2 at) { return region_.contains(at); });
  };
  if (!shape.points.empty()) toPosition_(shape.points);
  std::erase_if(shape.points, [&](dvec2 point) { return !region_.contains(point); });
  roundToCentimetres(placed.shape.points = std::move(shape.points), region_);
  for (Line& line : shape.lines) {
    projectAndNote(line, false);
    for (Line& part : clipLine(line, region_)) {
      roundToCentimetres(part, region_);
      part.erase(std::ranges::unique(part).begin(), part.end());
      if (part.size() > 1) placed.shape.lines.push_back(std::move(part));
    }
  }
  for (Polygon& polygon : shape.polygons) {
    projectAndNote(polygon.outline, true);
    for (Line& hole : polygon.holes) project(hole, true);
    SoundPolygons sound = soundPartsOf(polygon, region_);
    placed.repaired = placed.repaired || sound.repaired;
    std::ranges::move(sound.polygons, std::back_inserter(placed.shape.polygons));
  }
  return placed;
}

std::string describeBox(const Region& box, const std::string& crs) {
  const auto toLonLat = crs.empty() ? Error() : projection(crs, kLonLat);
  const Region degrees = toLonLat ? mappedBox(*toLonLat, box) : kNoRegion;
  if (degrees.low.x <= degrees.high.x && degrees.low.y >= -90 && degrees.high.y <= 90) {
    return concat("longitude ", rangeOf(degrees.low.x, degrees.high.x, 1000), " and latitude ",
                  rangeOf(degrees.low.y, degrees.high.y, 1000));
  }
  const double steps = glm::length(box.low) + glm::length(box.high) < 1000 ? 1000 : 1;
  return concat("x ", rangeOf(box.low.x, box.high.x, steps), " and y ", rangeOf(box.low.y, box.high.y, steps));
}

}  // namespace farfield::import
