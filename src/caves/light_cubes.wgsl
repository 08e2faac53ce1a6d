// For each light that walls may block: six faces, which hold one over the distance of the nearest along their axes.
// They lie in a buffer, as the shading passes can bind no more textures.
#include "caves/lamps.layout.wgsl"

var<storage> lightCubes: array<f32>;

// Across a face, up it, and along its axis.
fn onCubeFace(way: vec3f, face: u32) -> vec3f {
  let turned = select(select(way, way.zxy, face / 2u == 1u), way.yzx, face / 2u == 0u);
  return vec3f(turned.xy, select(turned.z, -turned.z, face % 2u == 1u));
}

fn texelOfCube(cube: u32, face: u32, at: vec2u) -> u32 {
  return ((6u * cube + face) * kCubeSide + at.y) * kCubeSide + at.x;
}

// One if a light gets to a point that is `out` metres off a surface, and else zero. `way` leads from the light to the
// surface.
fn pastWalls(cube: f32, way: vec3f, normal: vec3f, out: f32, lots: vec2f) -> f32 {
  // A texel must not take a surface for what blocks it.
  let lifted = way + normal * (out + min(3.0 / f32(kCubeSide) * length(way), 1.5));
  let size = abs(lifted);
  let axis = select(select(2u, 1u, size.y > size.z), 0u, size.x > max(size.y, size.z));
  let face = 2u * axis + u32(lifted[axis] < 0.0);
  let seen = onCubeFace(lifted, face);
  let at = (vec2f(0.5, -0.5) * seen.xy / (seen.z + 1e-6) + 0.5) * f32(kCubeSide) + lots - 0.5;
  let nearness = lightCubes[texelOfCube(u32(max(cube, 0.0)), face, vec2u(clamp(at, vec2f(), vec2f(f32(kCubeSide - 1u)))))];
  return f32(cube < 0.0 || nearness * seen.z < 1.0);
}
