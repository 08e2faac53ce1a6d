#pragma once

#include "core/math.h"

namespace farfield::world {

/// Of four samples in a row, at `t` of the way from the second to the third.
inline vec4 catmullRomWeights(float t) {
  return ((vec4(-0.5f, 1.5f, -1.5f, 0.5f) * t + vec4(1, -2.5f, 2, -0.5f)) * t + vec4(-0.5f, 0, 0.5f, 0)) * t +
         vec4(0, 1, 0, 0);
}

/// The sharpest bend that may still be round ground and no edge, as a change of gradient from one cell to the next.
constexpr float kSharpestRoundBend = 0.75f;

/// What to add to the curve through four heights, `spacing` apart, so that it has no ridge or ditch beside a step. Its
/// slopes at `b` and `c` are held to those of a monotone curve (Fritsch and Carlson 1980), give or take the bend that
/// both samples share. So smooth ground, even over a summit, gets exactly zero. T is a float, or a vec4 of four curves.
template <class T>
T stepCorrection(T a, T b, T c, T d, float t, float spacing) {
  const T rise = c - b, atB = 0.5f * (c - a), atC = 0.5f * (d - b), bendB = rise - (b - a), bendC = d - c - rise;
  const T bend = glm::max(glm::min(bendB, bendC), -glm::max(bendB, bendC));
  const T slack = glm::max(glm::min(bend, kSharpestRoundBend * spacing - bend), T(0));
  const T low = glm::min(3.0f * rise, T(0)) - slack, high = glm::max(3.0f * rise, T(0)) + slack;
  return t * (1 - t) * ((1 - t) * (glm::clamp(atB, low, high) - atB) - t * (glm::clamp(atC, low, high) - atC));
}

/// The same for the patch through four `rows` from the north. `columns` are the rows mixed by the weights of
/// `fraction.y`, and `across` are the weights of `fraction.x`.
inline float patchCorrection(const glm::mat4& rows, vec4 columns, vec4 across, vec2 fraction, vec2 spacing) {
  const vec4 down = stepCorrection(rows[0], rows[1], rows[2], rows[3], fraction.y, spacing.y);
  const vec4 held = columns + down;
  // Close to the foot of a wall, a gap in that wall is so shallow that it would pass for round ground.
  const vec4 bends = glm::abs(rows[0] - 2.0f * rows[1] + rows[2]) * (1 - fraction.y) +
                     glm::abs(rows[1] - 2.0f * rows[2] + rows[3]) * fraction.y;
  const float sharpest = std::max(std::max(bends.x, bends.y), std::max(bends.z, bends.w));
  const float roundness = glm::clamp(2 - sharpest / (kSharpestRoundBend * spacing.y), 0.0f, 1.0f);
  return glm::dot(down, across) + stepCorrection(held.x, held.y, held.z, held.w, fraction.x, roundness * spacing.x);
}

/// The share of its height above zero that ground loses between the samples of a coast. A sea that is given as a dead
/// level leaves the patch above water right up to its outermost samples, in the grid's stairs. This takes the shore
/// back to about halfway. `rows` are relative to `base`, and `down` and `across` are the weights. No sample moves.
inline float coastShare(const glm::mat4& rows, float base, vec4 down, vec4 across) {
  vec4 sea(0);
  for (int y = 0; y < 4; ++y) sea += glm::step(rows[y], vec4(-base)) * down[y];
  return glm::smoothstep(0.0f, 0.6f, glm::dot(sea, across));
}

}  // namespace farfield::world
