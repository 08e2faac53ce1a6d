// What the ground looks like. Relief is traced only with the flag NEAR_GROUND, and CACHED_MIX reads the layers from the cache.
#include "lighting/surface.wgsl"
#include "material/landforms.wgsl"
#include "material/mix_cache.wgsl"

var<uniform> plainGroundColor: vec4f;

struct GroundMaterial {
  surface: Surface,
  // The share of sunlight that the relief lets through.
  sunlight: f32,
}

// The share of a layer's relief that its size on screen calls for: none while its parallax is under `pixel_error`.
fn reliefFade(sight: GroundSight, layer: u32) -> f32 {
  return saturate(groundLayers.layers[layer].relief / (2.0 * view.pixelError * sight.width) - 1.0);
}

// The world's directions across a patch's maps and down them.
fn axesOfPatch(point: GroundPatchPoint) -> mat2x3f {
  return projectionAxes(point.projection) * mat2x2f(point.turn.x, -point.turn.y, point.turn.y, point.turn.x);
}

// In texels. Walls in magnified maps are found wrongly with less care than this.
const kFinestGrain = 0.3;

// The line of sight through a patch's relief. `mip` is that of the maps.
fn reliefRayOf(sight: GroundSight, point: GroundPatchPoint, mip: f32) -> ReliefRay {
  let layer = &groundLayers.layers[point.layer];
  let scale = (*layer).repeatsPerMetre;
  // How far the ray moves along the ground for each metre that it sinks.
  let drift = sight.ray / sight.cosine + sight.normal;
  let depth = (*layer).relief * reliefFade(sight, point.layer) * grazingFade(sight.cosine);
  // A finer mip is truer and takes hardly more steps.
  let traceMip = max(floor(mip) - 1.0, (*layer).finestMip);
  let grain = max(kFinestGrain * exp2(traceMip) / groundLayers.tracing.mapSize, sight.width / sight.cosine * max(scale.x, scale.y));
  return ReliefRay(point.layer, traceMip, point.uv, 1.0 - (*layer).datum, (drift * axesOfPatch(point)) * scale * depth, grain);
}

// The share of the sun that reaches a point of a patch's relief, at this height. `toSun` may be zero, for all of it.
fn sunOnRelief(sight: GroundSight, point: GroundPatchPoint, mip: f32, height: f32, toSun: vec3f, lot: f32) -> f32 {
  let layer = &groundLayers.layers[point.layer];
  let fade = reliefFade(sight, point.layer);
  let sunHeight = dot(toSun, sight.normal);
  if fade == 0.0 || sunHeight <= 0.0 { return 1.0; }
  let drift = (sight.normal * sunHeight - toSun) / max(sunHeight, 0.05);
  let travel = (drift * axesOfPatch(point)) * (*layer).repeatsPerMetre * (*layer).relief;
  return mix(1.0, reliefLight(ReliefRay(point.layer, mip, point.uv, 1.0 - height, travel, 0.0), lot), fade);
}

// Lays a patch's maps over the ground's means. Its colour becomes a factor on theirs, which keeps tints and drapes.
fn addMaps(material: ptr<function, GroundMaterial>, sight: GroundSight, pick: GroundPick, toSun: vec3f, lot: f32) {
  var point = pick.point;
  let layer = &groundLayers.layers[point.layer];
  let repeats = repeatsInFootprint(sight, point.layer);
  let mip = groundMip(repeats, (*layer).finestMip);
#if NEAR_GROUND
  let ray = reliefRayOf(sight, point, mip);
  point.uv = reliefUv(ray, traceRelief(ray).depth);
#endif
  let color = groundColorAt(point.uv, point.layer, mip);
  let shape = groundShapeAt(point.uv, point.layer, mip);
  let tilt = reliefTilt(shape);
  // Coarse mips have averaged away the tilts that make the mean normal short.
  let upright = mix(sqrt(saturate(1.0 - dot(tilt, tilt))), (*layer).flatness, saturate(mip / 5.0));
  let sideways = axesOfPatch(point) * tilt;

  // Maps give way to their means as a repeat shrinks from twelve pixels to four.
  let detail = saturate(1.0 / (8.0 * repeats) - 0.5);
  let surface = &(*material).surface;
  (*surface).albedo *= mix(vec3f(1.0), color.rgb * color.rgb / max(pick.meanColor, vec3f(1e-4)), detail);
  (*surface).roughness = mix((*surface).roughness, color.a, detail);
  (*surface).normal = mix((*surface).normal, sideways + sight.normal * (upright - dot(sideways, sight.normal)), detail);
#if RELIEF_SHADOWS
  let hollow = ((*layer).meanHeight - shape.r) * min(40.0 * (*layer).relief * (*layer).repeatsPerMetre.x, 1.0);
  (*surface).occlusion = 1.0 - detail * saturate(hollow);
#if NEAR_GROUND
  (*material).sunlight = sunOnRelief(sight, point, mip, shape.r, toSun, lot);
#endif
#endif
}

