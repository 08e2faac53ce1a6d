// What the raster passes have left for shading.
#include "gpu/fullscreen.wgsl"
#include "lighting/sky/weather.wgsl"
#include "renderer/shading/shading.layout.wgsl"

var<uniform> shading: ShadingUniform;
var sceneDepth: texture_depth_2d;
// Only with the flag SURFACES. Without it, all that the depth buffer holds is ground.
var sceneSurfaces: texture_2d<u32>;

// A point outside the picture gives the nearest pixel's.
fn depthAt(point: vec2f) -> f32 {
  return textureLoad(sceneDepth, vec2u(clamp(point, vec2f(0.0), vec2f(view.size) - 0.5)), 0);
}

// The distance along the view axis, or kNever for the sky.
fn alongOfDepth(depth: f32) -> f32 {
  return select(kNever, view.nearPlane / depth, depth > 0.0);
}

// The depths at the corners of a box around a point.
fn depthsAround(point: vec2f, half: vec2f) -> vec4f {
  return vec4f(depthAt(point - half), depthAt(point + vec2f(half.x, -half.y)), depthAt(point + vec2f(-half.x, half.y)), depthAt(point + half));
}

// Under a texel of a smaller picture, which spans so many pixels.
fn farthestUnder(point: vec2f, pixels: vec2f) -> f32 {
  let depths = depthsAround(point, 0.5 * pixels - 0.5);
  return min(min(depths.x, depths.y), min(depths.z, depths.w));
}

fn surfaceWordsAt(pixel: vec2u) -> vec2u {
#if SURFACES
  return textureLoad(sceneSurfaces, pixel, 0).xy;
#else
  return vec2u();
#endif
}
