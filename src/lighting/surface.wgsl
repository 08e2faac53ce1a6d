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

// As pack4x8unorm of values from 0 to 255. Adding 2^23 rounds a float into its own low bits, which a GPU does several
// times faster than a conversion.
fn packBytes(values: vec4f) -> u32 {
  let bytes = bitcast<vec4u>(clamp(values, vec4f(0.0), vec4f(255.0)) + 8388608.0);
  return (bytes.x & 255u) | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u);
}

// For the rg32uint surface buffer, where a second word of zero means that nothing stands before the ground or sky.
fn packSurface(surface: Surface) -> vec2u {
  let finish = round(saturate(vec2f(surface.roughness, surface.translucency)) * 15.0);
  return vec2u(packBytes(255.0 * vec4f(sqrt(surface.albedo), 0.5 * surface.occlusion)),
               packBytes(vec4f(127.0 * surface.normal + 128.0, finish.x + 16.0 * finish.y)));
}

fn unpackSurface(words: vec2u) -> Surface {
  let color = unpack4x8unorm(words.x);
  let normal = (unpack4x8unorm(words.y).xyz * 255.0 - 128.0) / 127.0;
  let finish = vec2f((vec2u(words.y) >> vec2u(24u, 28u)) & vec2u(15u)) / 15.0;
  // Rounding alone must not make a normal seem to scatter.
  let unit = normal * inverseSqrt(dot(normal, normal) + 1e-12);
  return Surface(color.rgb * color.rgb, select(normal, unit, dot(normal, normal) > 0.985), finish.x, 2.0 * color.a, finish.y);
}
