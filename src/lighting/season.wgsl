// What the time of year does to leaves and grass, and where snow lies. In summer none of it does anything, which the
// flag SEASONS tells.
#include "gpu/view.wgsl"
#include "lighting/surface.wgsl"

// The share of a crown's cover that its twigs keep.
const kTwigShare = 0.3;
const kSnowAlbedo = vec3f(0.74, 0.77, 0.81);

// `autumn` is a world::Autumn, and `tint` a tree's own, by which one turns before the next.
fn leavesInSeason(albedo: vec3f, autumn: u32, tint: f32) -> vec3f {
  if autumn == 0u { return albedo; }
  let gold = vec3f(2.75, 1.95, 0.3);
  let own = select(select(gold, vec3f(2.05, 0.95, 0.24), autumn == 2u), vec3f(1.7, 0.5, 0.24), autumn == 3u);
  // Leaves pass through gold on their way, and the shaded ones lag.
  let turned = view.turned * (1.7 + 5.0 * tint) + (view.turned - 1.0) * (0.5 - 3.0 * albedo.g);
  let color = mix(mix(albedo, gold * albedo.g, saturate(turned)), own * albedo.g, saturate(1.3 * turned - 1.0));
  return color * (1.0 + view.fresh * vec3f(0.75, 0.55, 0.1));
}

// The share of its cover that a crown has left.
fn coverInSeason(autumn: u32) -> f32 {
  return select(mix(1.0, kTwigShare, view.bare), 1.0, autumn == 0u);
}

// Leaves and twigs that are too small to tell apart.
fn crownInSeason(albedo: vec3f, autumn: u32, tint: f32) -> vec3f {
  let twigs = 1.0 - (1.0 - view.bare) / coverInSeason(autumn);
  return mix(leavesInSeason(albedo, autumn, tint), vec3f(0.95, 0.72, 0.55) * albedo.g, select(twigs, 0.0, autumn == 0u));
}

// Of ground that grass covers by some share.
fn grassInSeason(color: vec3f, grass: f32) -> vec3f {
  let straw = vec3f(1.3, 1.0, 0.48) * max(color.g, 0.75 * color.r);
  return mix(color * (1.0 + grass * view.fresh * vec3f(0.02, 0.14, 0.0)), straw, 0.8 * grass * view.withered);
}

// From 0 to 1, on level and open ground. `noise` is about 1 at most, and makes the line ragged.
fn snowDepthAt(altitude: f32, noise: f32) -> f32 {
  return saturate((altitude - view.snowLine) * (1.0 / 250.0) + 0.4 + 0.5 * noise);
}

// On what stands on the ground, it lies where that faces the open sky.
fn snowedOn(surface: Surface, altitude: f32) -> Surface {
  // Of normals that scatter within the pixel, some face up whatever their mean.
  let scatter = 0.15 + 1.2 * saturate(1.0 - dot(surface.normal, surface.normal));
  let upward = saturate(0.5 + 0.5 * (surface.normal.y - 0.62) / scatter);
  let share = snowDepthAt(altitude, -0.4) * upward * saturate(2.5 * surface.occlusion) * (1.0 - 0.9 * surface.translucency);
  return Surface(mix(surface.albedo, 0.7 * kSnowAlbedo, share), surface.normal, surface.roughness, surface.occlusion,
                 surface.translucency * (1.0 - share));
}
