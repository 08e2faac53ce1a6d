#include "lighting/surface.wgsl"
#include "material/layer_blend.wgsl"
#include "terrain/ground.wgsl"

var<uniform> plainGroundColor: vec4f;

struct GroundMaterial {
  surface: Surface,
  // The share of sunlight that the relief lets through.
  sunlight: f32,
}

// Adds the crags of world/ground/tiling.h.
fn addCrags(surface: ptr<function, Surface>, sight: GroundSight, mixed: GroundMix) {
  let layer = &groundLayers.layers[mixed.shown.ids.x];
  let sides = chooseProjections(sight.normal);
  let strength = cragStrength(sight.normal, length(sight.position), mixed.shown, sides) * min((*layer).variation, 1.0);
  if strength == 0.0 || (*layer).paving != 0u { return; }
  let across = groundLayers.projections[2u * sides.ids.x];
  let down = groundLayers.projections[2u * sides.ids.x + 1u];
  let axes = mat2x3f(across.xyz, down.xyz);
  let uv = vec2f(across.w, down.w) + (sight.position * axes) * groundLayers.cragsPerMetre + 0.3 * mixed.warp;
  let mip = groundMip(sight.footprint * groundLayers.cragsPerMetre, (*layer).finestMip);
  let shape = textureSampleLevel(groundShapes, groundMapSampler, uv, mixed.shown.ids.x, mip);
  let sideways = axes * (1.2 * strength * reliefTilt(shape));
  let normal = (*surface).normal;
  (*surface).normal = length(normal) * normalize(normal + sideways - sight.normal * dot(sideways, sight.normal));
  (*surface).albedo *= 1.0 + strength * (shape.r - (*layer).meanHeight);
}

fn layeredGround(position: vec3f, ground: GroundPoint, toSun: vec3f) -> GroundMaterial {
  let sight = groundSight(position, ground.normal);
  let mixed = groundMixAt(position.xz, ground, sight.footprint);
  var surface = Surface(mixed.color, ground.normal * mixed.flatness, mixed.roughness, 1.0, 0.0);
  var sunlight = 1.0;
  // Maps give way to their means as a repeat shrinks from twelve pixels to four.
  let detail = saturate(mixed.tileSize / (8.0 * sight.footprint) - 0.5);
  if detail > 0.0 {
    let blend = blendLayers(sight, mixed.shown);
    let color = mix(vec4f(surface.albedo, surface.roughness), blend.color / blend.total, detail);
    surface.albedo = color.rgb;
    surface.roughness = color.a;
    surface.normal = mix(surface.normal, blend.normal / blend.total, detail);
#if RELIEF_SHADOWS
    surface.occlusion = 1.0 - detail * blend.occlusion / blend.total;
    sunlight = blendSunlight(blend, ground.normal, toSun);
#endif
  }
#if GROUND_CRAGS
  addCrags(&surface, sight, mixed);
#endif
  var tint = mixed.tint;
#if GROUND_DRAPE
  // As a tint, the drape keeps the maps' grain.
  let drape = groundDrape(position.xz, sight.footprint);
  let draped = drape.a * smoothstep(0.2, 1.0, length(position) / groundLayers.drapeDistance);
  tint = mix(tint, drape.rgb / max(mixed.color, vec3f(1e-4)), draped);
#endif
  surface.albedo = min(surface.albedo * tint, vec3f(1.0));
  return GroundMaterial(surface, sunlight);
}

// What the ground looks like at a drawn position. `toSun` is zero when relief casts no shadow.
fn groundMaterial(pixel: vec2u, position: vec3f, ground: GroundPoint, toSun: vec3f) -> GroundMaterial {
#if GROUND_LAYERS
  return layeredGround(position, ground, toSun);
#else
  var albedo = plainGroundColor.rgb;
#if GROUND_BARE_DRAPE
  let drape = groundDrape(position.xz, length(position) / view.focal);
  albedo = mix(albedo, drape.rgb, drape.a);
#endif
  return GroundMaterial(Surface(albedo, ground.normal, 1.0, 1.0, 0.0), 1.0);
#endif
}
