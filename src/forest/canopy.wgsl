#include "lighting/surface.wgsl"
#include "terrain/ground.wgsl"

// The far trees that a pixel shows in front of whatever the depth buffer holds.
struct Canopy {
  surface: Surface,
  position: vec3f,
  coverage: f32,
}

// `onGround` tells that the pixel shows the ground, at `position`; otherwise those two are not read.
fn canopyAt(pixel: vec2u, onGround: bool, position: vec3f, ground: GroundPoint) -> Canopy {
  return Canopy();
}

// The shares of sun (x) and sky (y) that reach a drawn position through the trees around it, on average. It stands
// in for the shadow maps beyond their reach. Call canopyAt first.
fn lightAmongTrees(position: vec3f, toSun: vec3f) -> vec2f {
  return vec2f(1.0);
}
