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

// The surface buffer has two words for each pixel. The top three bits of the second give its kind.
// The terrain, which writes depth alone: its surface is worked out from the place.
const kGroundKind = 0u;
// These hold a packed Surface. Cover is too small for the shadow maps, and takes the light of the ground under it.
const kCoverKind = 1u;
const kSolidKind = 2u;
const kFoliageKind = 3u;
// A point of an impostor's atlas; see forest/card_record.wgsl.
const kCardKind = 4u;
// Only props have these. Metal holds its share in place of translucency; see packGlow for the other.
const kMetalKind = 5u;
const kGlowKind = 6u;
const kKindShift = 29u;

fn surfaceKind(words: vec2u) -> u32 {
  return words.y >> kKindShift;
}

// The part of a packed Surface that a whole draw often shares.
fn packFinish(roughness: f32, translucency: f32, kind: u32) -> u32 {
  let finish = roundedBits(15.0 * saturate(vec4f(roughness, translucency, 0.0, 0.0))) & vec4u(15u);
  return (finish.x << 21u) | (finish.y << 25u) | (kind << kKindShift);
}

fn packSurface(surface: Surface, kind: u32) -> vec2u {
  let color = roundedBits(255.0 * saturate(vec4f(sqrt(surface.albedo), 0.5 * surface.occlusion)));
  let normal = roundedBits(vec4f(63.0 * surface.normal + 64.0, 0.0));
  return vec2u((color.x & 255u) | (color.y << 8u) | (color.z << 16u) | (color.w << 24u),
               ((normal.x | (normal.y << 7u) | (normal.z << 14u)) & 0x1fffffu) |
                   packFinish(surface.roughness, surface.translucency, kind));
}

fn unpackSurface(words: vec2u) -> Surface {
  let color = floatsOfBits((vec4u(words.x) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) * (1.0 / 255.0);
  let parts = floatsOfBits((vec4u(words.y) >> vec4u(0u, 7u, 14u, 21u)) & vec4u(127u, 127u, 127u, 15u));
  let normal = (parts.xyz - 64.0) * (1.0 / 63.0);
  // Rounding alone must not make a normal seem to scatter.
  let square = dot(normal, normal);
  return Surface(color.rgb * color.rgb, normal * select(1.0, 1.5 - 0.5 * square, square > 0.97), parts.w * (1.0 / 15.0),
                 2.0 * color.a, floatsOfBits(vec4u((words.y >> 25u) & 15u)).x * (1.0 / 15.0));
}

const kFaintestMetal = 0.04;
const kFaintestGlow = 0.002;

// One colour stands for both what it gives and what it reflects. The occlusion says how much it reflects, and the finish
// how much it gives, in sixteenths of an octave.
fn packGlow(surface: Surface, emission: vec3f) -> vec2u {
  let color = 8.0 * emission + surface.albedo;
  let reflected = max(surface.albedo.r, max(surface.albedo.g, surface.albedo.b));
  let given = u32(clamp(16.0 * log2(max(emission.r, max(emission.g, emission.b))) + 160.5, 0.0, 255.0));
  let packed = Surface(color / max(color.r, max(color.g, color.b)), surface.normal, 0.0, 2.0 * reflected, 0.0);
  return packSurface(packed, kGlowKind) | vec2u(0u, given << 21u);
}

fn glowOf(words: vec2u) -> f32 {
  return exp2((f32((words.y >> 21u) & 255u) - 160.0) / 16.0);
}
