#include "lighting/shadow/horizon_maps.h"

#include <algorithm>

#include "lighting/shadow/horizon.layout.h"

namespace farfield::lighting {
namespace {

// A level is used out to this share of its width, and follows the eye before that reach could leave it.
constexpr double kLevelReach = 0.4, kLevelSlack = 0.06;
// Tiles arrive all the time in flight, and change shadows little, so they are caught up with slowly.
constexpr int kFramesBetweenCatchUps = 6;

}  // namespace

HorizonMaps::HorizonMaps(gpu::Device& device, const world::Terrain& terrain, uint32_t side)
    : extent_(terrain.heights.extent()), heightRange_(terrain.heightRange()) {
  // The last level holds the whole world with a rim, and the first has texels somewhat finer than the source's.
  double width = 1.05 * std::max(extent_.size().x, extent_.size().y);
  const double finestWidth = 256 * std::clamp(terrain.heights.spacing.x / 2, 0.25, 3.0);
  do {
    levels_.insert(levels_.begin(), {.width = width});
    width /= 2;
  } while (width >= finestWidth && levels_.size() < wgsl::kMaxHorizonLevels);
  maps_ = device.createTexture({.label = "horizons",
                                .format = WGPUTextureFormat_RGBA16Float,
                                .size = uvec2(side),
                                .usage = WGPUTextureUsage_StorageBinding,
                                .layers = 2 * uint32_t(levels_.size())});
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

void HorizonMaps::update(gpu::Frame& frame, vec3 toSun, uint64_t groundRevision) {
  const dvec2 eye = xz(frame.view.eye);
  const bool catchingUp = ++framesSinceFill_ >= kFramesBetweenCatchUps;
  const size_t count = levels_.size(), previous = lastFilled_;
  settled_ = true;
  surveys_.clear();
  frame.scope.set("surveyedMaps", maps_);
  // In turn from coarse to fine, so that none starves and there is always a coarser one to fall back on.
  for (size_t turn = 1; turn <= count; ++turn) {
    const size_t index = (previous + count - turn) % count;
    Level& level = levels_[index];
    const bool wrong = level.toSun != toSun || leftBehind(index, eye);
    if (!wrong && level.groundRevision == groundRevision) continue;
    if (frame.immediate || (framesSinceFill_ > 0 && (wrong || catchingUp))) {
      level = {level.width, centreFor(index, eye), toSun, groundRevision};
      renew(frame, index);
    } else {
      settled_ = false;
    }
  }
  survey(frame, {"lighting/shadow/survey.wgsl", "surveyHorizons"});
  publish(frame);
}

void HorizonMaps::survey(gpu::Frame& frame, const gpu::Kernel& kernel) const {
  for (const gpu::Buffer& level : surveys_) {
    frame.commands.compute("horizons")
        .dispatchPixels(kernel, gpu::Scope(&frame.scope).set("survey", level), maps_.size);
  }
}

void HorizonMaps::renew(gpu::Frame& frame, size_t level) {
  const Level& map = levels_[level];
  const wgsl::HorizonSurvey survey{.corner = *map.centre - map.width / 2 - xz(frame.view.eye),
                                   .texel = float(map.width / side()),
                                   .level = uint32_t(level),
                                   .datum = (heightRange_.x + heightRange_.y) / 2,
                                   .summit = heightRange_.y};
  surveys_.push_back(frame.commands.uniform(survey));
  lastFilled_ = level;
  framesSinceFill_ = 0;
}

void HorizonMaps::publish(gpu::Frame& frame) const {
  wgsl::HorizonUniform uniform{.lastLevel = uint32_t(levels_.size() - 1),
                               .inverseReach = float(1 / (kLevelReach * levels_.front().width)),
                               .datum = (heightRange_.x + heightRange_.y) / 2};
  for (size_t i = 0; i < levels_.size(); ++i) {
    const Level& map = levels_[i];
    if (map.centre) uniform.windows[i] = vec4(*map.centre - map.width / 2 - xz(frame.view.eye), 1 / map.width, 0);
  }
  frame.scope.set("horizons", frame.commands.uniform(uniform)).set("horizonMaps", maps_);
}

}  // namespace farfield::lighting
