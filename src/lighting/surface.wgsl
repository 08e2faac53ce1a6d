#include "core/math.wgsl"

// What the one shading model needs to know of any surface: ground, mesh, impostor or canopy.
struct Surface {
  // Linear.
  albedo: vec3f,
  // The mean of the unit normals within the pixel, each facing the eye. The shorter it is, the more they scatter.
  normal: vec3f,
  roughness: f32,
  // The share of the sky's light that the object's own parts let through. An impostor's may reach 2, where its
  // albedo has been lowered to match the sun's light.
  occlusion: f32,
  // The diffuse light that comes out on the far side, as through a leaf, over that which is reflected.
  translucency: f32,
}

// For the rg32uint surface buffer, where a second word of zero means that nothing stands before the ground or sky.
fn packSurface(surface: Surface) -> vec2u {
  let focus = length(surface.normal);
  let folded = octahedralFromDirection(surface.normal + vec3f(0.0, 1e-6, 0.0));
  let normal = vec2u(folded * 255.0 + 256.5);
  let rest = vec3u(saturate(vec3f(focus, surface.roughness, surface.translucency)) * vec3f(63.0, 15.0, 15.0) + 0.5);
  return vec2u(pack4x8unorm(vec4f(sqrt(surface.albedo), 0.5 * surface.occlusion)),
               normal.x | (normal.y << 9u) | (rest.x << 18u) | (rest.y << 24u) | (rest.z << 28u));
}

fn unpackSurface(words: vec2u) -> Surface {
  let color = unpack4x8unorm(words.x);
  let folded = (vec2f(vec2u(words.y, words.y >> 9u) & vec2u(511u)) - 256.0) / 255.0;
  let rest = vec3f((vec3u(words.y) >> vec3u(18u, 24u, 28u)) & vec3u(63u, 15u, 15u)) / vec3f(63.0, 15.0, 15.0);
  return Surface(color.rgb * color.rgb, directionFromOctahedral(folded) * rest.x, rest.y, 2.0 * color.a, rest.z);
}
