#include "gpu/view.wgsl"

// The ground, for any shader stage. `offset` is (x, z) from the eye. `footprint` is the size in metres of the finest
// feature wanted; where that has not arrived, or is far from the eye, a coarser one is given.

struct GroundPoint {
  // The world's Y.
  altitude: f32,
  normal: vec3f,
}

fn groundAltitude(offset: vec2f, footprint: f32) -> f32 {
  return 0.0;
}

fn groundAt(offset: vec2f, footprint: f32) -> GroundPoint {
  return GroundPoint(0.0, vec3f(0.0, 1.0, 0.0));
}

// Mask channels 4 * group to 4 * group + 3. The flag GROUND_MASKS is set when the world has any.
fn groundMasks(group: u32, offset: vec2f, footprint: f32) -> vec4f {
  return vec4f(1.0);
}

// Linear colour, and zero alpha outside the drape. The flag GROUND_DRAPE is set when the world has one.
fn groundDrape(offset: vec2f, footprint: f32) -> vec4f {
  return vec4f(0.0);
}

// Metres to the nearest edge of the world; negative outside it.
fn distanceInsideWorld(offset: vec2f) -> f32 {
  return 1e6;
}

// When the flag TERRAIN_DEBUG is set, the colour that the debug view gives a drawn position.
fn terrainDebugColor(albedo: vec3f, position: vec3f, footprint: f32) -> vec3f {
  return albedo;
}
