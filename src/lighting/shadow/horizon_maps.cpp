#include "lighting/shadow/horizon_maps.h"

#include <algorithm>

namespace farfield::lighting {
namespace {

constexpr gpu::Kernel kFillHorizons{"lighting/shadow/horizon_fill.wgsl", "fillHorizons"};

// A level is used out to this share of its width, and follows the eye before that reach could leave it.
constexpr double kLevelReach = 0.4, kLevelSlack = 0.06;
// Tiles arrive all the time in flight, and change shadows little, so they are caught up with slowly.
constexpr int kFramesBetweenCatchUps = 6;

}  // namespace

HorizonMaps::HorizonMaps(gpu::Device& device, const world::Manifest& manifest, uint32_t side)
    : extent_(manifest.terrain.heights.extent()), heightRange_(manifest.heightRange()) {
  // The last level holds the whole world with a rim, and the first has texels somewhat finer than the source's.
  double width = 1.05 * std::max(extent_.size().x, extent_.size().y);
  const double finestWidth = 256 * std::clamp(manifest.terrain.heights.spacing.x / 2, 0.25, 3.0);
  do {
    levels_.insert(levels_.begin(), {.width = width});
    width /= 2;
  } while (width >= finestWidth && levels_.size() < wgsl::kMaxHorizonLevels);
  maps_ = device.createTexture({.label = "horizons",
                                .format = WGPUTextureFormat_RGBA16Float,
                                .size = uvec2(side),
                                .usage = WGPUTextureUsage_StorageBinding,
                                .layers = uint32_t(levels_.size()) + 1});
}

dvec2 HorizonMaps::centreFor(size_t level, dvec2 eye) const {
  if (level + 1 == levels_.size()) return 0.5 * (extent_.low + extent_.high);
  // Texels keep their places in the world, so shadows do not crawl.
  const double texel = levels_[level].width / side();
  return glm::round(eye / texel) * texel;
}

bool HorizonMaps::leftBehind(size_t level, dvec2 eye) const {
  const Level& map = levels_[level];
  return !map.centre || glm::distance(*map.centre, centreFor(level, eye)) > kLevelSlack * map.width;
}

void HorizonMaps::refresh(const Region& region, vec2 heightRange) {
  heightRange_ = heightRange;
  for (Level& level : levels_) {
    if (!level.centre) continue;
    // Shadows reach as far as the land's relief casts them.
    const double shadow = (heightRange_.y - heightRange_.x) / std::max(level.toSun.y, 0.02f);
    const dvec2 apart = glm::abs(glm::clamp(*level.centre, region.low, region.high) - *level.centre);
    level.stale |= std::max(apart.x, apart.y) < level.width / 2 + shadow;
  }
}

gpu::Scope HorizonMaps::update(gpu::Frame& frame, const gpu::Scope& inputs, vec3 toSun) {
  const dvec2 eye = xz(frame.view.eye);
  const float datum = std::clamp(float(frame.view.eye.y), heightRange_.x, heightRange_.y);
  const bool catchingUp = ++framesSinceFill_ >= kFramesBetweenCatchUps;
  const size_t count = levels_.size(), previous = lastFilled_;
  const bool compiled = frame.prepare(kFillHorizons, scopeFor(frame, inputs, {}));
  settled_ = true;
  // In turn from coarse to fine, so that none starves and there is always a coarser one to fall back on.
  for (size_t turn = 1; turn <= count; ++turn) {
    const size_t index = (previous + count - turn) % count;
    Level& level = levels_[index];
    const bool wrong = level.toSun != toSun || leftBehind(index, eye);
    if (!wrong && !level.stale) continue;
    if (compiled && (frame.immediate || (framesSinceFill_ > 0 && (wrong || catchingUp)))) {
      level = {level.width, centreFor(index, eye), toSun, datum};
      fill(frame, inputs, index);
    } else {
      settled_ = false;
    }
  }
  return gpu::Scope().set("horizons", frame.commands.uniform(describe(eye))).set("horizonMaps", maps_);
}

gpu::Scope HorizonMaps::scopeFor(gpu::Frame& frame, const gpu::Scope& inputs, const wgsl::HorizonFill& filling) const {
  return gpu::Scope{&inputs}.set("filling", frame.commands.uniform(filling)).set("filledHorizons", maps_);
}

void HorizonMaps::fill(gpu::Frame& frame, const gpu::Scope& inputs, size_t level) {
  const Level& map = levels_[level];
  const wgsl::HorizonFill filling{.corner = *map.centre - map.width / 2 - xz(frame.view.eye),
                                  .texel = float(map.width / side()),
                                  .level = uint32_t(level),
                                  .isLast = uint32_t(level + 1 == levels_.size()),
                                  .datum = map.datum,
                                  .summit = heightRange_.y};
  frame.commands.compute("horizons").dispatchPixels(kFillHorizons, scopeFor(frame, inputs, filling), maps_.size);
  lastFilled_ = level;
  framesSinceFill_ = 0;
}

wgsl::HorizonUniform HorizonMaps::describe(dvec2 eye) const {
  wgsl::HorizonUniform uniform{.lastLevel = int(levels_.size()) - 1,
                               .inverseReach = float(1 / (kLevelReach * levels_.front().width))};
  for (size_t i = 0; i < levels_.size(); ++i) {
    const Level& map = levels_[i];
    if (map.centre) uniform.windows[i] = vec4(*map.centre - map.width / 2 - eye, 1 / map.width, map.datum);
  }
  return uniform;
}

}  // namespace farfield::lighting
