// Shades each pixel once: a solid, the water over it, the air before both, and the backdrop. The depth test shares the
// picture out between two variants of this: the near band has relief and shadow maps, and the far one the sky.
#include "lighting/water/foam.wgsl"
#include "renderer/picture/display.wgsl"
#include "renderer/shading/haze.wgsl"
#include "renderer/shading/radiance.wgsl"
#include "renderer/shading/solid.wgsl"

var softPictures: texture_2d_array<f32>;

fn softlyAt(point: vec2f, layer: u32) -> vec3f {
  let sum = textureSampleLevel(softPictures, lightSampler, point * shading.softPerPixel, layer, 0.0);
  return sum.rgb / max(sum.a, 1e-3);
}

// What a pixel shows first: a solid, or water over one. All of it is held while the solid is lit, so it is kept small.
struct Base {
  along: f32,
  // Of the water, or negative for none; and the share of it that is white.
  depth: f32,
  foam: f32,
}

// From outside the world, a ray can pass under its rim.
fn isUnderLand(position: vec3f) -> bool {
  return distanceInsideWorld(position.xz) > 0.0 && groundAltitude(position.xz, length(position) / view.focal) > altitudeOf(position);
}

fn pixelStaysDry(point: vec2f) -> bool {
#if DRY_LAND
  return textureSampleLevel(softPictures, lightSampler, point * shading.softPerPixel, kDrynessLayer, 0.0).x >= 0.5;
#else
  return false;
#endif
}

fn floodingOf(point: vec2f, solid: Solid, ray: vec3f, lot: f32) -> Flooding {
#if SEA
  let crossing = seaCrossing(ray);
  if weather.overWater > 0.0 && crossing < solid.along && !pixelStaysDry(point) {
    if solid.along == kNever { return Flooding(select(crossing, kNever, isUnderLand(ray * crossing)), kUnsounded, InlandWater()); }
    return Flooding(crossing, seaDepth(altitudeOf(ray * crossing) - altitudeOf(solid.position), solid.groundNormal), InlandWater());
  }
#endif
#if INLAND_WATER
  if solid.along < kNever && !solid.fringe { return floodingAlong(ray, solid.along, 0.0, lot); }
#endif
  return Flooding(kNever, 0.0, InlandWater());
}

fn baseOver(point: vec2f, solid: Solid, ray: vec3f, lot: f32) -> Base {
#if WATER
  let flooding = floodingOf(point, solid, ray, lot);
  if flooding.crossing < kNever { return Base(flooding.crossing, max(flooding.depth, 0.0), foamOn(flooding, solid.position)); }
#endif
  return Base(solid.along, -1.0, 0.0);
}

// Water that is too narrow for the soft picture mirrors a plain sky.
fn mirrorAt(point: vec2f, direction: vec3f) -> vec3f {
  let sum = textureSampleLevel(softPictures, lightSampler, point * shading.softPerPixel, kMirrorLayer, 0.0);
  if sum.a >= 0.1 { return sum.rgb / sum.a; }
  let sky = ambientIrradiance(vec3f(0.0, 1.0, 0.0), 0.0) * (1.0 / kPi);
  return 10.0 * sum.rgb + (1.0 - 10.0 * sum.a) * waterFresnel(abs(direction.y) + 0.15) * sky;
}

fn litBase(point: vec2f, position: vec3f, base: Base, solid: Solid, lots: vec3f) -> Lit {
  let around = surroundingsAt(position, length(position), lots.x);
#if WATER
  var lit = Lit();
  let direction = normalize(position);
  var veil = Veil();
  var throughWater = vec3f(1.0);
  if base.depth >= 0.0 {
    throughWater = mix(bedVisibility(base.depth, direction), vec3f(1.0), base.foam);
    veil = Veil(bedBlur(base.depth), base.foam / max(throughWater.g, 1e-3));
  }
  if throughWater.b > 0.01 { lit = litSolid(solid, around, veil, lots); }
  if base.depth >= 0.0 {
    let sunlit = sunOverLand(around, altitudeOf(position) - around.horizon.altitude);
    let clear = wetness(base.depth) * (1.0 - base.foam);
    lit.radiance = risingFromWater(lit.radiance, throughWater, clear, direction, sunlit) + clear * mirrorAt(point, direction);
  }
  return lit;
#else
  return litSolid(solid, around, Veil(), lots);
#endif
}

fn throughAir(point: vec2f, position: vec3f, radiance: vec3f) -> vec3f {
#if HAZE
  let haze = hazeAt(point);
  return mix(mix(sceneLight.shadedHaze, haze.rgb, haze.a), radiance, clarityAt(position));
#else
  return radiance;
#endif
}

fn backdropAt(point: vec2f, direction: vec3f, sunShows: bool) -> vec3f {
#if PLAIN_SKY
  return sceneLight.background;
#else
  var radiance = softlyAt(point, kBackdropLayer);
  if sunShows { radiance += sunGlare(direction); }
  return radiance;
#endif
}

struct Shaded {
  @location(0) color: vec4f,
#if PROBE
  @location(1) probe: vec4f,
#endif
}

@vertex
fn band(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return coveringCorner(index, shading.bandDepth);
}

@fragment
fn shadePixel(@builtin(position) at: vec4f) -> Shaded {
  let lots = pixelLots(vec2u(at.xy));
  let ray = pixelRay(at.xy);
  let solid = solidAt(at.xy, lots);
  let base = baseOver(at.xy, solid, ray, lots.y);
  var lit = Lit();
  var open = 1.0;
  if base.along < kNever {
    let position = ray * base.along;
    lit = litBase(at.xy, position, base, solid, lots);
    open = 1.0 - clearOfMist(position);
    lit.radiance = (1.0 - open) * throughAir(at.xy, position, lit.radiance);
  }
  if open > 1e-4 { lit.radiance += open * backdropAt(at.xy, normalize(ray), base.along == kNever); }
#if WATER
  var submerged = weather.underInland;
#if SEA
  if weather.overWater < 0.0 && !pixelStaysDry(at.xy) { submerged = max(submerged, -weather.overWater); }
#endif
  if submerged > 0.0 { lit.radiance = seenUnderWater(lit.radiance, ray, base.along, submerged); }
#endif

  var out: Shaded;
#if TO_DISPLAY
  out.color = displayColor(lit.radiance, at.xy);
#else
  out.color = storedRadiance(lit.radiance, base.along + select(lit.behind, 0.0, base.depth >= 0.0));
#endif
#if PROBE
  let along = select(0.0, solid.along, solid.along < kNever);
  let single = solid.fringe || surfaceKind(solid.words) != kGroundKind;
  out.probe = vec4f(along, lit.trees, f32(single), f32(base.depth >= 0.0));
#endif
  return out;
}
