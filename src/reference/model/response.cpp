#include "reference/model/response.h"

namespace farfield::reference {
namespace {

vec3 highlight(const ModelSurface& surface, vec3 toSun, vec3 toEye) {
  const float roughness = std::max(surface.roughness, 0.1f), a = roughness * roughness;
  const vec3 halfway = glm::normalize(toSun + toEye + vec3(0, 1e-6f, 0));
  const float cosHalf = std::max(glm::dot(surface.normal, halfway), 0.0f);
  const float cosSun = std::abs(glm::dot(surface.normal, toSun)), cosEye = std::abs(glm::dot(surface.normal, toEye));
  const float spread = cosHalf * cosHalf * (a * a - 1) + 1;
  const float distribution = a * a / (kPi * spread * spread);
  const float visibility = 0.5f / std::max(glm::mix(2 * cosSun * cosEye, cosSun + cosEye, a), 1e-3f);
  const float fresnel = fresnelReflectance(0.04f, std::max(1 - surface.roughness, 0.04f), glm::dot(toEye, halfway));
  return distribution * visibility * glm::mix(vec3((1 - a) * fresnel), surface.albedo, surface.metal);
}

}  // namespace

float fresnelReflectance(float facing, float grazing, float cosine) {
  const float away = 1 - glm::clamp(cosine, 0.0f, 1.0f);
  return glm::mix(facing, grazing, away * away * away * away * away);
}

vec3 sunResponse(const ModelSurface& surface, vec3 toEye, vec3 toSun) {
  const float cosine = glm::dot(surface.normal, toSun);
  if (cosine <= 0) return -cosine * surface.translucency * surface.albedo / kPi;
  return cosine * ((1 - surface.metal) * surface.albedo / kPi + highlight(surface, toSun, toEye));
}

// A point on the unit sphere, added to the normal, gives directions whose density is the cosine.
AmbientRay ambientRay(const ModelSurface& surface, vec3 lots) {
  const float bothSides = 1 + surface.translucency;
  const vec3 normal = lots.z * bothSides < 1 ? surface.normal : -surface.normal;
  const float y = 1 - 2 * lots.x, radius = std::sqrt(1 - y * y), angle = 2 * kPi * lots.y;
  const vec3 onSphere(radius * std::cos(angle), y, radius * std::sin(angle));
  return {glm::normalize(1.0001f * normal + onSphere), surface.albedo * bothSides};
}

}  // namespace farfield::reference
