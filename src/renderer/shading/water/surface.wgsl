// Lays water over the shaded picture. A pass cannot read what it draws into, so the wet tiles are copied first.
#include "lighting/water/foam.wgsl"
#include "renderer/shading/radiance.wgsl"
#include "renderer/shading/veil.wgsl"
#include "renderer/shading/water/tiles.wgsl"

var dryRadiance: texture_2d<f32>;
var keptRadiance: texture_2d<u32>;
var mirrorPicture: texture_2d<f32>;

@fragment
fn keepRadiance(@builtin(position) at: vec4f) -> @location(0) vec4u {
  let stored = textureLoad(dryRadiance, vec2u(at.xy), 0);
  return vec4u(pack2x16float(stored.xy), pack2x16float(stored.zw), 0u, 0u);
}

// From outside the world, a ray can pass under its rim.
fn isUnderLand(position: vec3f) -> bool {
  return distanceInsideWorld(position.xz) > 0.0 && groundAltitude(position.xz, length(position) / view.focal) > altitudeOf(position);
}

fn normalOfBed(position: vec3f) -> vec3f {
  return groundNormal(position.xz, length(position) * view.detail / view.focal);
}

fn floodingOf(ray: vec3f, along: f32, lot: f32) -> Flooding {
#if SEA
  let crossing = seaCrossing(ray);
  if weather.overWater > 0.0 && crossing < along && !staysDry(ray) {
    if along == kNever { return Flooding(select(crossing, kNever, isUnderLand(ray * crossing)), kUnsounded, InlandWater()); }
    return Flooding(crossing, seaDepth(altitudeOf(ray * crossing) - altitudeOf(ray * along), normalOfBed(ray * along)), InlandWater());
  }
#endif
#if INLAND_WATER
  if along < kNever { return floodingAlong(ray, along, 0.0, lot); }
#endif
  return Flooding(kNever, 0.0, InlandWater());
}

// Water that is too narrow for the soft picture mirrors a plain sky.
fn mirrorAt(point: vec2f, direction: vec3f) -> vec3f {
  let sum = textureSampleLevel(mirrorPicture, lightSampler, point * waterLayer.mirrorPerPixel, 0.0);
  if sum.a >= 0.1 { return sum.rgb / sum.a; }
  let sky = ambientIrradiance(vec3f(0.0, 1.0, 0.0), 0.0) * (1.0 / kPi);
  return 10.0 * sum.rgb + (1.0 - 10.0 * sum.a) * waterFresnel(abs(direction.y) + 0.15) * sky;
}

fn foamRadiance(around: Surroundings, position: vec3f, lots: vec3f) -> vec3f {
  let range = length(position);
  var woods = Woods();
#if FOREST
  woods = woodsAt(position, lots.x);
#endif
  let foam = Surface(vec3f(0.72, 0.74, 0.74), normalize(normalOfBed(position) + vec3f(0.0, 0.5, 0.0)), 1.0, 1.0, 0.3);
  return shade(foam, -position / range, lightReaching(around, woods, position, range, kGroundKind, lots));
}

// `dry` is what the eye would get from the bed, at `bedPosition`, with no water.
fn withWater(point: vec2f, flooding: Flooding, dry: vec3f, bedPosition: vec3f, lots: vec3f) -> vec3f {
  let foam = foamOn(flooding, bedPosition);
  let position = pixelRay(point) * flooding.crossing;
  let direction = normalize(position);
  let depth = max(flooding.depth, 0.0);
  let around = surroundingsAt(position, length(position), lots.x);
  let rising = (1.0 - foam) * (1.0 - wetness(depth) * waterFresnel(-direction.y));
  let ofBed = rising * bedVisibility(depth, direction);
  var own = (rising - ofBed) * deepWaterRadiance(sunOverLand(around, altitudeOf(position) - around.horizon.altitude)) +
            (1.0 - foam) * wetness(depth) * mirrorAt(point, direction);
  if foam > 0.0 { own += foam * foamRadiance(around, position, lots); }
  // A bed that shows is near enough to have the same air before it.
  let veil = veilAt(point, position);
  return veil.own + veil.clarity * own + ofBed * max(dry - veil.own, vec3f(0.0));
}

@fragment
fn shadeWater(@builtin(position) at: vec4f) -> Shaded {
  let words = textureLoad(keptRadiance, vec2u(at.xy), 0);
  let kept = vec4f(unpack2x16float(words.x), unpack2x16float(words.y));
  // What was taken from earlier frames has its water already.
  if kept.a < 0.0 {
    discard;
    return Shaded();
  }
  let lots = pixelLots(vec2u(at.xy));
  let ray = pixelRay(at.xy);
  let solid = alongOfDepth(depthAt(at.xy));
  // Far trees that rise before the water are not in the depth buffer.
  let shown = kept.a * kStoredDistanceUnit;
  let along = select(solid, shown, kept.a < kStoredSky && shown < 0.85 * solid);
  let flooding = floodingOf(ray, along, lots.y);
  let submerged = depthOfEye();
  if flooding.crossing == kNever && submerged == 0.0 { discard; }

  var radiance = unsqueezed(kept.rgb);
  if flooding.crossing < kNever { radiance = withWater(at.xy, flooding, radiance, ray * min(along, 1e7), lots); }
  if submerged > 0.0 { radiance = seenUnderWater(radiance, ray, along, submerged); }
  var out: Shaded;
  out.color = storedRadiance(radiance, min(flooding.crossing, along));
#if PROBE
  out.probe = vec4f(select(0.0, solid, solid < kNever), 0.0, 1.0, 1.0);
#endif
  return out;
}
