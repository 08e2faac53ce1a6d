// A wall is of kSolidKind, which leaves its translucency free to say so, and how much of the sun may reach it. Its
// occlusion is kept as a root, since the eye adapts to very little light.
#include "lighting/surface.wgsl"

// `reaching` is as for `shade`, and `lot` from 0 to 1.
fn packWall(surface: Surface, reaching: vec2f, lot: f32) -> vec2u {
  var wall = surface;
  wall.translucency = (8.0 + floor(7.0 * saturate(reaching.x) + 0.999 * lot)) / 15.0;
  wall.occlusion = 2.0 * (sqrt(surface.occlusion * reaching.y) + (lot - 0.5) / 256.0);
  return packSurface(wall, kSolidKind);
}

fn isWall(words: vec2u) -> bool {
  return (words.y >> (kKindShift - 1u)) == 2u * kSolidKind + 1u;
}

// Makes what unpackSurface gave a plain surface, and gives the share of the sun.
fn unpackWall(surface: ptr<function, Surface>) -> f32 {
  let sun = saturate((15.0 * (*surface).translucency - 8.0) / 7.0);
  (*surface).translucency = 0.0;
  (*surface).occlusion *= 0.25 * (*surface).occlusion;
  return sun;
}
