#include "lighting/light.wgsl"

// That of Catmull and Rom is 0.5. More gives back some of what a moving picture loses by being resampled in each frame.
const kTension = 0.65;

struct Resampled {
  sharp: vec4f,
  // Of the four nearest texels alone, so it never overshoots.
  soft: vec4f,
}

// Cubic filtering in five bilinear reads, which leave out the corners.
fn sampleSharply(picture: texture_2d<f32>, uv: vec2f, size: vec2f, perTexel: vec2f) -> Resampled {
  let centre = floor(uv * size - 0.5) + 0.5;
  let f = uv * size - centre;
  let before = -kTension * f * (1.0 - f) * (1.0 - f);
  let after = -kTension * f * f * (1.0 - f);
  let within = 1.0 - before - after;
  let middle = (centre + f * (kTension + f * (3.0 - 2.0 * kTension + (kTension - 2.0) * f)) / within) * perTexel;
  let low = (centre - 1.0) * perTexel;
  let high = (centre + 2.0) * perTexel;
  let arms = vec4f(before.x, after.x, before.y, after.y) * within.yyxx;
  let soft = textureSampleLevel(picture, lightSampler, middle, 0.0);
  let sum = soft * (within.x * within.y) +
            textureSampleLevel(picture, lightSampler, vec2f(low.x, middle.y), 0.0) * arms.x +
            textureSampleLevel(picture, lightSampler, vec2f(high.x, middle.y), 0.0) * arms.y +
            textureSampleLevel(picture, lightSampler, vec2f(middle.x, low.y), 0.0) * arms.z +
            textureSampleLevel(picture, lightSampler, vec2f(middle.x, high.y), 0.0) * arms.w;
  return Resampled(max(sum / (within.x * within.y + dot(arms, vec4f(1.0))), vec4f(0.0)), soft);
}
