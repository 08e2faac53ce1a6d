#include "lighting/shadow/cascades.h"

namespace farfield::lighting {
namespace {

constexpr std::array<float, wgsl::kCascadeCount> kShareOfReach{0.07f, 0.27f, 1};
// A map is wider than its sphere by this share of the radius, so it still serves after the eye has moved a little.
constexpr float kCascadeSlack = 0.08f;
// Maps that still serve are redrawn in this order, one in every other frame, to follow the wind and trees that arrive.
constexpr size_t kRest = wgsl::kCascadeCount;
constexpr std::array<size_t, Cascades::kFramesPerRound> kTurns{0, kRest, 1, kRest, 0, kRest, 2, kRest};
// How far beyond a sphere, in metres towards the sun, trees still cast shadows into it.
constexpr float kCasterRange = 150;
// The same for the host's objects, which may fly.
constexpr float kHostCasterRange = 2000;

/// The square of a map, across the sun's rays.
struct Square {
  dvec3 centre, across, up;
  double half = 0;
};

/// It moves by whole texels, worked out in doubles, so edges hold still anywhere in the world.
Square squareAround(dvec3 eye, dvec3 toSun, float radius, uint32_t side) {
  const dvec3 across = std::abs(toSun.y) < 0.9999 ? glm::normalize(glm::cross({0, 1, 0}, toSun)) : dvec3(1, 0, 0);
  const dvec3 up = glm::normalize(glm::cross(toSun, across));
  const double half = radius * (1 + kCascadeSlack), texel = 2 * half / side;
  const auto snap = [&](dvec3 axis) { return axis * std::remainder(glm::dot(axis, eye), texel); };
  return {eye - snap(across) - snap(up), across, up, half};
}

}  // namespace

CasterView casterViewOf(size_t map, dvec3 eye, vec3 toSun, float reach, uint32_t side) {
  const auto [centre, across, up, half] = squareAround(eye, toSun, reach * kShareOfReach[map], side);
  return {{toVec3(centre + dvec3(toSun) * (half + kHostCasterRange)), toVec3(centre - dvec3(toSun) * half), toVec3(up)},
          half};
}

Cascades::Cascades(gpu::Device& device, uint32_t side)
    : maps_(device.createTexture({.label = "shadow maps",
                                  .format = WGPUTextureFormat_Depth16Unorm,
                                  .size = uvec2(side),
                                  .usage = WGPUTextureUsage_RenderAttachment,
                                  .layers = wgsl::kCascadeCount})),
      sampler_(device.createSampler({.linearMips = false, .compare = WGPUCompareFunction_GreaterEqual})) {
  for (uint32_t i = 0; i < cascades_.size(); ++i) cascades_[i].map = device.view(maps_, {.layer = i});
}

ShadowView Cascades::viewOf(const Cascade& cascade, dvec3 eye) const {
  const dvec3 toSun = cascade.toSun;
  const auto [centre, across, up, half] = squareAround(cascade.eye, toSun, cascade.reach, side());
  const double texel = 2 * half / side();
  const auto row = [&](dvec3 axis) { return vec4(glm::dvec4(axis, glm::dot(axis, eye - centre)) / half); };
  const vec4 depth(glm::dvec4(toSun, glm::dot(toSun, eye - cascade.eye) + half) / (2 * half + kCasterRange));
  return {glm::transpose(mat4(row(across), row(up), depth, vec4(0, 0, 0, 1))), toSun, float(texel), cascade.map};
}

gpu::Scope Cascades::update(gpu::Frame& frame, vec3 toSun, float reach, float heightAboveTrees,
                            const HostShadows& host) {
  const dvec3 eye = frame.view.eye;
  const size_t due = kTurns[turn_++ % kTurns.size()];
  const auto serves = [&](size_t i) {
    const float radius = reach * kShareOfReach[i];
    return cascades_[i].reach == radius && cascades_[i].toSun == toSun &&
           glm::distance(eye, cascades_[i].eye) < 0.8f * kCascadeSlack * radius;
  };
  // The wind can wait while the eye outruns the nearest map.
  const bool hurried = cascades_[0].reach > 0 && !serves(0);
  views_.clear();
  wgsl::CascadeUniform uniform;
  for (size_t i = 0; i < cascades_.size(); ++i) {
    Cascade& cascade = cascades_[i];
    const float radius = reach * kShareOfReach[i];
    if (radius <= heightAboveTrees) {
      cascade.reach = 0;
      continue;
    }
    const bool redrawn = !serves(i) || (i == due && !hurried) || frame.immediate;
    if (redrawn) cascade = {cascade.map, eye, toSun, radius};
    const ShadowView view = viewOf(cascade, eye);
    if (redrawn) views_.push_back(view);
    const mat4 rows = glm::transpose(view.clipFromWorld);
    const vec3 scales(glm::length(vec3(rows[0])), glm::length(vec3(rows[1])), glm::length(vec3(rows[2])));
    uniform.sunFromWorld = glm::transpose(mat4(rows[0] / scales.x, -rows[1] / scales.y, rows[2] / scales.z, vec4(0)));
    uniform.placements[i] = vec4(vec3(1 + rows[0].w, 1 - rows[1].w, rows[2].w) / scales, scales.x / 2);
    uniform.depthScales[int(i)] = scales.z;
    uniform.reaches[int(i)] = radius;
    uniform.metresPerTexel[int(i)] = view.metresPerTexel;
  }
  return gpu::Scope()
      .set("cascades", frame.commands.uniform(uniform))
      .set("cascadeMaps", host.maps ? host.maps : maps_)
      .set("cascadeSampler", sampler_);
}

gpu::Scope Cascades::hostViews(gpu::Frame& frame, const HostShadows& host) const {
  gpu::Scope scope;
  wgsl::HostViewsUniform uniform{.emptyDepth = host.reversed ? 0.0f : 1.0f};
  for (uint32_t i = 0; i < cascades_.size(); ++i) {
    const Cascade& cascade = cascades_[i];
    scope.set(std::array{"hostCasters0", "hostCasters1", "hostCasters2"}[i],
              host.casters[i] ? host.casters[i] : cascade.map);
    if (!host.casters[i] || cascade.reach == 0) continue;
    const auto [centre, across, up, half] = squareAround(frame.view.eye, cascade.toSun, cascade.reach, side());
    const auto row = [&](dvec3 axis, double extent) {
      return vec4(glm::dvec4(axis, glm::dot(axis, frame.view.eye - centre) + half) / extent);
    };
    uniform.mapFromWorld[i] = glm::transpose(
        mat4(row(across, 2 * half), row(-up, 2 * half), row(cascade.toSun, 2 * half + kHostCasterRange), vec4(0)));
    uniform.reaches[int(i)] = cascade.reach;
    uniform.penumbras[int(i)] = float(std::max(wgsl::kPenumbraMetres / half, 2.0 / side()));
  }
  return scope.set("hostViews", frame.commands.uniform(uniform));
}

void Cascades::merge(gpu::Frame& frame, const HostShadows& host) const {
  for (uint32_t i = 0; i < cascades_.size(); ++i) {
    const Cascade& cascade = cascades_[i];
    if (cascade.reach == 0) continue;
    const auto [centre, across, up, half] = squareAround(cascade.eye, cascade.toSun, cascade.reach, side());
    const dvec3 moved = squareAround(frame.view.eye, cascade.toSun, cascade.reach, side()).centre - centre;
    const double depth = 2 * half + kCasterRange;
    const wgsl::MergeUniform uniform{.shift = dvec2(-glm::dot(across, moved), glm::dot(up, moved)) / (2 * half),
                                     .perTexel = 1.0f / vec2(host.maps.size),
                                     .emptyDepth = host.reversed ? 0.0f : 1.0f,
                                     .depthScale = host.casters[i] ? float((2 * half + kHostCasterRange) / depth) : 0,
                                     .depthShift = float(glm::dot(dvec3(cascade.toSun), moved) / depth)};
    gpu::Scope scope;
    scope.set("merging", frame.commands.uniform(uniform)).set("worldCasters", cascade.map);
    scope.set("hostCasters", host.casters[i] ? host.casters[i] : cascade.map);
    const gpu::Texture layer = frame.commands.device().view(host.maps, {.layer = i});
    auto pass = frame.commands.render("shared shadows", {.depth = layer, .clearDepth = 0});
    pass.use({.file = "lighting/shadow/merge.wgsl", .vertex = "fullscreen", .fragment = "mergeCasters"}, scope);
    pass.draw(3);
  }
}

}  // namespace farfield::lighting
