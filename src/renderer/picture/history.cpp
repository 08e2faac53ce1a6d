#include "renderer/picture/history.h"

namespace farfield::renderer {
namespace {

constexpr uint32_t kShortRound = 8, kLongRound = 32;
// How many frames a moving picture is averaged over, at most.
constexpr float kMovingMemory = 14;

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
  Plan plan{.uniform = {.jitter = frame.view.jitter},
            .still = frame.immediate && wasImmediate_ && unmoved_ && frame.seconds == previousSeconds_};
  if (plan.still) {
    plan.uniform.memory = quietFrames_ == 0 ? 0 : float(kLongRound);
  } else if (previous_) {
    plan.uniform.previousFromWorld = reprojection(*previous_, frame.view);
    plan.uniform.memory = kMovingMemory;
  }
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

bool History::settled() const {
  // A running average needs longer than an exact one to lose what came before.
  return previous_ && quietFrames_ >= round_ + (wasImmediate_ ? 0 : 2 * kShortRound);
}

}  // namespace farfield::renderer
