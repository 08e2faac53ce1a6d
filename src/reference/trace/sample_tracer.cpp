#include "reference/trace/sample_tracer.h"

#include "lighting/light.layout.h"
#include "reference/model/response.h"
#include "world/water.h"

namespace farfield::reference {
namespace {

/// How far, in metres, a ray must go before it can meet the surface that it leaves.
constexpr double kSelfGap = 0.001;

Ray rayLeaving(dvec3 origin, vec3 direction) {
  return {.origin = origin, .direction = direction, .span = {.from = kSelfGap}};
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
      surface_(stage.site.surface()),
      index_(stage.site.surface()),
      ground_(stage.soil, stage.site.surface(), index_, stage.view),
      trees_(stage.woods, stage.site, index_) {}

std::optional<double> SampleTracer::distanceToWater(const Ray& ray) {
  if (!stage_.waterLevel || ray.direction.y >= 0) return std::nullopt;
  const double above = ray.origin.y - *stage_.waterLevel;
  const double discriminant = ray.direction.y * ray.direction.y - 4 * ray.bend * above;
  if (above <= 0 || discriminant < 0) return std::nullopt;
  const double distance = 2 * above / (std::sqrt(discriminant) - ray.direction.y);
  if (distance >= ray.span.to) return std::nullopt;
  const bool dry = world::isDryLand(stage_.site.manifest().climate, surface_, xz(ray.at(distance))).value_or(false);
  return dry || isUnderground(ray.at(distance)) ? std::nullopt : std::optional(distance);
}

Sample SampleTracer::trace(vec2 pixel, vec3 lots) {
  Ray ray = Ray::through(stage_.view, pixel);
  const vec3 direction = ray.direction;
  auto ground = ground_.trace(ray);
  if (ground) ray.span.to = ground->distance;
  const world::WallHit wall = wallAlong(ray);
  if (wall.ray.hit) {
    ray.span.to = wall.ray.distance;
    ground.reset();
  }
  auto water = distanceToWater(ray);
  if (ground && !water) {
    const dvec3 bed = ray.at(ground->distance);
    const auto inland = world::inlandWaterAt(surface_, xz(bed), bed.y);
    if (inland && inland->outside < 0 && inland->level > bed.y) {
      // A river slopes, and is taken to lie on its bed.
      const bool level = !inland->river && ray.origin.y > inland->level;
      water = ground->distance * (level ? (ray.origin.y - inland->level) / (ray.origin.y - bed.y) : 1);
    }
  }
  if (water) ray.span.to = *water;
  const auto solid = stage_.solids.trace(ray);
  if (solid) ray.span.to = solid->distance;

  Sample sample;
  if (const auto tree = trees_.trace(ray)) {
    const dvec3 point = ray.at(tree->distance);
    const Spot spot{trees_.surfaceAt(*tree), point, point, &tree->tree};
    sample = {Sample::Kind::Tree, radianceFrom(spot, -direction, lots), tree->distance};
  } else if (solid) {
    const dvec3 point =
        ray.at(solid->distance) + dvec3(solid->surface.faceNormal) * (kSelfGap + 1e-6 * solid->distance);
    sample = {Sample::Kind::Tree, radianceFrom({solid->surface, point, point}, -direction, lots), solid->distance};
  } else if (water) {
    sample = {Sample::Kind::Water, waterRadiance(stage_.light, direction), *water};
  } else if (wall.ray.hit) {
    sample = {Sample::Kind::Ground, radianceFrom(spotOn(wall), -direction, lots), wall.ray.distance};
  } else if (ground) {
    sample = {Sample::Kind::Ground, radianceFrom(spotOn(*ground), -direction, lots), ground->distance};
  } else {
    return {Sample::Kind::Sky, lighting::skyRadiance(stage_.light, direction)};
  }
  const auto altitude = float(ray.at(sample.distance).y);
  const float sunlit = sunlightInAir(ray.at(lots.z * sample.distance));
  sample.radiance =
      lighting::throughHaze(stage_.light, sample.radiance, direction * float(sample.distance), altitude, sunlit);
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

world::WallHit SampleTracer::wallAlong(const Ray& ray) {
  if (!stage_.soil.volumes) return {};
  std::vector<world::VolumePointer> volumes;
  world::gatherVolumes(surface_.edits()->grid(), &surface_.edits()->source(), ray.origin,
                       ray.origin + ray.span.to * ray.direction, 0, volumes);
  return world::raycast(volumes, ray.origin, ray.direction, ray.span.to);
}

bool SampleTracer::isUnderground(dvec3 point) {
  constexpr double kShallow = 0.3;
  return stage_.soil.volumes && point.y < surface_.height(xz(point)).value_or(0) - kShallow;
}

SampleTracer::Spot SampleTracer::spotOn(const world::WallHit& wall) {
  constexpr double kOffTheFacets = 0.03;
  const world::GroundSample material = ground_.materialOn(wall);
  const dvec3 lifted = wall.ray.position + dvec3(wall.ray.normal) * kOffTheFacets;
  return {.surface = {.albedo = material.albedo, .normal = material.normal, .roughness = material.roughness},
          .sunFrom = lifted,
          .skyFrom = lifted,
          .enclosed = isUnderground(lifted)};
}

vec3 SampleTracer::radianceFrom(const Spot& spot, vec3 toEye, vec3 lots) {
  const ModelSurface& surface = spot.surface;
  AmbientRay ambient = ambientRay(surface, lots);
  if (lots.z < surface.metal) {
    const float spread = surface.roughness * surface.roughness;
    ambient.direction = glm::normalize(glm::mix(glm::reflect(-toEye, surface.normal), ambient.direction, spread));
  }
  const auto blocked = [&](vec3 way) {
    Ray ray = rayLeaving(spot.skyFrom, glm::normalize(way));
    ray.span.to = glm::length(way);
    return wallAlong(ray).ray.hit;
  };
  const vec3 lamplight =
      caves::lamplightOn(stage_.lamps, stage_.view.drawnPosition(spot.skyFrom), surface.normal, blocked);
  return surface.emission + surface.albedo * lamplight + sunlightFrom(spot, toEye) +
         ambient.weight * ambientFrom(spot, ambient.direction);
}

/// The model lets mountains shade the haze only under a low sun.
float SampleTracer::sunlightInAir(dvec3 point) {
  const float counted = 1 - glm::smoothstep(0.35f, 0.5f, stage_.light.toSun.y);
  const bool shaded = stage_.shadows && counted > 0 && ground_.blocks(rayLeaving(point, stage_.light.toSun), false);
  return shaded ? 1 - counted : 1;
}

vec3 SampleTracer::sunlightFrom(const Spot& spot, vec3 toEye) {
  const vec3 toSun = stage_.light.toSun;
  const vec3 answer = sunResponse(spot.surface, toEye, toSun);
  if ((stage_.shadows || spot.enclosed) && answer != vec3(0)) {
    const Ray ray = rayLeaving(spot.sunFrom, toSun);
    if (stage_.solids.blocks(ray) || wallAlong(ray).ray.hit || trees_.blocks(ray) || ground_.blocks(ray, !spot.tree))
      return vec3(0);
  }
  return stage_.light.sun * answer;
}

vec3 SampleTracer::ambientFrom(const Spot& spot, vec3 direction) {
  if (spot.tree && trees_.blocks(*spot.tree, rayLeaving(spot.skyFrom, direction))) return vec3(0);
  const Ray upwards = rayLeaving(spot.skyFrom, {direction.x, std::abs(direction.y), direction.z});
  const bool walled = (spot.enclosed || stage_.shadows) && wallAlong(upwards).ray.hit;
  if (walled && spot.enclosed) return vec3(0);
  const bool hidden = stage_.shadows && (walled || stage_.solids.blocks(upwards) || trees_.blocks(upwards, spot.tree) ||
                                         ground_.blocks(upwards, false));
  return lighting::ambientRadiance(stage_.light, direction) * (hidden ? stage_.light.blocked : vec3(1));
}

}  // namespace farfield::reference
