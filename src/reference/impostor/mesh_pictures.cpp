#include "reference/impostor/mesh_pictures.h"

#include <tbb/parallel_for.h>

#include "core/hash.h"
#include "reference/model/response.h"

namespace farfield::reference {
namespace {

vec3 turnedAboutY(vec3 v, float yaw) {
  return {std::cos(yaw) * v.x + std::sin(yaw) * v.z, v.y, std::cos(yaw) * v.z - std::sin(yaw) * v.x};
}

vec3 drawLots(uint32_t& state) {
  state += 3;
  return {unitFromHash(hash(state)), unitFromHash(hash(state + 1)), unitFromHash(hash(state + 2))};
}

struct ShotTracer {
  const ModelTracer& mesh;
  const impostor::Sphere& sphere;
  const impostor::Shot& shot;
  std::span<const lighting::Light> lights;
  impostor::ViewAxes axes = impostor::ViewAxes::from(shot.toEye);

  /// One sample of the ambient radiance that leaves the surface, from its front or through it.
  vec3 ambientResponse(const ModelSurface& surface, vec3 position, uint32_t& random) const {
    const auto [toSky, weight] = ambientRay(surface, drawLots(random));
    const vec3 lift = surface.faceNormal * std::copysign(1e-4f * sphere.radius, glm::dot(surface.faceNormal, toSky));
    if (mesh.blocks({position + lift, toSky})) return vec3(0);
    return weight * lighting::ambientRadiance(lights[0], turnedAboutY(toSky, shot.yaw));
  }

  void addRay(vec2 pixel, uint32_t& random, std::span<vec4> sums) const {
    const vec2 across = ((pixel - vec2(shot.size) / 2.0f) * vec2(1, -1) + shot.shift) * shot.metresPerPixel;
    const vec3 origin = sphere.centre + axes.right * across.x + axes.up * across.y + shot.toEye * sphere.radius * 1.1f;
    const auto hit = mesh.trace({origin, -shot.toEye});
    if (!hit) return;
    const ModelSurface surface = mesh.surfaceAt(*hit);
    const vec3 ambient = ambientResponse(surface, origin - shot.toEye * hit->distance, random);
    for (size_t i = 0; i < lights.size(); ++i) {
      sums[i] +=
          vec4(ambient + lights[i].sun * sunResponse(surface, shot.toEye, turnedAboutY(lights[i].toSun, -shot.yaw)), 1);
    }
  }
};

}  // namespace

std::vector<Radiances> traceShot(const ModelTracer& mesh, const impostor::Sphere& sphere, const impostor::Shot& shot,
                                 std::span<const lighting::Light> lights, int raysPerSide) {
  const ShotTracer tracer{mesh, sphere, shot, lights};
  std::vector<Radiances> pictures(lights.size(), Radiances(ivec2(shot.size)));
  tbb::parallel_for(0, int(shot.size.y), [&](int y) {
    std::vector<vec4> sums;
    for (int x = 0; x < int(shot.size.x); ++x) {
      sums.assign(lights.size(), vec4(0));
      uint32_t random = hashCell({x, y}, 0);
      for (int i = 0; i < raysPerSide * raysPerSide; ++i) {
        const vec2 stratum(ivec2(i % raysPerSide, i / raysPerSide));
        tracer.addRay(vec2(x, y) + (stratum + vec2(drawLots(random))) / float(raysPerSide), random, sums);
      }
      for (size_t i = 0; i < sums.size(); ++i) pictures[i].at(x, y) = sums[i] / float(raysPerSide * raysPerSide);
    }
  });
  return pictures;
}

}  // namespace farfield::reference
