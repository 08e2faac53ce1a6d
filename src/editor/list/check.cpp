#include "editor/list/check.h"

#include <algorithm>
#include <numeric>

#include "editor/features/building.h"
#include "editor/features/prop.h"
#include "editor/list/names.h"
#include "editor/strokes/footprint.h"
#include "editor/volumes/work.h"

namespace farfield::editor {
namespace {

constexpr size_t kMostPathPoints = 100'000, kMostCorners = 10'000, kLongestName = 1000, kMostStampSide = 1024;
constexpr double kLongestLinePath = 1e6, kMostStrokeSamples = 2e7, kNearWorld = 1e6;

double turn(dvec2 a, dvec2 b, dvec2 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

Status checkPolygon(const std::vector<edits::Place>& places) {
  if (places.size() > kMostCorners)
    return fail("it has ", places.size(), " corners, and the limit is ", kMostCorners, ".");
  const std::vector<dvec2> ring = cornersOf(places, true);
  if (ring.size() < 3) return fail("it needs at least three corners.");
  const auto end = [&](size_t i) { return ring[(i + 1) % ring.size()]; };
  const auto box = [&](size_t i) { return Region{glm::min(ring[i], end(i)), glm::max(ring[i], end(i))}; };
  std::vector<size_t> edges(ring.size());
  std::iota(edges.begin(), edges.end(), 0);
  std::ranges::stable_sort(edges, {}, [&](size_t i) { return box(i).low.x; });
  for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
    const size_t i = *edge;
    const Region own = box(i);
    for (auto other = edge + 1; other != edges.end() && box(*other).low.x <= own.high.x; ++other) {
      const size_t j = *other;
      if ((i + 1) % ring.size() == j || (j + 1) % ring.size() == i || !world::overlap(own, box(j))) continue;
      if (turn(ring[i], end(i), ring[j]) * turn(ring[i], end(i), end(j)) <= 0 &&
          turn(ring[j], end(j), ring[i]) * turn(ring[j], end(j), end(i)) <= 0) {
        return fail("it crosses itself, at the sides that start at ", ring[i].x, ",", ring[i].y, " and ", ring[j].x,
                    ",", ring[j].y, ".");
      }
    }
  }
  if (areaOf(ring) < 1e-4) return fail("it encloses nothing.");
  return {};
}

/// Checks single fields, and keeps the first fault.
class FieldCheck {
 public:
  FieldCheck(const world::Manifest& manifest, Places places)
      : manifest_(manifest),
        world_(manifest.terrain.heights.extent()),
        allowed_(world::widened(world_, dvec2(places == Places::Near ? kNearWorld : 0.01))) {}

  Status status;

  void operator()(const Field& field, const auto& value) {
    if (const Status own = status ? check(field, value) : Status(); !own) status = own.error().in(field.name);
  }

 private:
  static Status check(const Field& /*field*/, bool /*value*/) { return {}; }

  static Status check(const Field& field, double value) {
    if (!std::isfinite(value)) return fail("it is not a finite number.");
    if (value < field.low || value > field.high)
      return fail("it must be from ", field.low, " to ", field.high, ", not ", value, ".");
    return {};
  }

  [[nodiscard]] Status check(const Field& field, const std::string& text) const {
    const std::string_view name = field.name;
    if (text.size() > kLongestName) return fail("it is longer than ", kLongestName, " bytes.");
    if (name == "material") FF_CHECK(materialNamed(manifest_, text));
    if (name == "species") FF_CHECK(speciesNamed(manifest_, text));
    if (name == "model") FF_CHECK(propNamed(manifest_, text));
    if (field.required && text.empty()) return fail("it is empty.");
    return {};
  }

  [[nodiscard]] Status check(const Field& /*field*/, const edits::Place& place) const {
    if (!std::isfinite(place.x + place.z)) return fail("a place is not a pair of finite numbers.");
    if (allowed_.contains(toGlm(place))) return {};
    return fail(place.x, ",", place.z, " lies outside the world, which runs from ", world_.low.x, ",", world_.low.y,
                " to ", world_.high.x, ",", world_.high.y, ".");
  }

  [[nodiscard]] Status check(const Field& field, const edits::Point& point) const {
    if (!(std::abs(point.y) <= kHighest)) return fail("a height must be from ", -kHighest, " to ", kHighest, ".");
    return check(field, edits::Place{point.x, point.z});
  }
  [[nodiscard]] Status check(const Field& field, const edits::Share& share) const {
    FF_CHECK(check(field, share.species));
    return check(field, share.weight);
  }

  template <class T>
  [[nodiscard]] Status check(const Field& field, const std::optional<T>& value) const {
    return value ? check(field, *value) : Status();
  }

  template <class T>
  [[nodiscard]] Status check(const Field& field, const std::vector<T>& items) const {
    if (field.required && items.empty()) return fail("it is empty.");
    if (items.size() > kMostPathPoints)
      return fail("it has ", items.size(), " items, and the limit is ", kMostPathPoints, ".");
    for (const T& item : items) FF_CHECK(check(field, item));
    if constexpr (std::same_as<T, edits::Place>) {
      if (std::string_view(field.name) == "polygon" && !items.empty()) return checkPolygon(items);
    }
    if constexpr (std::same_as<T, edits::Share>) {
      if (!items.empty() && std::ranges::max(items, {}, &edits::Share::weight).weight == 0)
        return fail("all its weights are zero.");
    }
    return {};
  }

