// Shades each pixel once: a solid, the water over it, the air before both, and the backdrop. The depth test shares the
// picture out between two variants of this: the near band has relief and shadow maps, and the far one the sky.
#include "lighting/water/inland.wgsl"
#include "renderer/picture/display.wgsl"
#include "renderer/shading/haze.wgsl"
#include "renderer/shading/radiance.wgsl"
#include "renderer/shading/solid.wgsl"

var softPictures: texture_2d_array<f32>;

fn softlyAt(point: vec2f, layer: u32) -> vec3f {
  let sum = textureSampleLevel(softPictures, lightSampler, point * shading.softPerPixel, layer, 0.0);
  return sum.rgb / max(sum.a, 1e-3);
}

// What a pixel shows first: a solid, or water over one.
struct Base {
  along: f32,
  flooded: bool,
  // The share of the solid's light that comes up through the water.
  throughWater: vec3f,
  // The share of a lake or river that is white, and that water.
  foam: f32,
  inland: InlandWater,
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

fn dryBase(along: f32) -> Base {
  return Base(along, false, vec3f(1.0), 0.0, InlandWater());
}

fn baseOver(point: vec2f, solid: Solid, ray: vec3f, lot: f32) -> Base {
  var base = dryBase(solid.along);
#if SEA
  let crossing = seaCrossing(ray);
  if weather.overWater > 0.0 && crossing < solid.along && !pixelStaysDry(point) {
    base = Base(crossing, true, vec3f(), 0.0, InlandWater());
    if solid.along < kNever {
      let depth = altitudeOf(ray * crossing) - altitudeOf(solid.position);
      base.throughWater = bedVisibility(depth, solid.groundNormal, normalize(ray));
    } else if isUnderLand(ray * crossing) {
      return dryBase(kNever);
    }
    return base;
  }
#endif
#if INLAND_WATER
  if solid.along < kNever && !solid.fringe {
    let flooding = floodingAlong(ray, solid.along, 0.0, lot);
    if flooding.crossing < kNever {
      base = Base(flooding.crossing, true, bedVisibility(flooding.depth, vec3f(), normalize(ray)), foamOn(flooding, solid.position), flooding.water);
    }
  }
#endif
  return base;
}

fn litBase(point: vec2f, position: vec3f, base: Base, solid: Solid, lots: vec3f) -> Lit {
  let around = surroundingsAt(position, length(position), lots.x);
  var lit = Lit();
  if base.throughWater.b > 0.004 { lit = litSolid(solid, around, lots); }
#if WATER
  if base.flooded {
    let sunlit = sunOverLand(around, altitudeOf(position) - around.horizon.altitude);
    lit.radiance = risingFromWater(lit.radiance, base.throughWater, normalize(position), sunlit) +
                   wetness(base.throughWater) * softlyAt(point, kMirrorLayer);
#if INLAND_WATER
    if base.foam > 0.0 {
      let reaching = lightReaching(around, Woods(), solid.position, solid.range, kGroundKind, lots);
      lit.radiance = mix(lit.radiance, shade(foamSurface(base.inland), -normalize(position), reaching), base.foam);
    }
#endif
  }
#endif
  return lit;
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
  out.color = storedRadiance(lit.radiance, base.along + select(lit.behind, 0.0, base.flooded));
#endif
#if PROBE
  let along = select(0.0, solid.along, solid.along < kNever);
  let single = solid.fringe || surfaceKind(solid.words) != kGroundKind;
  out.probe = vec4f(along, lit.trees, f32(single), f32(base.flooded));
#endif
  return out;
}