// Adds the crags of world/ground/tiling.h.
fn addCrags(material: ptr<function, GroundMaterial>, sight: GroundSight, shown: GroundChoice, sides: GroundChoice) {
  let layer = &groundLayers.layers[shown.ids.x];
  let strength = cragStrength(sight.normal, sight.range, shown, sides) * (*layer).crags;
  if strength == 0.0 { return; }
  let across = groundLayers.projections[2u * sides.ids.x];
  let down = groundLayers.projections[2u * sides.ids.x + 1u];
  let axes = mat2x3f(across.xyz, down.xyz);
  // Broad noise hides their repeat.
  let warp = groundNoiseOfScale(0u, sight.position.xz, log2(sight.footprint), vec4f()).xy;
  let uv = vec2f(across.w, down.w) + (sight.position * axes) * groundLayers.cragsPerMetre + 0.3 * warp;
  let mip = groundMip(sight.footprint * groundLayers.cragsPerMetre, (*layer).finestMip);
  let shape = groundShapeAt(uv, shown.ids.x, mip);
  let sideways = axes * (1.2 * strength * reliefTilt(shape));
  let surface = &(*material).surface;
  let normal = (*surface).normal;
  (*surface).normal = length(normal) * normalize(normal + sideways - sight.normal * dot(sideways, sight.normal));
  (*surface).albedo *= 1.0 + strength * (shape.r - (*layer).meanHeight);
}

// Of the facets within a pixel, those that face the eye show larger, and at a graze the flat tops hide the rest. So
// their mean normal leans and lengthens, as that of visible normals does for Gaussian slopes (Heitz, 2014). Relief under
// a tenth of a pixel deep counts as flat.
fn asSeen(normal: vec3f, sight: GroundSight, layer: u32) -> vec3f {
  let shown = saturate(10.0 * groundLayers.layers[layer].hidingRelief / sight.width - 0.5);
  if shown == 0.0 { return normal; }
  let variance = 0.5 * saturate(1.0 - dot(normal, normal));
  let graze = shown * inverseSqrt(sight.cosine * sight.cosine + 0.64 * variance) * variance;
  return normal * (1.0 + 0.7 * graze * graze) - (sight.ray + sight.normal * sight.cosine) * (0.55 * graze);
}

// What a road does to a pixel.
struct Paved {
  // The share of the pixel that it covers.
  coverage: f32,
  // Where its maps follow it, what placeOnRoad gives; else zero.
  onRoad: vec4f,
  // The share of the snow that a roof keeps off.
  roofed: f32,
}

// Lays the paving of any road over the layers. It is worked out for each pixel, so its edge is sharp from any distance.
fn pave(sight: GroundSight, mixed: ptr<function, GroundMix>, lot: f32) -> Paved {
  let shapes = shapesOf(groundStacks.edits, editsAt(sight.position.xz, sight.footprint));
  let nearest = nearestRoad(shapes);
  var paved = Paved(roadCoverage(nearest, 0.0, sight.footprint), vec4f(), 0.0);
  if paved.coverage <= 0.0 || materialOfShape(nearest.road) < 0 { return Paved(); }
  let layer = u32(materialOfShape(nearest.road));
  let color = groundLayers.quads[layer / 4u].colors[layer % 4u];
  let traits = groundLayers.quads[layer / 4u].traits[layer % 4u];
  let tint = groundTint(traits.y, groundNoise(sight.position.xz, sight.normal, sight.footprint));
  (*mixed).color = mix((*mixed).color, color.rgb * tint, paved.coverage);
  if lot >= paved.coverage { return paved; }
  *mixed = GroundMix(GroundChoice(vec3u(layer), vec3f(1.0, 0.0, 0.0)), (*mixed).color, color.a, traits.x, vec2f());
  if groundLayers.layers[layer].paving != 0u { paved.onRoad = placeOnRoad(nearest, shapes.at); }
  return paved;
}

fn pickOnRoad(layer: u32, onRoad: vec4f) -> GroundPick {
  let uv = onRoad.xy * vec2f(1.0, -1.0) * groundLayers.layers[layer].repeatsPerMetre;
  return GroundPick(GroundPatchPoint(layer, 0u, uv, -onRoad.wz, vec2i()), groundLayers.layers[layer].meanColor);
}

