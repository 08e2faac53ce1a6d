// A wall is of kSolidKind, which leaves its translucency free to say so. It holds only what the shading passes need to
// give it the ground's material, which they then do once for each pixel.
#include "lighting/surface.wgsl"

struct Wall {
  // The mean of its material.
  color: vec3f,
  normal: vec3f,
  layer: u32,
  // The share of the sky's light.
  daylight: f32,
}

// Daylight is kept as a root, since the eye adapts to very little of it. `lot` is from 0 to 1.
fn packWall(wall: Wall, lot: f32) -> vec2u {
  let root = sqrt(wall.daylight) + (lot - 0.5) / 256.0;
  return packSurface(Surface(wall.color, wall.normal + (lot - 0.5) / 64.0, f32(wall.layer) / 15.0, 2.0 * root, 1.0), kSolidKind);
}

fn isWall(words: vec2u) -> bool {
  return (words.y >> (kKindShift - 1u)) == 2u * kSolidKind + 1u;
}

fn unpackWall(words: vec2u) -> Wall {
  let surface = unpackSurface(words);
  return Wall(surface.albedo, surface.normal, u32(15.0 * surface.roughness + 0.5), 0.25 * surface.occlusion * surface.occlusion);
}
