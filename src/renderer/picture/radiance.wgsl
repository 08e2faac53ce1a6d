#include "renderer/picture/display.wgsl"
#include "renderer/picture/picture.layout.wgsl"

// What the pass before made, and what this one makes; see kStoredDistanceUnit.
var radianceIn: texture_2d<f32>;
var radianceOut: texture_storage_2d<rgba16float, write>;

// `along` is the distance along the view axis.
fn storeRadiance(pixel: vec2u, radiance: vec3f, along: f32) {
#if TO_DISPLAY
  textureStore(display, pixel, vec4f(displayColor(radiance, pixel), 1.0));
#else
  textureStore(radianceOut, pixel, min(vec4f(radiance, along / kStoredDistanceUnit), vec4f(kStoredSky)));
#endif
}

// Catmull-Rom filtering in five bilinear reads, which leave out the corners.
fn sampleSharply(picture: texture_2d<f32>, uv: vec2f) -> vec4f {
  let size = vec2f(textureDimensions(picture));
  let centre = floor(uv * size - 0.5) + 0.5;
  let f = uv * size - centre;
  let before = -0.5 * f * (1.0 - f) * (1.0 - f);
  let after = -0.5 * f * f * (1.0 - f);
  let within = 1.0 - before - after;
  let middle = (centre + f * (0.5 + f * (2.0 - 1.5 * f)) / within) / size;
  let low = (centre - 1.0) / size;
  let high = (centre + 2.0) / size;
  let arms = vec4f(before.x, after.x, before.y, after.y) * within.yyxx;
  let sum = textureSampleLevel(picture, lightSampler, middle, 0.0) * (within.x * within.y) +
            textureSampleLevel(picture, lightSampler, vec2f(low.x, middle.y), 0.0) * arms.x +
            textureSampleLevel(picture, lightSampler, vec2f(high.x, middle.y), 0.0) * arms.y +
            textureSampleLevel(picture, lightSampler, vec2f(middle.x, low.y), 0.0) * arms.z +
            textureSampleLevel(picture, lightSampler, vec2f(middle.x, high.y), 0.0) * arms.w;
  return max(sum / (within.x * within.y + dot(arms, vec4f(1.0))), vec4f(0.0));
}
