#include "renderer/picture/history.h"

namespace farfield::renderer {
namespace {

constexpr uint32_t kShortRound = 8, kLongRound = 32;
// How many frames a moving picture is averaged over, at most.
constexpr float kMovingMemory = 14;
// A running average needs this many more frames than an exact one, to lose what came before.
constexpr uint32_t kRestFrames = 20;
constexpr double kAdaptationSeconds = 0.6;

bool samePose(const View& a, const View& b) {
  return a.eye == b.eye && a.forward == b.forward && a.up == b.up && a.focal == b.focal && a.size == b.size;
}

/// See ResolveUniform::previousFromWorld.
mat4 reprojection(View previous, const View& current) {
  previous.jitter = vec2(0);
  mat4 clip = previous.clipFromWorld();
  clip[3] += clip * vec4(current.eye - previous.eye, 0);
  return mat4(vec4(0.5f, 0, 0, 0), vec4(0, -0.5f, 0, 0), vec4(0), vec4(0.5f, 0.5f, 1, 0)) * clip;
}

}  // namespace

void History::begin(const View& view, bool upscaling) {
  unmoved_ = previous_ && samePose(*previous_, view);
  if (!unmoved_) disturb();
  round_ = upscaling ? kLongRound : kShortRound;
  // A still picture always takes the same samples, whatever was drawn before it.
  sample_ = wasImmediate_ && unmoved_ ? quietFrames_ : sample_ + 1;
}

vec2 History::jitter() const {
  // A lattice with one sample in each row and column, and a mean of zero, visited in long strides.
  const uvec2 strides = round_ == kShortRound ? uvec2(3, 1) : uvec2(13, 9);
  return (vec2((sample_ * strides + uvec2(0, round_ / 4)) % round_) + 0.5f) / float(round_) - 0.5f;
}

History::Plan History::finish(const gpu::Frame& frame) {
  Plan plan{.uniform = {.previousFromWorld = mat4(0), .jitter = frame.view.jitter, .resting = wgsl::kShadeAll},
            .still = frame.immediate && wasImmediate_ && unmoved_ && frame.seconds == previousSeconds_};
  if (previous_) {
    plan.uniform.previousFromWorld = reprojection(*previous_, frame.view);
    plan.uniform.calmFrom = float(glm::distance(previous_->eye, frame.view.eye)) * frame.view.focal;
    if (!frame.immediate) plan.uniform.resting = sample_ % 2;
  }
  if (plan.still) {
    plan.uniform.memory = quietFrames_ == 0 ? 0 : float(kLongRound);
  } else if (previous_) {
    plan.uniform.memory = kMovingMemory;
  }
  // At rest, adaptation hurries to be done when the average is, so that drawing can stop.
  const float hurry = float(quietFrames_ + 1) / kRestFrames;
  const auto eased = float(-std::expm1(-std::abs(frame.seconds - previousSeconds_) / kAdaptationSeconds));
  plan.metering.rate = frame.immediate || !previous_ ? 1 : std::max(eased, hurry * hurry * hurry);
  quietFrames_ = frame.immediate && !plan.still ? 0 : quietFrames_ + 1;
  previous_ = frame.view;
  previousSeconds_ = frame.seconds;
  wasImmediate_ = frame.immediate;
  return plan;
}

void History::forget() {
  previous_.reset();
  disturb();
}

bool History::settled(bool averaged) const {
  return previous_ && quietFrames_ >= (averaged ? round_ : 0) + (wasImmediate_ ? 0 : kRestFrames);
}

}  // namespace farfield::renderer