  const world::Manifest& manifest_;
  Region world_, allowed_;
};

Status checkBrush(const world::Manifest& manifest, const Edit& edit, const edits::Brush& brush) {
  if (brush.path.empty() == brush.polygon.empty())
    return fail("path: a stroke takes either a path with a radius, or a polygon.");
  if (!brush.path.empty() && brush.radius < kSmallestRadius)
    return fail("radius: a path needs one of at least ", kSmallestRadius, " metres.");
  if (!brush.pressure.empty() && brush.pressure.size() != brush.path.size())
    return fail("pressure: it needs one number for each point of the path.");
  const double samples = Footprint(world::EditGrid(manifest.terrain.heights), edit).samples();
  if (samples <= kMostStrokeSamples) return {};
  return fail(brush.path.empty() ? "polygon" : "path", ": it would take ", std::lround(samples / 1e6),
              " million samples, and the limit is ", kMostStrokeSamples / 1e6,
              " million. Split it, or give it a wider ", brush.path.empty() || brush.edge ? "edge." : "radius.");
}

Status checkWhole(const auto& /*action*/) { return {}; }

Status checkWhole(const edits::Ramp& ramp) {
  if (cornersOf(ramp.brush.path, false).size() < 2) return fail("path: a ramp needs two different points.");
  return {};
}

Status checkWhole(const edits::Stamp& stamp) {
  const size_t columns = stamp.heights.front().size();
  const auto ragged = [&](const auto& row) { return row.size() != columns; };
  if (std::ranges::any_of(stamp.heights, ragged)) return fail("heights: its rows differ in length.");
  if (std::max(columns, stamp.heights.size()) > kMostStampSide)
    return fail("heights: it may have up to ", kMostStampSide, " rows and columns.");
  return {};
}

Status checkLine(const std::vector<edits::Place>& path, std::string_view type) {
  const std::vector<dvec2> points = cornersOf(path, false);
  if (points.size() < 2) return fail("path: a ", type, " needs two different points.");
  if (lengthOf(points) > kLongestLinePath)
    return fail("path: a ", type, " may be up to ", kLongestLinePath / 1000, " km long. Split it.");
  return {};
}

Status checkWhole(const edits::Road& road) { return checkLine(road.path, "road"); }
Status checkWhole(const edits::Building& building) { return checkBuilding(building); }
Status checkWhole(const edits::River& river) { return checkLine(river.path, "river"); }

Status checkWhole(const edits::Label& label) {
  if (label.kind.empty() || label.kind == "place" || label.kind == "peak" || label.kind == "water") return {};
  return fail("kind: it must be place, peak or water, not '", label.kind, "'.");
}

Status checkColor(const std::string& color) {
  const bool isHex = (color.size() == 4 || color.size() == 7) && color.front() == '#' &&
                     color.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos;
  if (!color.empty() && !isHex) return fail("color: it must be written like #e8412c, not '", color, "'.");
  return {};
}

Status checkWhole(const edits::Track& track) {
  FF_CHECK(checkColor(track.color));
  return checkLine(track.path, "track");
}

Status checkWhole(const edits::Light& light) { return checkColor(light.color); }

Status checkWhole(const edits::Hole& hole) {
  if (hole.path.empty() == hole.polygon.empty())
    return fail("path: a hole takes either a path with a radius, or a polygon.");
  if (!hole.path.empty() && hole.radius < kSmallestCarving)
    return fail("radius: a path needs one of at least ", kSmallestCarving, " metres.");
  return {};
}

Status checkWhole(const edits::Lake& lake) {
  if (lake.at.has_value() != lake.polygon.empty())
    return fail("at: a lake takes either at with a level, or a polygon.");
  if (lake.at && !lake.level) return fail("level: a lake that floods a hollow needs it.");
  if (lake.at && (lake.depth || lake.islands))
    return fail(lake.depth ? "depth" : "islands", ": only a lake with a polygon digs a bed.");
  return {};
}

}  // namespace

std::vector<dvec2> cornersOf(const std::vector<edits::Place>& places, bool ring) {
  constexpr double kSamePlace = 0.01;
  std::vector<dvec2> corners;
  for (const edits::Place& place : places) {
    if (corners.empty() || glm::distance(corners.back(), toGlm(place)) > kSamePlace) corners.push_back(toGlm(place));
  }
  if (ring && corners.size() > 1 && glm::distance(corners.front(), corners.back()) <= kSamePlace) corners.pop_back();
  return corners;
}

Status checkEdit(const world::Manifest& manifest, const Edit& edit, Places places) {
  FieldCheck fields(manifest, places);
  fields(Field{"layer"}, edit.layer);
  std::visit([&](const auto& action) { forEachField(action, fields); }, edit.action);
  FF_CHECK(fields.status);
  FF_CHECK(std::visit([](const auto& action) { return checkWhole(action); }, edit.action));
  if (const auto* prop = std::get_if<edits::Prop>(&edit.action)) return checkProp(manifest, *prop);
  if (isOfVolumes(edit)) return checkWork(edit);
  const edits::Brush* brush = brushOf(edit);
  return brush ? checkBrush(manifest, edit, *brush) : Status();
}

}  // namespace farfield::editor
