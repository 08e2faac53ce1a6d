// What the water mirrors, as a soft picture. Rays are followed across the depth buffer, and take their colour from the
// picture that has no water yet.
#include "renderer/shading/light.wgsl"
#include "renderer/shading/radiance.wgsl"
#include "renderer/shading/sky/soft_sky.wgsl"
#include "renderer/shading/water/tiles.wgsl"

var dryRadiance: texture_2d<f32>;

fn pixelOfDirection(direction: vec3f) -> vec2f {
  let clip = view.clipFromWorld * vec4f(direction, 0.0);
  return (vec2f(0.5, -0.5) * clip.xy / clip.w + 0.5) * vec2f(view.size);
}

// Whether a ray has met something, or cleared the skyline, at a share of its path across the picture. `start` is the
// depth at which it starts, and `seen` that of the picture there.
fn reflectionEnds(seen: f32, start: f32, share: f32) -> bool {
  // Depth changes evenly across a picture, down to zero where the ray vanishes. Whatever stands nearer than the water
  // does is in front of the ray, not in its way.
  return seen == 0.0 || (seen < start && seen > start * (1.0 - share));
}

// Follows a reflected ray across the picture, from the water's pixel to the ray's vanishing point. Gives what it
// meets, and how sure that is: zero for nothing.
fn reflectionInPicture(start: vec2f, along: f32, reflected: vec3f, noise: f32) -> vec4f {
  const kSteps = 12;
  let ahead = smoothstep(0.05, 0.2, dot(reflected, view.forward));
  if ahead <= 0.0 { return vec4f(0.0); }
  let path = pixelOfDirection(reflected) - start;
  let depth = view.nearPlane / along;
  let inPicture = min(1.0, start.y / max(-path.y, 1e-3));
  var before = 0.0;
  for (var i = 0; i <= kSteps; i++) {
    let even = min((f32(i) + noise) / f32(kSteps), 0.999);
    var share = inPicture * even * (0.4 + 0.6 * even);
    if reflectionEnds(depthAt(start + share * path), depth, share) {
      for (var halving = 0; halving < 4; halving++) {
        let middle = 0.5 * (before + share);
        let ended = reflectionEnds(depthAt(start + middle * path), depth, middle);
        if ended { share = middle; } else { before = middle; }
      }
      let point = start + share * path;
      if depthAt(point) == 0.0 { break; }
      let met = textureSampleLevel(dryRadiance, lightSampler, point / vec2f(view.size), 0.0);
      return vec4f(unsqueezed(met.rgb), ahead * smoothstep(0.0, 0.08, point.y / f32(view.size.y)));
    }
    before = share;
  }
  return vec4f(0.0);
}

// The picture's own clouds where it has them, and a flat likeness elsewhere.
fn mirroredSky(direction: vec3f, spread: f32) -> vec3f {
  let sky = backdrop(direction, spread);
#if CLOUDS
  let point = pixelOfDirection(direction);
  let inside = min(point, vec2f(view.size) - point) / f32(view.size.y);
  var known = 0.0;
  if dot(direction, view.forward) > 0.1 { known = saturate(20.0 * min(inside.x, inside.y)) * softSkyAt(point, 0u).a; }
  let clouds = cloudsAt(point);
  return mix(withFlatClouds(sky, direction), clouds.rgb + (1.0 - clouds.a) * sky, known);
#else
  return sky;
#endif
}

// For what the picture does not show: the sky, or land of a plain colour where a mountain is in the way.
fn reflectionBeyondPicture(position: vec3f, reflected: vec3f, spread: f32, noise: f32) -> vec3f {
  let level = altitudeOf(position);
  // No slope that is mirrored rises more than this.
  const kHighestMountain = 2500.0;
  for (var metres = 40.0 * exp2(2.0 * noise); metres * max(reflected.y, 0.3) < kHighestMountain; metres *= 4.0) {
    let point = position + reflected * metres;
    if groundAltitude(point.xz, metres / 32.0) > level + reflected.y * metres && distanceInsideWorld(point.xz) > 0.0 {
      let slope = Surface(vec3f(0.05, 0.06, 0.035), normalize(vec3f(-reflected.x, 1.5, -reflected.z)), 1.0, 0.8, 0.0);
      return throughHaze(shade(slope, -reflected, vec2f(0.6, 1.0)), reflected * metres, 1.0);
    }
  }
  return mirroredSky(reflected, spread);
}

fn reflectionAt(point: vec2f, position: vec3f, waves: Waves, lots: vec2f) -> vec3f {
  let direction = normalize(position);
  // Waves too fine for the pixel smear the image; those that face the eye hide the others, which lifts it.
  let tilt = sqrt(waves.variance) * (2.0 * lots.y - 0.7);
  var reflected = reflect(direction, normalize(waves.normal - vec3f(direction.x, 0.0, direction.z) * (0.5 * tilt)));
  reflected = normalize(vec3f(reflected.x, max(abs(reflected.y), 2e-3), reflected.z));
  let found = reflectionInPicture(point, dot(position, view.forward), reflected, lots.x);
  if found.a >= 1.0 { return found.rgb; }
  let spread = 1.0 / view.focal + 0.3 * sqrt(waves.variance);
  return mix(reflectionBeyondPicture(position, reflected, spread, lots.x), found.rgb, found.a);
}

// What the water's surface sends to the eye from a drawn position on it.
fn mirrored(point: vec2f, position: vec3f, inland: InlandWater, lots: vec2f) -> vec3f {
  let metres = length(position);
  let toEye = -position / metres;
  let footprint = metres / view.focal * inverseSqrt(abs(toEye.y) + 0.01);
  var waves = wavesAt(position.xz, footprint);
#if INLAND_WATER
  waves = withRipples(waves, position.xz, inland, footprint);
#endif
  let mirror = waterFresnel(dot(toEye, waves.normal) + sqrt(waves.variance));
  let around = surroundingsAt(position, metres, lots.x);
  let glitter = sunOverLand(around, altitudeOf(position) - around.horizon.altitude) * sunGlitter(waves, toEye);
  return mirror * reflectionAt(point, position, waves, lots) + glitter;
}

@fragment
fn reflectPixel(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let point = at.xy * waterLayer.mirrorPixels;
  let ray = pixelRay(point);
  let flooding = waterNear(ray, farthestUnder(point, waterLayer.mirrorPixels), 1.5 * waterLayer.mirrorPixels.x);
  let crossing = flooding.crossing;
  if crossing == kNever || clearOfMist(ray * crossing) == 0.0 { return vec4f(); }
  // A river that is a thread is left to the plain mirror.
  let halfWidth = flooding.water.halfWidth;
  let weight = select(1.0, saturate(0.1 * halfWidth * view.focal / crossing - 0.15), halfWidth > 0.0);
  if weight == 0.0 { return vec4f(); }
  // Tilts are shared along rows, so what anti-aliasing leaves of them looks like ripples.
  let lots = vec2f(pixelLots(vec2u(at.xy)).x, fract(pixelLots(vec2u(0u, u32(at.y))).y + 0.08 * sin(0.21 * at.x + 2.4 * at.y * at.y)));
  return weight * vec4f(mirrored(point, ray * crossing, flooding.water, select(lots, vec2f(0.5), view.noiseSeed == 0u)), 1.0);
}
