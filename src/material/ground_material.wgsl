#include "lighting/surface.wgsl"
#include "terrain/ground.wgsl"

var<uniform> plainGroundColor: vec4f;

struct GroundMaterial {
  surface: Surface,
  // The share of sunlight that the relief lets through.
  sunlight: f32,
}

// What the ground looks like at a drawn position. `toSun` is zero when relief casts no shadow.
fn groundMaterial(pixel: vec2u, position: vec3f, ground: GroundPoint, toSun: vec3f) -> GroundMaterial {
  return GroundMaterial(Surface(plainGroundColor.rgb, ground.normal, 1.0, 1.0, 0.0), 1.0);
}
