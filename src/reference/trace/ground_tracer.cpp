#include "reference/trace/ground_tracer.h"

#include <algorithm>
#include <numeric>

#include "world/water.h"

namespace farfield::reference {
namespace {

/// What multiplies the colour of ground that water has wetted. Its twin is in material/shore.wgsl.
float wetDarkeningOf(float seaLevel, const world::InlandWater& inland, double ground) {
  constexpr double kWetHeight = 0.25, kWetWidth = 0.5, kWetDarkening = 0.45;
  const auto below = [&](double level) { return std::clamp(2 - 2 * (ground - level) / kWetHeight, 0.0, 1.0); };
  const double beside = std::clamp(1 - inland.outside / kWetWidth, 0.0, 1.0);
  return float(1 - kWetDarkening * std::max(below(seaLevel), beside * below(inland.level)));
}

}  // namespace

GroundTracer::GroundTracer(const Soil& soil, world::Surface surface, GroundIndex& index, const View& view)
    : soil_(soil),
      surface_(std::move(surface)),
      drape_(soil.drape, surface_.tiles(), nullptr),
      index_(index),
      view_(view) {
  if (const world::Pyramid& masks = surface_.terrain().masks) masks_.resize(masks.channels);
}

double GroundTracer::pixelWidthAt(dvec3 position) const { return glm::distance(position, view_.eye) / view_.focal; }

bool GroundTracer::showsRelief(dvec3 position) const {
  constexpr double kSmallestInPixels = 0.1;
  return soil_.reach.y - soil_.reach.x > kSmallestInPixels * pixelWidthAt(position);
}

world::GroundSample GroundTracer::layersAt(const GroundProbe& probe) {
  if (!soil_.layers) return {.albedo = soil_.plainColor, .normal = probe.normal, .roughness = 1};
  for (size_t i = 0; i < masks_.size(); ++i) masks_[i] = surface_.mask(int(i), xz(probe.foot)).value_or(0);
  const dvec2 place = xz(probe.foot);
  world::Painted painted =
      (surface_.edits() ? surface_.edits()->paintAt(place) : std::nullopt).value_or(world::Painted());
  const float sea = world::seaLevelAt(soil_.climate, surface_, place).value_or(-INFINITY);
  const auto inland = world::inlandWaterAt(surface_, place, probe.foot.y).value_or(world::InlandWater());
  if (soil_.shoreLayers.x >= 0) {
    const float left = std::max(1 - std::reduce(painted.shares.begin(), painted.shares.end()), 0.0f);
    const float share = left * world::shoreShare(sea, inland, float(probe.foot.y));
    const float gentle = world::gentleShare(glm::degrees(std::acos(std::min(probe.normal.y, 1.0f))));
    painted.shares[size_t(soil_.shoreLayers.x)] += share * (1 - gentle);
    painted.shares[size_t(soil_.shoreLayers.y)] += share * gentle;
  }
  world::GroundSample sample =
      soil_.layers->at(probe.foot, probe.normal, float(glm::distance(probe.foot, view_.eye)), masks_, painted);
  sample.albedo *= wetDarkeningOf(sea, inland, probe.foot.y);
  sample.displacement = showsRelief(probe.foot) ? sample.displacement * soil_.amplitude : 0;
  return sample;
}

// That a drape takes over from the layers with distance is how such a world is meant to look, not an approximation.
vec3 GroundTracer::draped(vec3 albedo, dvec3 position) {
  const world::Pyramid& drape = soil_.drape.masks;
  if (!drape || !drape.extent().contains(xz(position))) return albedo;
  vec3 color(0);
  for (int channel = 0; channel < 3; ++channel) color[channel] = drape_.mask(channel, xz(position)).value_or(0);
  const double reach = glm::distance(position, view_.eye) / std::clamp(40 * drape.spacing.x, 60.0, 600.0);
  return glm::mix(albedo, linearFromSrgb(color), soil_.layers ? float(glm::smoothstep(0.2, 1.0, reach)) : 1);
}

world::GroundSample GroundTracer::materialAt(const GroundProbe& probe) {
  world::GroundSample sample = layersAt(probe);
  sample.albedo = draped(sample.albedo, probe.foot);
  return sample;
}

world::GroundSample GroundTracer::materialOn(const world::WallHit& wall) {
  const GroundProbe probe{wall.ray.distance, wall.ray.position, wall.ray.normal};
  world::Painted painted;
  if (!soil_.layers || wall.lining >= painted.shares.size()) return materialAt(probe);
  painted.shares[wall.lining] = 1;
  return soil_.layers->at(probe.foot, probe.normal, float(probe.distance), masks_, painted);
}

bool GroundTracer::isCut(dvec3 position) {
  const auto openings = soil_.volumes ? world::Openings::in(surface_, {xz(position), xz(position)}) : std::nullopt;
  return openings && openings->cuts(xz(position));
}

GroundProbe GroundTracer::fullProbe(const Ray& ray, double distance) {
  const dvec3 point = ray.at(distance);
  const world::GroundPoint ground = surface_.at(xz(point)).value_or(world::GroundPoint{});
  const dvec3 normal = ground.normal();
  const double gap = (point.y - ground.height) * normal.y;
  return {distance, point - gap * normal, normal, gap, gap};
}

GroundProbe GroundTracer::probe(const March& march, double distance) {
  const dvec3 point = march.ray.at(distance);
  if (!march.withRelief || !showsRelief(point)) {
    return {.distance = distance, .foot = point, .clearance = point.y - surface_.height(xz(point)).value_or(0)};
  }
  GroundProbe probe = fullProbe(march.ray, distance);
  const double nearestInReach = glm::clamp<double>(probe.gap, soil_.reach.x, soil_.reach.y);
  probe.clearance -= nearestInReach == probe.gap ? layersAt(probe).displacement : nearestInReach;
  return probe;
}

/// How far a ray may go on without passing through relief unseen.
double GroundTracer::stepFrom(const March& march, const GroundProbe& probe) const {
  if (!march.withRelief || !showsRelief(probe.foot)) return Span().to;
  constexpr double kFewestSteps = 6, kMostSteps = 256, kShallowestSine = 0.02, kUnevenness = 0.1;
  const double sine = std::abs(glm::dot(dvec3(probe.normal), march.ray.direction));
  const double through = (soil_.reach.y - soil_.reach.x) / std::max(sine, kShallowestSine);
  const double fine = std::clamp(pixelWidthAt(probe.foot), through / kMostSteps, through / kFewestSteps);
  return std::max(fine, (probe.gap - soil_.reach.y) / (sine + kUnevenness));
}

bool GroundTracer::cross(March& march) {
  constexpr double kNarrowestNode = 0.05, kStepsPerNode = 4, kRounding = 0.002;
  const double reach = march.withRelief ? std::max(soil_.reach.y, -soil_.reach.x) : 0;
  const Cover cover{.above = kRounding, .below = kRounding, .alongNormal = reach};
  const auto isLeaf = [&](const GroundIndex::Node& node, Span span) {
    return node.halfThickness <= pixelWidthAt(march.ray.at(span.from)) || node.width() <= kNarrowestNode;
  };
  return index_.walk(march.ray, cover, isLeaf, [&](const GroundIndex::Node& node, Span span) {
    march.before = march.after = probe(march, span.from);
    while (march.after.clearance > 0 || !march.above || isCut(march.ray.at(march.after.distance))) {
      march.above = march.after.clearance > 0;
      march.before = march.after;
      if (march.before.distance >= span.to) return false;
      const double step = std::min(node.width() / kStepsPerNode, stepFrom(march, march.before));
      march.after = probe(march, std::min(march.before.distance + step, span.to));
    }
    return true;
  });
}

std::optional<GroundProbe> GroundTracer::trace(const Ray& ray) {
  const Span overWorld = ray.over(surface_.terrain().heights.extent());
  if (overWorld.empty()) return std::nullopt;
  March march{ray, true};
  march.above = probe(march, overWorld.from).clearance > 0;
  if (!cross(march)) return std::nullopt;

  constexpr int kMostRefinements = 4;
  GroundProbe nearest = march.after;
  for (int i = 0; i < kMostRefinements && march.before.clearance > 0; ++i) {
    const double share = march.before.clearance / (march.before.clearance - march.after.clearance);
    nearest = probe(march, glm::mix(march.before.distance, march.after.distance, share));
    if (std::abs(nearest.clearance) < 0.01 * pixelWidthAt(nearest.foot)) break;
    (nearest.clearance > 0 ? march.before : march.after) = nearest;
  }
  return fullProbe(ray, nearest.distance);
}

bool GroundTracer::blocks(const Ray& ray, bool withRelief) {
  March march{ray, withRelief, true};
  if (soil_.volumes) march.above = probe(march, ray.span.from).clearance > -0.01;
  return cross(march);
}

}  // namespace farfield::reference
