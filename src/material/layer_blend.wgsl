// The maps of the layers that a pixel shows, traced and blended by height. Each layer, projection and patch is traced
// by itself, and the higher hit prevails. Flags leave out the loops that a world cannot need.
#include "gpu/view.wgsl"
#include "lighting/light.wgsl"
#include "material/coverage.wgsl"
#include "material/relief.wgsl"

// How a pixel sees the ground.
struct GroundSight {
  // From the eye, without the Earth's curvature.
  position: vec3f,
  normal: vec3f,
  // How far the ray moves along the ground for each metre that it sinks, less the fade at grazing angles.
  drift: vec3f,
  // The width of the pixel on the ground, in metres.
  footprint: f32,
  // Its length along the ray.
  span: f32,
  // The depth of relief whose parallax is `pixel_error` on screen.
  unseenRelief: f32,
}

// Of a drawn position.
fn groundSight(position: vec3f, normal: vec3f) -> GroundSight {
  let range = length(position);
  let ray = position / range;
  let cosine = max(-dot(ray, normal), 0.0175);
  // A pixel is one over the cosine longer than it is wide. One read of the mean of the two sides stays sharp, and
  // anti-aliasing averages what that leaves along the length.
  let width = dot(position, view.forward) / view.focal;
  return GroundSight(vec3f(position.x, position.y + curvatureDrop(position.xz), position.z), normal,
                     (ray / cosine + normal) * grazingFade(cosine), width * inverseSqrt(cosine),
                     width / cosine, 2.0 * view.pixelError * width);
}

// The share of a layer's relief that its size on screen calls for.
fn reliefFade(sight: GroundSight, index: u32) -> f32 {
  return saturate(groundLayers.layers[index].relief / sight.unseenRelief - 1.0);
}

// Sums, to be divided by `total`.
struct GroundBlend {
  color: vec4f,
  normal: vec3f,
  occlusion: f32,
  total: f32,
  // The hit that weighs most, as a ray from the sun, and the share of its relief that is drawn.
  heaviest: f32,
  hit: ReliefRay,
  hitFade: f32,
}

// One layer under one projection.
struct GroundSheet {
  // The ray's uv is within this repeat.
  repeat: vec2i,
  ray: ReliefRay,
  axes: mat2x3f,
  // The repeats that the relief is deep, on each axis.
  depth: vec2f,
  fade: f32,
  mip: f32,
}

fn blendPatch(blend: ptr<function, GroundBlend>, sight: GroundSight, sheet: GroundSheet, share: f32) {
  let ray = sheet.ray;
  let uv = reliefUv(ray, traceRelief(ray).depth);
  let color = textureSampleLevel(groundColors, groundMapSampler, uv, ray.layer, sheet.mip);
  let shape = textureSampleLevel(groundShapes, groundMapSampler, uv, ray.layer, sheet.mip);

  let layer = &groundLayers.layers[ray.layer];
  let tilt = reliefTilt(shape);
  // Coarse mips have averaged away the tilts that make the mean normal short.
  let upright = mix(sqrt(saturate(1.0 - dot(tilt, tilt))), (*layer).flatness, saturate(sheet.mip / 5.0));
  let sideways = sheet.axes * tilt;
  let rise = shape.r - (*layer).meanHeight;
  var weight = 1.0;
#if GROUND_BLENDS
  weight = heightBlendWeight(share, rise);
#endif
  (*blend).color += weight * vec4f(color.rgb * color.rgb, color.a);
  (*blend).normal += weight * (sideways + sight.normal * (upright - dot(sideways, sight.normal)));
  (*blend).total += weight;
#if RELIEF_SHADOWS
  (*blend).occlusion += weight * saturate(-rise * min(40.0 * sheet.depth.x, 1.0));
  if weight > (*blend).heaviest {
    (*blend).heaviest = weight;
    (*blend).hitFade = sheet.fade;
    if sheet.fade > 0.0 {
      let sunHeight = dot(sceneLight.toSun, sight.normal);
      let drift = (sight.normal * sunHeight - sceneLight.toSun) / max(sunHeight, 0.05);
      let travel = (drift * sheet.axes) * sheet.depth;
      (*blend).hit = ReliefRay(ray.layer, sheet.mip, uv, 1.0 - shape.r, travel, 0.0);
    }
  }
#endif
}

// In texels. Walls in magnified maps are found wrongly with less care than this.
const kFinestGrain = 0.3;

