#include "editor/volumes/work.h"

#include <algorithm>

#include "editor/list/names.h"
#include "editor/strokes/footprint.h"

namespace farfield::editor {
namespace {

/// In square metres, and in metres.
constexpr double kMostWallsOfOne = 1e6, kLongestTunnel = 1e5, kLargestSoftening = 15;

/// A Catmull-Rom curve, whose steps stray from it by a few centimetres.
std::vector<dvec3> curveThroughPoints(const std::vector<dvec3>& points) {
  std::vector<dvec3> curve{points.front()};
  for (size_t i = 1; i < points.size(); ++i) {
    const dvec3 chord = points[i] - points[i - 1];
    const auto tangent = [&](dvec3 other) {
      const dvec3 sum = glm::normalize(chord) + glm::normalize(other);
      return sum * (std::min(glm::length(chord), 2 * glm::length(other)) / std::max(glm::length(sum), 1e-3));
    };
    const dvec3 start = tangent(i > 1 ? points[i - 1] - points[i - 2] : chord),
                end = tangent(i + 1 < points.size() ? points[i + 1] - points[i] : chord);
    const dvec3 square = 3.0 * chord - 2.0 * start - end, cube = start + end - 2.0 * chord;
    const int steps = 1 + int(3 * std::sqrt(glm::length(square) + glm::length(cube)));
    for (int step = 1; step <= steps; ++step) {
      const double t = double(step) / steps;
      curve.push_back(points[i - 1] + t * (start + t * (square + t * cube)));
    }
  }
  return curve;
}

std::vector<dvec3> pointsOf(const std::vector<edits::Point>& path) {
  std::vector<dvec3> points;
  for (const edits::Point& point : path) {
    if (points.empty() || glm::distance(points.back(), toGlm(point)) > 0.01) points.push_back(toGlm(point));
  }
  return points;
}

Carving carvingAlong(const Carving::Manner& manner, std::span<const dvec3> points) {
  Carving carving{manner, {points.front()}, points.front(), points.front()};
  for (size_t i = points.size() > 1 ? 1 : 0; i < points.size(); ++i) {
    const dvec3 from = carving.path.back();
    const int steps = 1 + int(glm::distance(from, points[i]) / (8 + 2 * manner.radius));
    for (int step = 1; step <= steps; ++step) carving.path.push_back(glm::mix(from, points[i], double(step) / steps));
    carving.low = glm::min(carving.low, points[i]);
    carving.high = glm::max(carving.high, points[i]);
  }
  return carving;
}

uint8_t liningNamed(const world::Manifest& manifest, const std::optional<std::string>& name, uint32_t otherwise) {
  return uint8_t(name ? *materialNamed(manifest, *name) : otherwise);
}

template <Carves T>
Carving carvingOf(const world::Manifest& manifest, const T& edit) {
  Carving::Manner manner{.radius = float(edit.radius)};
  std::vector<dvec3> points = pointsOf(edit.path);
  if constexpr (std::derived_from<T, edits::Dig>) {
    constexpr bool kFills = std::same_as<T, edits::Fill>;
    manner.kind = kFills ? Carving::Kind::Fill : Carving::Kind::Dig;
    manner.bumps = float(edit.roughness * edit.radius / 3);
    manner.floor = float(edit.floor.value_or(manner.floor));
    manner.lining = liningNamed(manifest, edit.material, usualRock(manifest));
    manner.upperLining = liningNamed(manifest, edit.material, kFills ? wgsl::kRuledLining : manner.lining);
    if (edit.curved) points = curveThroughPoints(points);
  } else if constexpr (std::same_as<T, edits::Soften>) {
    manner.kind = Carving::Kind::Soften;
    manner.strength = float(edit.strength);
  } else {
    manner.kind = Carving::Kind::Coat;
    manner.lining = manner.upperLining = liningNamed(manifest, edit.material, wgsl::kRuledLining);
  }
  return carvingAlong(manner, points);
}

vec3 colorWritten(const std::string& text) {
  if (text.empty()) return kWarmWhite;
  const size_t digits = text.size() / 3;
  vec3 color;
  for (size_t i = 0; i < 3; ++i) {
    const auto value = std::strtoul(text.substr(1 + i * digits, digits).c_str(), nullptr, 16);
    color[int(i)] = float(value) / (digits == 1 ? 15.0f : 255.0f);
  }
  return linearFromSrgb(color);
}

}  // namespace

world::Lamp lampAt(dvec3 position, vec3 intensity, double reach) {
  world::Lamp lamp{.reach = float(world::snapped(reach, world::kDepthStep))};
  for (int axis = 0; axis < 3; ++axis) {
    lamp.position[axis] = world::snapped(position[axis], world::kPlaceStep);
    lamp.intensity[axis] = float(world::snapped(intensity[axis], world::kRateStep));
  }
  return lamp;
}

std::vector<Carving> carvingsOf(const Tunnel& tunnel) {
  constexpr float kTolerance = 0.05f;
  std::vector<dvec3> bore, bank;
  for (const Tunnel::Station& station : tunnel.stations) {
    bore.push_back(station.at);
    if (std::min(station.along, tunnel.length() - station.along) > tunnel.outerRadius()) bank.push_back(station.at);
  }
  Carving::Manner manner{.kind = Carving::Kind::Fill,
                         .radius = float(tunnel.outerRadius()),
                         .floor = float(tunnel.floor + Tunnel::kCover),
                         .banked = true,
                         .tolerance = kTolerance,
                         .lining = wgsl::kRuledLining,
                         .upperLining = wgsl::kRuledLining};
  std::vector<Carving> carvings;
  if (!bank.empty()) carvings.push_back(carvingAlong(manner, bank));
  manner = {.radius = float(tunnel.radius),
            .floor = float(tunnel.floor),
            .tolerance = kTolerance,
            .lining = tunnel.rock,
            .upperLining = tunnel.paving};
  carvings.push_back(carvingAlong(manner, bore));
  return carvings;
}

Region Carving::regionOf(size_t point, double margin) const {
  const dvec2 a = xz(path[point - 1]), b = xz(path[point]);
  return world::widened({glm::min(a, b), glm::max(a, b)}, dvec2(reach() + margin));
}

bool Work::isInHole(dvec2 position) const {
  bool inside = false;
  for (size_t i = 0; i < hole.size(); ++i) {
    const dvec2 a = hole[i > 0 ? i - 1 : holeRadius > 0 ? 0 : hole.size() - 1], b = hole[i];
    if (holeRadius > 0) {
      if ((a == b ? glm::distance(a, position) : world::footOn(a, b, position).distance) < holeRadius) return true;
    } else if ((a.y > position.y) != (b.y > position.y)) {
      inside ^= position.x < a.x + (b.x - a.x) * (position.y - a.y) / (b.y - a.y);
    }
  }
  return inside;
}

double areaOfWork(const Edit& edit) {
  const auto area = []<class T>(const T& action) {
    if constexpr (Carves<T>) {
      double length = 2 * action.radius;
      for (size_t i = 1; i < action.path.size(); ++i)
        length += glm::distance(toGlm(action.path[i - 1]), toGlm(action.path[i]));
      // Softening samples all that lies inside it.
      if constexpr (std::same_as<T, edits::Soften>) length *= std::max(action.radius / 2, 1.0);
      // However thin it is, it takes whole blocks of cells.
      return 2 * kPi * std::max(action.radius, 2.0) * length;
    } else if constexpr (std::same_as<T, edits::Hole>) {
      const std::vector<dvec2> line = cornersOf(action.path.empty() ? action.polygon : action.path, false);
      Region box{line.front(), line.front()};
      for (const dvec2 corner : line) box = world::hullOf(box, {corner, corner});
      const dvec2 size = box.size() + 2 * action.radius + 8.0;
      return size.x * size.y;
    }
    return 0.0;
  };
  return std::visit(area, edit.action);
}

Status checkWork(const Edit& edit) {
  constexpr size_t kMostHolePoints = 1000;
  const auto* road = std::get_if<edits::Road>(&edit.action);
  if (road && lengthOf(cornersOf(road->path, false)) * std::max(road->width / 20, 1.0) > kLongestTunnel) {
    return fail("path: a tunnel may be up to ", kLongestTunnel / 1000, " km long, and less if it is over 20 m wide.");
  }
  const auto* soften = std::get_if<edits::Soften>(&edit.action);
  if (soften && soften->radius > kLargestSoftening)
    return fail("radius: softening may have one of up to ", kLargestSoftening, " metres.");
  const auto* hole = std::get_if<edits::Hole>(&edit.action);
  const char* field = hole && hole->path.empty() ? "polygon" : "path";
  if (hole && hole->path.size() + hole->polygon.size() > kMostHolePoints)
    return fail(field, ": a hole may have up to ", kMostHolePoints, " points.");
  if (areaOfWork(edit) <= kMostWallsOfOne) return {};
  return fail(field, ": it is too large to mesh. It would take ", std::ceil(areaOfWork(edit) / 1e5) / 10,
              " square kilometres, and the limit is ", kMostWallsOfOne / 1e6, ". Split it, or make it narrower.");
}

Work workOf(const world::Manifest& manifest, const Edit& edit, Land* land) {
  Work work;
  const auto take = [&]<class T>(const T& action) {
    if constexpr (Carves<T>) {
      work.carvings.push_back(carvingOf(manifest, action));
    } else if constexpr (std::same_as<T, edits::Hole>) {
      work.hole = cornersOf(action.path.empty() ? action.polygon : action.path, action.path.empty());
      work.holeRadius = action.path.empty() ? 0 : action.radius;
    } else if constexpr (std::same_as<T, edits::Light>) {
      work.lamps.push_back(
          lampAt(toGlm(action.at), colorWritten(action.color) * float(action.intensity), action.reach));
    } else if constexpr (std::same_as<T, edits::Road>) {
      work.tunnel = std::make_shared<Tunnel>(tunnelOf(manifest, action, land));
    }
  };
  std::visit(take, edit.action);
  work.region = {dvec2(INFINITY), dvec2(-INFINITY)};
  const auto add = [&](const Region& region) { work.region = world::hullOf(work.region, region); };
  for (const Carving& carving : work.carvings) add(carving.region(0));
  for (size_t i = 0; work.tunnel && i < work.tunnel->stations.size(); ++i) add(work.tunnel->regionOf(i, i));
  for (const world::Lamp& lamp : work.lamps) add({xz(lamp.position), xz(lamp.position)});
  for (const dvec2 point : work.hole) add({point - work.holeRadius, point + work.holeRadius});
  return work;
}

}  // namespace farfield::editor
