#include "reference/impostor/mesh_pictures.h"

#include <tbb/parallel_for.h>

#include "core/hash.h"

namespace farfield::reference {
namespace {

vec3 turnedAboutY(vec3 v, float yaw) {
  return {std::cos(yaw) * v.x + std::sin(yaw) * v.z, v.y, std::cos(yaw) * v.z - std::sin(yaw) * v.x};
}

vec2 randomPair(uint32_t& state) {
  const float first = unitFromHash(hash(++state));
  return {first, unitFromHash(hash(++state))};
}

// The radiance for each unit of the sun's irradiance, by the model of docs/lighting.md.
vec3 sunResponse(const ModelSurface& surface, vec3 toEye, vec3 toSun) {
  const float cosSun = glm::dot(surface.normal, toSun);
  if (cosSun <= 0) return surface.albedo / kPi * surface.translucency * -cosSun;
  const float alpha = std::pow(std::max(surface.roughness, 0.1f), 2.0f);
  const vec3 halfway = glm::normalize(toEye + toSun + vec3(0, 1e-6f, 0));
  const float cosHalf = std::max(glm::dot(surface.normal, halfway), 0.0f);
  const float cosEye = std::abs(glm::dot(surface.normal, toEye));
  const float spread = cosHalf * cosHalf * (alpha * alpha - 1) + 1;
  const float lobe = alpha * alpha / (2 * kPi * spread * spread * glm::mix(2 * cosSun * cosEye, cosSun + cosEye, alpha));
  const float fresnel =
      glm::mix(0.04f, std::max(1 - surface.roughness, 0.04f), std::pow(1 - glm::dot(toEye, halfway), 5.0f));
  return (surface.albedo / kPi + (1 - alpha) * lobe * fresnel) * cosSun;
}

struct ShotTracer {
  const ModelTracer& mesh;
  const impostor::Sphere& sphere;
  const impostor::Shot& shot;
  std::span<const lighting::Light> lights;
  impostor::ViewAxes axes = impostor::ViewAxes::from(shot.toEye);

  /// One sample of the ambient radiance that leaves the surface, from its front or through it.
  vec3 ambientResponse(const ModelSurface& surface, vec3 position, uint32_t& random) const {
    const vec2 u = randomPair(random);
    const float side = randomPair(random).x * (1 + surface.translucency) < 1 ? 1 : -1;
    const vec3 onSphere = impostor::directionAt(2 * kPi * u.x, std::asin(2 * u.y - 1));
    const vec3 toSky = glm::normalize(side * surface.normal + 0.9999f * onSphere);
    const vec3 lift = surface.faceNormal * std::copysign(1e-4f * sphere.radius, glm::dot(surface.faceNormal, toSky));
    if (mesh.blocks({position + lift, toSky})) return vec3(0);
    return surface.albedo * (1 + surface.translucency) * lighting::ambientRadiance(lights[0], turnedAboutY(toSky, shot.yaw));
  }

  void addRay(vec2 pixel, uint32_t& random, std::span<vec4> sums) const {
    const vec2 across = ((pixel - vec2(shot.size) / 2.0f) * vec2(1, -1) + shot.shift) * shot.metresPerPixel;
    const vec3 origin = sphere.centre + axes.right * across.x + axes.up * across.y + shot.toEye * sphere.radius * 1.1f;
    const auto hit = mesh.trace({origin, -shot.toEye});
    if (!hit) return;
    const ModelSurface surface = mesh.surfaceAt(*hit);
    const vec3 ambient = ambientResponse(surface, origin - shot.toEye * hit->distance, random);
    for (size_t i = 0; i < lights.size(); ++i) {
      sums[i] += vec4(ambient + lights[i].sun * sunResponse(surface, shot.toEye, turnedAboutY(lights[i].toSun, -shot.yaw)), 1);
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
        tracer.addRay(vec2(x, y) + (stratum + randomPair(random)) / float(raysPerSide), random, sums);
      }
      for (size_t i = 0; i < sums.size(); ++i) pictures[i].at(x, y) = sums[i] / float(raysPerSide * raysPerSide);
    }
  });
  return pictures;
}

}  // namespace farfield::reference
