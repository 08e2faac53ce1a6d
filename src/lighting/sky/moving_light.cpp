#include "lighting/sky/moving_light.h"

#include <algorithm>
#include <utility>

namespace farfield::lighting {
namespace {

/// A light is begun in one frame, and its air takes seven more.
constexpr int kAirRowsAFrame = 7, kFramesPerLight = 8;
/// In radians. Colours that are further behind than this are not worth fading from.
constexpr float kLongestLag = 0.07f;

/// The air is worked out afresh only at these steps, about 25 m apart near the ground, which the eye cannot tell.
double steppedAltitude(double altitude) {
  constexpr double kBase = 2000, kStep = 0.012;
  return kBase * std::expm1(kStep * std::round(std::log1p(std::max(altitude, 0.0) / kBase) / kStep));
}

}  // namespace

MovingLight::MovingLight(const Settings& settings)
    : settings_(settings), inputs_(inputs()), goal_(makeLight(settings)), shown_(goal_) {}

MovingLight::Inputs MovingLight::inputs() const {
  const Settings& s = settings_;
  return {s.sunIntensity, s.sky, s.skyColor, s.groundColor, s.background, s.haze, s.exposure, s.toneMap};
}

bool MovingLight::update(double eyeAltitude, bool immediate) {
  const Heavens before = shown_.heavens;
  placeSun(settings_, shown_);
  const double altitude = shown_.kind == Sky::Physical ? steppedAltitude(eyeAltitude) : 0;
  const bool behind = shown_.heavens != goal_.heavens || float(altitude) != goal_.air.eyeAltitude;
  const bool jumped = shown_.byMoon != goal_.byMoon || glm::distance(shown_.toSun, goal_.toSun) > kLongestLag;
  if (std::exchange(inputs_, inputs()) != inputs() || jumped || (immediate && (behind || !settled()))) {
    shown_ = goal_ = makeLight(settings_, altitude);
    next_.reset();
    framesToGoal_ = 0;
    return true;
  }
  if (!next_) {
    if (behind) next_.emplace(settings_, altitude);
  } else if (auto light = next_->advance(kAirRowsAFrame)) {
    goal_ = std::move(*light);
    next_.reset();
    framesToGoal_ = kFramesPerLight;
  }
  if (framesToGoal_ == 0) return shown_.heavens != before;
  approach(shown_, goal_, 1.0f / float(framesToGoal_--));
  return true;
}

}  // namespace farfield::lighting
