#include "world/georeference.h"

#include <algorithm>
#include <array>

namespace farfield::world {
namespace {

constexpr size_t kNodeCount = Georeference::kNodes;
/// The roots of the eighth Chebyshev polynomial.
constexpr std::array<double, kNodeCount> kChebyshevNodes{-0.9807852804032304, -0.8314696123025452, -0.5555702330196022,
                                                         -0.1950903220161283, 0.1950903220161283,  0.5555702330196022,
                                                         0.8314696123025452,  0.9807852804032304};
constexpr auto kLagrangeScales = [] {
  std::array<double, kNodeCount> scales{};
  for (size_t i = 0; i < kNodeCount; ++i) {
    scales[i] = 1;
    for (size_t j = 0; j < kNodeCount; ++j) scales[i] /= i == j ? 1 : kChebyshevNodes[i] - kChebyshevNodes[j];
  }
  return scales;
}();

std::array<double, kNodeCount> lagrangeWeights(double t) {
  std::array<double, kNodeCount> weights = kLagrangeScales;
  double before = 1, after = 1;
  for (size_t i = 0, j = kNodeCount - 1; i < kNodeCount; ++i, --j) {
    weights[i] *= before;
    weights[j] *= after;
    before *= t - kChebyshevNodes[i];
    after *= t - kChebyshevNodes[j];
  }
  return weights;
}

/// In metres east and south, on a sphere.
dvec2 chartOfLonLat(dvec2 centre, dvec2 lonLat) {
  const double lon = glm::radians(lonLat.x - centre.x), lat = glm::radians(lonLat.y), tilt = glm::radians(centre.y);
  const double outwards = std::cos(lat) * std::cos(lon);
  const double up = std::sin(tilt) * std::sin(lat) + std::cos(tilt) * outwards;
  const double south = std::sin(tilt) * outwards - std::cos(tilt) * std::sin(lat);
  return dvec2(std::cos(lat) * std::sin(lon), south) * (2 * kEarthRadius / std::max(1 + up, 1e-9));
}

dvec2 lonLatOfChart(dvec2 centre, dvec2 chart) {
  const dvec2 p = chart / (2 * kEarthRadius);
  const double up = 1 - glm::dot(p, p), east = 2 * p.x, south = 2 * p.y, tilt = glm::radians(centre.y);
  const double outwards = std::cos(tilt) * up + std::sin(tilt) * south;
  const double polar = std::sin(tilt) * up - std::cos(tilt) * south;
  return {std::remainder(centre.x + glm::degrees(std::atan2(east, outwards)), 360.0),
          glm::degrees(std::atan2(polar, std::hypot(east, outwards)))};
}

/// The chart's change per metre, across the middle of the lattice.
glm::dmat2 chartSlope(const Georeference& place) {
  constexpr size_t kNear = kNodeCount / 2 - 1, kFar = kNodeCount / 2;
  const auto at = [&](size_t x, size_t y) { return place.lattice[y * kNodeCount + x]; };
  const dvec2 diagonal = at(kFar, kFar) - at(kNear, kNear), across = at(kFar, kNear) - at(kNear, kFar);
  const dvec2 run = 4 * kChebyshevNodes[kFar] * place.reach;
  return {(diagonal + across) / run.x, (diagonal - across) / run.y};
}

dvec2 chartOfPosition(const Georeference& place, dvec2 position) {
  // Far outside its nodes a polynomial runs wild, so it is continued by a plane.
  const dvec2 near = glm::clamp(position, -1.5 * place.reach, 1.5 * place.reach);
  const auto east = lagrangeWeights(near.x / place.reach.x), south = lagrangeWeights(near.y / place.reach.y);
  dvec2 chart = near == position ? dvec2(0) : chartSlope(place) * (position - near);
  for (size_t y = 0; y < kNodeCount; ++y) {
    dvec2 row{0};
    for (size_t x = 0; x < kNodeCount; ++x) row += east[x] * place.lattice[y * kNodeCount + x];
    chart += south[y] * row;
  }
  return chart;
}

}  // namespace

Georeference Georeference::fit(dvec2 reach, const std::function<dvec2(dvec2)>& lonLatOfPosition) {
  Georeference place{.centre = lonLatOfPosition({0, 0}), .reach = reach};
  place.centre.x = std::remainder(place.centre.x, 360.0);
  for (const double y : kChebyshevNodes) {
    for (const double x : kChebyshevNodes) {
      place.lattice.push_back(chartOfLonLat(place.centre, lonLatOfPosition(dvec2(x, y) * reach)));
    }
  }
  return place;
}

dvec2 Georeference::lonLatOf(dvec2 position) const {
  return lonLatOfChart(centre, lattice.empty() ? position : chartOfPosition(*this, position));
}

dvec2 Georeference::positionOf(dvec2 lonLat) const {
  const dvec2 chart = chartOfLonLat(centre, lonLat);
  if (lattice.empty()) return chart;
  const glm::dmat2 metresPerChart = glm::inverse(chartSlope(*this));
  dvec2 position = metresPerChart * chart;
  for (int round = 0; round < 20; ++round) {
    const dvec2 correction = metresPerChart * (chart - chartOfPosition(*this, position));
    position += correction;
    if (glm::dot(correction, correction) < 1e-8) break;
  }
  return position;
}

Status Georeference::check() const {
  if (!(std::abs(centre.x) <= 360 && std::abs(centre.y) <= 90)) return fail("the centre is not on Earth");
  if (lattice.empty()) return {};
  const auto isNear = [](dvec2 point) { return glm::length(point) < 1e8; };
  if (lattice.size() != kNodeCount * kNodeCount || !std::ranges::all_of(lattice, isNear) ||
      std::min(reach.x, reach.y) < 1e-5 || std::abs(glm::determinant(chartSlope(*this))) < 1e-3) {
    return fail("the lattice is damaged");
  }
  return {};
}

}  // namespace farfield::world
