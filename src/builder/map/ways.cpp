#include "builder/map/ways.h"

#include <algorithm>
#include <ranges>

#include "editor/strokes/footprint.h"

namespace farfield::builder {
namespace {

/// A chain is one feature, which an editor grades anew whenever any of it changes.
constexpr double kLongestChain = 4000;
constexpr size_t kLoose = SIZE_MAX;

/// A viaduct or a tunnel must stay whole where its lanes or its paving change.
bool mayJoin(const Way::Kind& a, const Way::Kind& b) {
  return a == b || ((a.bridge || a.tunnel) && a.bridge == b.bridge && a.tunnel == b.tunnel);
}

/// End 2i is the first point of way i, and end 2i + 1 its last. Gives the end that each is joined to.
std::vector<size_t> jointsOf(std::span<const Way> ways, bool keepDirections) {
  const auto pointIn = [&](size_t end, size_t steps) {
    const import::Line& points = ways[end / 2].points;
    return points[end % 2 == 0 ? steps : points.size() - 1 - steps];
  };
  std::vector<std::pair<uint64_t, size_t>> ends;
  ends.reserve(2 * ways.size());
  for (size_t end = 0; end < 2 * ways.size(); ++end) ends.emplace_back(nodeAt(pointIn(end, 0)), end);
  std::ranges::sort(ends);
  // Real junctions have few arms, and the work grows with the square of their number.
  constexpr size_t kMostArms = 12;
  std::vector<std::tuple<double, size_t, size_t>> pairs;
  for (size_t i = 0; i < ends.size(); ++i) {
    for (size_t j = i + 1; j < std::min(ends.size(), i + kMostArms) && ends[j].first == ends[i].first; ++j) {
      const size_t a = ends[i].second, b = ends[j].second;
      if (!mayJoin(ways[a / 2].kind, ways[b / 2].kind) || (keepDirections && a % 2 == b % 2)) continue;
      const double fold =
          glm::dot(glm::normalize(pointIn(a, 1) - pointIn(a, 0)), glm::normalize(pointIn(b, 1) - pointIn(b, 0)));
      if (fold < 0.2) pairs.emplace_back(fold, a, b);
    }
  }
  std::ranges::sort(pairs);
  std::vector<size_t> joints(ends.size(), kLoose);
  for (const auto& [fold, a, b] : pairs) {
    if (joints[a] != kLoose || joints[b] != kLoose) continue;
    joints[a] = b;
    joints[b] = a;
  }
  return joints;
}

}  // namespace

std::vector<Way> chainsOf(std::vector<Way> ways, bool keepDirections) {
  std::ranges::stable_sort(ways, {}, &Way::id);
  const std::vector<size_t> joints = jointsOf(ways, keepDirections);
  std::vector<bool> taken(ways.size());
  std::vector<std::pair<double, Way>> chains;
  const auto follow = [&](size_t end) {
    for (bool opens = true; end != kLoose && !taken[end / 2]; end = joints[end ^ 1]) {
      taken[end / 2] = true;
      Way& way = ways[end / 2];
      if (end % 2 == 1) std::ranges::reverse(way.points);
      if (opens) chains.emplace_back(0, Way{way.id, way.kind, {way.points.front()}});
      auto& [length, chain] = chains.back();
      chain.points.insert(chain.points.end(), way.points.begin() + 1, way.points.end());
      length += editor::lengthOf(way.points);
      opens = length > kLongestChain && !way.kind.tunnel && !way.kind.bridge;
    }
  };
  for (size_t end = 0; end < joints.size(); end += keepDirections ? 2 : 1) {
    if (joints[end] == kLoose) follow(end);
  }
  // What is left goes round in rings.
  for (size_t end = 0; end < joints.size(); end += 2) follow(end);
  std::ranges::stable_sort(chains, {}, [](const auto& own) { return std::pair(own.second.kind.rank, -own.first); });
  ways.clear();
  for (Way& chain : chains | std::views::values) ways.push_back(std::move(chain));
  return ways;
}

import::Line densified(const import::Line& points, double longest) {
  import::Line dense{points.front()};
  for (size_t i = 1; i < points.size(); ++i) {
    const int steps = int(std::ceil(glm::distance(points[i - 1], points[i]) / longest));
    for (int step = 1; step <= steps; ++step) dense.push_back(glm::mix(points[i - 1], points[i], double(step) / steps));
  }
  return dense;
}

uint64_t nodeAt(dvec2 point) {
  const glm::i64vec2 centimetres(glm::round(100.0 * point));
  return uint64_t(centimetres.x) << 32 ^ uint32_t(centimetres.y);
}

std::vector<edits::Place> placesAlong(std::span<const dvec2> points) {
  std::vector<edits::Place> places;
  places.reserve(points.size());
  for (const dvec2 point : points) places.push_back({std::round(100 * point.x) / 100, std::round(100 * point.y) / 100});
  return places;
}

}  // namespace farfield::builder