fn groundSheet(sight: GroundSight, index: u32, projection: u32) -> GroundSheet {
  let layer = &groundLayers.layers[index];
  let scale = (*layer).repeatsPerMetre;
  let eye = groundLayers.eyeUvs[9u * index + projection];
  var sheet: GroundSheet;
  sheet.axes = mat2x3f(groundLayers.projections[2u * projection].xyz,
                       groundLayers.projections[2u * projection + 1u].xyz);
  sheet.mip = groundMip(sight.footprint * max(scale.x, scale.y), (*layer).finestMip);
  sheet.depth = (*layer).relief * scale;
  sheet.fade = reliefFade(sight, index);
  let uv = eye.xy + (sight.position * sheet.axes) * scale;
  let travel = (sight.drift * sheet.axes) * sheet.depth * sheet.fade;
  // A finer mip is truer and takes hardly more steps.
  let traceMip = max(floor(sheet.mip) - 1.0, (*layer).finestMip);
  let grain = max(kFinestGrain * exp2(traceMip) / reliefTracing.mapSize, sight.span * max(scale.x, scale.y));
  sheet.ray = ReliefRay(index, traceMip, fract(uv), 1.0 - (*layer).datum, travel, grain);
  sheet.repeat = vec2i(eye.zw) + vec2i(floor(uv));
  return sheet;
}

// The sheet as the patch at one corner of its cell shows it.
fn patchOfSheet(sheet: GroundSheet, corner: u32) -> GroundSheet {
  let point = vec2i(sheet.ray.uv * kPatchesPerRepeat) + vec2i(vec2u(corner & 1u, corner >> 1u));
  let placed = groundPatch(sheet.repeat * kPatchesPerRepeat + point, sheet.axes[1].y != 0.0);
  let turn = placed.turn;
  // Turning is in metres, which differ between the axes of maps that are not square.
  let scale = groundLayers.layers[sheet.ray.layer].repeatsPerMetre;
  let turnUv = mat2x2f(turn.x, turn.y * scale.y / scale.x, -turn.y * scale.x / scale.y, turn.x);
  var turned = sheet;
  turned.ray.uv = placed.uv + turnUv * (sheet.ray.uv - vec2f(point) / kPatchesPerRepeat);
  turned.ray.travel = turnUv * sheet.ray.travel;
  turned.axes = sheet.axes * mat2x2f(turn.x, -turn.y, turn.y, turn.x);
  return turned;
}

fn blendSheet(blend: ptr<function, GroundBlend>, sight: GroundSight, sheet: GroundSheet, share: f32) {
#if GROUND_SHUFFLED
  let shuffled = groundLayers.layers[sheet.ray.layer].paving == 0u;
  var patches = onlyChoice();
  if shuffled { patches = choosePatches(fract(sheet.ray.uv * kPatchesPerRepeat)); }
  for (patches.weights *= share; patches.weights.x > kFaintestShare; patches = remainingChoice(patches)) {
    var shown = sheet;
    if shuffled { shown = patchOfSheet(sheet, patches.ids.x); }
    blendPatch(blend, sight, shown, patches.weights.x);
  }
#else
  blendPatch(blend, sight, sheet, share);
#endif
}

fn blendLayer(blend: ptr<function, GroundBlend>, sight: GroundSight, index: u32, share: f32) {
#if GROUND_SLOPES
  var sides = scaledChoice(chooseProjections(sight.normal), share);
  for (; sides.weights.x > kFaintestShare; sides = remainingChoice(sides)) {
    blendSheet(blend, sight, groundSheet(sight, index, sides.ids.x), sides.weights.x);
  }
#else
  blendSheet(blend, sight, groundSheet(sight, index, 0u), share);
#endif
}

fn blendLayers(sight: GroundSight, shown: GroundChoice) -> GroundBlend {
  var blend = GroundBlend();
#if GROUND_MIXED
  for (var layers = scaledChoice(shown, 1.0); layers.weights.x > kFaintestShare; layers = remainingChoice(layers)) {
    blendLayer(&blend, sight, layers.ids.x, layers.weights.x);
  }
#else
  blendLayer(&blend, sight, 0u, 1.0);
#endif
  return blend;
}

// The share of sunlight that the relief lets through.
fn blendSunlight(blend: GroundBlend, normal: vec3f, toSun: vec3f) -> f32 {
  if blend.hitFade == 0.0 || dot(toSun, normal) <= 0.0 { return 1.0; }
  return mix(1.0, reliefLight(blend.hit), blend.hitFade);
}
