#include "engine/open_world.h"
#include "renderer/api/tour.h"
#include "renderer/api/world_state.h"
#include "world/water.h"

// What src/guide needs of the engine. The numbers are for `Wasm.numbers`, and null while a tile is on its way.

namespace farfield::bridge {
namespace {

const double* lendNumber(double value) {
  static double kept = 0;
  return &(kept = value);
}

}  // namespace

/// Of the ground or the sea, without what is finer than `resolution` metres.
FF_EXPORT const double* surfaceNow(double x, double z, double resolution) {
  stream::Site& site = opened.world->state().site;
  world::Surface surface = site.surface();
  const auto ground = surface.height({x, z}, resolution);
  const auto sea = world::seaLevelAt(site.manifest().climate, surface, {x, z}, resolution);
  return ground && sea ? lendNumber(std::max(*ground, double(*sea))) : nullptr;
}

/// About how far the eye could sink before the ground hides a point; if that is negative, how far it must rise to see
/// it. The ground is read at a resolution of `grain` times its distance.
FF_EXPORT const double* clearanceNow(double eyeX, double eyeY, double eyeZ, double x, double y, double z,
                                     double curvature, double grain) {
  constexpr double kShortestStep = 0.03, kStepPerHeight = 0.6;
  world::Surface surface = opened.world->state().site.surface();
  const dvec3 eye(eyeX, eyeY, eyeZ), ray = dvec3(x, y, z) - eye;
  const double length = glm::length(ray), bulge = curvature * glm::dot(xz(ray), xz(ray));
  double least = length;
  for (double distance = 1; distance < length;) {
    const double share = distance / length;
    const dvec3 point = eye + share * ray;
    const auto ground = surface.height(xz(point), grain * distance);
    if (!ground) return nullptr;
    const double height = point.y - *ground - bulge * share * (1 - share), clearance = height / (1 - share);
    if (least < 0 && clearance > least) break;
    least = std::min(least, clearance);
    distance += std::max(kStepPerHeight * std::abs(height), 0.5 + kShortestStep * distance);
  }
  return lendNumber(least);
}

/// The world must have a tour.
FF_EXPORT Reply tourAt(double seconds) {
  const renderer::Tour tour(opened.world->state().site.manifest().tour);
  return reply(Json::object({{"seconds", tour.duration()}, {"camera", jsonOf(tour.cameraAt(seconds))}}));
}

FF_EXPORT Reply scenarioFile(size_t index) {
  return reply(Json(opened.world->state().site.manifest().scenarios[index].manifest.name()));
}

}  // namespace farfield::bridge
