#include "reference/trace/sample_tracer.h"

namespace farfield::reference {
namespace {

/// How far, in metres, a ray must go before it can meet the surface that it leaves.
constexpr double kSelfGap = 0.001;

Ray rayLeaving(dvec3 origin, vec3 direction) { return {.origin = origin, .direction = direction, .span = {.from = kSelfGap}}; }

/// A point on the unit sphere, added to the normal, gives directions whose density is the cosine.
vec3 cosineDirection(vec3 normal, vec2 lots) {
  const float y = 1 - 2 * lots.x, radius = std::sqrt(1 - y * y), angle = 2 * kPi * lots.y;
  return glm::normalize(1.0001f * normal + vec3(radius * std::cos(angle), y, radius * std::sin(angle)));
}

float fresnelReflectance(float facing, float grazing, float cosine) {
  const float away = 1 - glm::clamp(cosine, 0.0f, 1.0f);
  return glm::mix(facing, grazing, away * away * away * away * away);
}

float highlight(const ModelSurface& surface, vec3 toSun, vec3 toEye) {
  const float roughness = std::max(surface.roughness, 0.1f), a = roughness * roughness;
  const vec3 halfway = glm::normalize(toSun + toEye + vec3(0, 1e-6f, 0));
  const float cosHalf = std::max(glm::dot(surface.normal, halfway), 0.0f);
  const float cosSun = std::abs(glm::dot(surface.normal, toSun)), cosEye = std::abs(glm::dot(surface.normal, toEye));
  const float spread = cosHalf * cosHalf * (a * a - 1) + 1;
  const float distribution = a * a / (kPi * spread * spread);
  const float visibility = 0.5f / std::max(glm::mix(2 * cosSun * cosEye, cosSun + cosEye, a), 1e-3f);
  const float fresnel = fresnelReflectance(0.04f, std::max(1 - surface.roughness, 0.04f), glm::dot(toEye, halfway));
  return (1 - a) * distribution * visibility * fresnel;
}

/// A still mirror over deep water.
vec3 waterRadiance(const lighting::Light& light, vec3 direction) {
  constexpr vec3 kDepthsAlbedo(0.006f, 0.025f, 0.035f);
  const vec3 lit = light.sun * std::max(light.toSun.y, 0.0f) / kPi + lighting::ambientRadiance(light, {0, 1, 0});
  const vec3 mirrored = lighting::skyRadiance(light, {direction.x, std::abs(direction.y), direction.z});
  return glm::mix(kDepthsAlbedo * lit, mirrored, fresnelReflectance(0.02f, 1, std::abs(direction.y)));
}

}  // namespace

SampleTracer::SampleTracer(const Stage& stage)
    : stage_(stage),
      index_(stage.site.surface()),
      ground_(stage.soil, stage.site.surface(), index_, stage.view),
      trees_(stage.woods, stage.site, index_) {}

std::optional<double> SampleTracer::distanceToWater(const Ray& ray) const {
  if (!stage_.waterLevel || ray.direction.y >= 0) return std::nullopt;
  const double above = ray.origin.y - *stage_.waterLevel;
  const double discriminant = ray.direction.y * ray.direction.y - 4 * ray.bend * above;
  if (above <= 0 || discriminant < 0) return std::nullopt;
  const double distance = 2 * above / (std::sqrt(discriminant) - ray.direction.y);
  return distance < ray.span.to ? std::optional(distance) : std::nullopt;
}

Sample SampleTracer::trace(vec2 pixel, vec3 lots) {
  Ray ray = Ray::through(stage_.view, pixel);
  const vec3 direction = ray.direction;
  const auto ground = ground_.trace(ray);
  if (ground) ray.span.to = ground->distance;
  const auto water = distanceToWater(ray);
  if (water) ray.span.to = *water;

  Sample sample;
  if (const auto tree = trees_.trace(ray)) {
    const dvec3 point = ray.at(tree->distance);
    const Spot spot{trees_.surfaceAt(*tree), point, point, &tree->tree};
    sample = {Sample::Kind::Tree, radianceFrom(spot, -direction, lots), tree->distance};
  } else if (water) {
    sample = {Sample::Kind::Water, waterRadiance(stage_.light, direction), *water};
  } else if (ground) {
    sample = {Sample::Kind::Ground, radianceFrom(spotOn(*ground), -direction, lots), ground->distance};
  } else {
    return {Sample::Kind::Sky, lighting::skyRadiance(stage_.light, direction)};
  }
  const auto altitude = float(ray.at(sample.distance).y);
  sample.radiance = lighting::throughHaze(stage_.light, sample.radiance, direction * float(sample.distance), altitude);
  return sample;
}

SampleTracer::Spot SampleTracer::spotOn(const GroundProbe& ground) {
  const world::GroundSample material = ground_.materialAt(ground);
  const dvec3 up = ground.normal;
  // Far away, the hit is only as exact as a small part of a pixel.
  const dvec3 lifted = ground.foot + up * (2 * kSelfGap + 0.02 * ground.distance / stage_.view.focal);
  return {.surface = {.albedo = material.albedo, .normal = material.normal, .roughness = material.roughness},
          .sunFrom = lifted + up * double(material.displacement),
          .skyFrom = lifted};
}

vec3 SampleTracer::radianceFrom(const Spot& spot, vec3 toEye, vec3 lots) {
  const ModelSurface& surface = spot.surface;
  const float bothSides = 1 + surface.translucency;
  const vec3 direction = cosineDirection(lots.z * bothSides < 1 ? surface.normal : -surface.normal, lots);
  return sunlightFrom(spot, toEye) + surface.albedo * bothSides * ambientFrom(spot, direction);
}

vec3 SampleTracer::sunlightFrom(const Spot& spot, vec3 toEye) {
  const ModelSurface& surface = spot.surface;
  const vec3 toSun = stage_.light.toSun;
  const float cosine = glm::dot(surface.normal, toSun);
  const vec3 answer = cosine > 0 ? cosine * (surface.albedo / kPi + highlight(surface, toSun, toEye))
                                 : -cosine * surface.translucency * surface.albedo / kPi;
  if (stage_.shadows && answer != vec3(0)) {
    const Ray ray = rayLeaving(spot.sunFrom, toSun);
    if (trees_.blocks(ray) || ground_.blocks(ray, !spot.tree)) return vec3(0);
  }
  return stage_.light.sun * answer;
}

vec3 SampleTracer::ambientFrom(const Spot& spot, vec3 direction) {
  constexpr float kBounced = 0.25f;
  if (spot.tree && trees_.blocks(*spot.tree, rayLeaving(spot.skyFrom, direction))) return vec3(0);
  const Ray upwards = rayLeaving(spot.skyFrom, {direction.x, std::abs(direction.y), direction.z});
  const bool hidden = stage_.shadows && (trees_.blocks(upwards, spot.tree) || ground_.blocks(upwards, false));
  return lighting::ambientRadiance(stage_.light, direction) * (hidden ? kBounced : 1);
}

}  // namespace farfield::reference