fn addLandforms(material: ptr<function, GroundMaterial>, sight: GroundSight, mixed: GroundMix, paved: f32, roofed: f32, toSun: vec3f) {
  var surface = (*material).surface;
  let traits = groundLayers.quads[mixed.shown.ids.x / 4u].traits[mixed.shown.ids.x % 4u];
  var snow = groundLayers.layers[mixed.shown.ids.x].snow * saturate(5.0 * mixed.color.b - 2.0);
  let own = (1.0 - paved) * min(traits.y, 1.0) * (1.0 - snow);
#if SWARD
  addHummocks(&surface, sight, own * saturate(3.0 * traits.z));
#endif
#if STRATA
  addStrata(&surface, sight, own * step(traits.z + traits.w, 0.0));
#endif
#if SEASONS
  // Roads are swept.
  let fallen = snowOnGround(sight, surface.occlusion) * (1.0 - 0.85 * paved) * (1.0 - roofed) * (1.0 - snow);
  surface = Surface(mix(surface.albedo, kSnowAlbedo, fallen), mix(surface.normal, sight.normal, 0.85 * fallen),
                    mix(surface.roughness, 0.7, fallen), mix(surface.occlusion, 1.0, fallen), 0.0);
  (*material).sunlight = mix((*material).sunlight, 1.0, fallen);
  snow += fallen;
#endif
#if SWARD
  addDrifts(&surface, sight, snow, toSun);
#endif
  (*material).surface = surface;
}

// `toSun` is zero when relief casts no shadow. `lots` are from 0 to 1.
fn layeredGround(sight: GroundSight, mixed: GroundMix, paved: Paved, toSun: vec3f, lots: vec3f) -> GroundMaterial {
  var material = GroundMaterial(Surface(mixed.color, sight.normal * mixed.flatness, mixed.roughness, 1.0, 0.0), 1.0);
#if GROUND_DRAPE
  let drape = groundDrape(sight.position.xz, sight.footprint);
  let draped = drape.a * smoothstep(0.2, 1.0, sight.range / groundLayers.drapeDistance) * (1.0 - paved.coverage);
  material.surface.albedo = mix(mixed.color, drape.rgb, draped);
#endif
  let sides = chooseProjections(sight.normal);
  if 4.0 * sight.footprint < groundLayers.largestTile {
    var pick = GroundPick();
    if any(paved.onRoad.zw != vec2f()) { pick = pickOnRoad(mixed.shown.ids.x, paved.onRoad); } else { pick = pickGround(sight, mixed.shown, sides, lots); }
    addMaps(&material, sight, pick, toSun, lots.x);
  }
#if GROUND_VARIED
  addCrags(&material, sight, mixed.shown, sides);
#endif
  material.surface.normal = asSeen(material.surface.normal, sight, mixed.shown.ids.x);
  material.surface.albedo = min(material.surface.albedo, vec3f(1.0));
#if GROUND_VARIED
  addLandforms(&material, sight, mixed, paved.coverage, paved.roofed, toSun);
#endif
  return material;
}

// At a drawn position with this normal. Unless its w is negative, `lining` gives the mean colour there, and the
// layer plus half of Paved::roofed.
fn groundMaterial(position: vec3f, normal: vec3f, lining: vec4f, toSun: vec3f, pixelLots: vec3f) -> GroundMaterial {
#if GROUND_LAYERS
  // Where frames are not averaged, the likeliest choice looks better than a speckle of several.
  let lots = select(pixelLots, vec3f(pixelLots.x, 0.5, 0.5), view.noiseSeed == 0u);
  let sight = groundSight(position, normal);
  var roadNear = true;
#if CACHED_MIX
  var mixed = cachedGroundMix(position, lots, &roadNear);
#else
  var mixed = groundMixAt(position.xz, GroundPoint(altitudeOf(position), normal), sight.footprint);
#endif
  if lining.w >= 0.0 {
    let layer = u32(lining.w);
    mixed = GroundMix(GroundChoice(vec3u(layer), vec3f(1.0, 0.0, 0.0)), lining.rgb, groundLayers.quads[layer / 4u].colors[layer % 4u].a,
                      groundLayers.quads[layer / 4u].traits[layer % 4u].x, vec2f());
    roadNear = false;
  }
  var paved = Paved(0.0, vec4f(), 2.0 * fract(lining.w));
#if ROADS
#if GROUND_VARIED
  if roadNear { paved = pave(sight, &mixed, lots.y); }
#endif
#endif
  return layeredGround(sight, mixed, paved, toSun, lots);
#else
  var albedo = plainGroundColor.rgb;
#if GROUND_BARE_DRAPE
  let drape = groundDrape(position.xz, length(position) / view.focal);
  albedo = mix(albedo, drape.rgb, drape.a);
#endif
  return GroundMaterial(Surface(albedo, normal, 1.0, 1.0, 0.0), 1.0);
#endif
}
