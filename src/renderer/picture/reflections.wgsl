#include "lighting/water/water.wgsl"
#include "renderer/picture/occlusion.wgsl"
#include "renderer/picture/radiance.wgsl"

// Adds what the water mirrors, which is found in the shaded picture.

fn pixelOfDirection(direction: vec3f) -> vec2f {
  let clip = view.clipFromWorld * vec4f(direction, 0.0);
  return (vec2f(0.5, -0.5) * clip.xy / clip.w + 0.5) * vec2f(view.size);
}

fn shadedAt(point: vec2f) -> vec4f {
  return textureLoad(radianceIn, clamp(vec2i(point), vec2i(0), vec2i(view.size) - 1), 0);
}

// Whether a ray has met something, or cleared the skyline, at a share of its path across the picture. `stored` is the
// distance at which it starts, and `seen` that of the picture there.
fn reflectionEnds(seen: f32, stored: f32, share: f32) -> bool {
  // The inverse of distance changes evenly across a picture, so the ray is at stored / (1 - share). Whatever stands
  // nearer than the water does is in front of the ray, not in its way.
  return seen >= kStoredSky || (seen > stored && seen * (1.0 - share) < stored);
}

// Follows a reflected ray across the picture, from the water's pixel to the ray's vanishing point. Gives what it
// meets, and how sure that is: zero for nothing.
fn reflectionInPicture(start: vec2f, along: f32, reflected: vec3f, noise: f32) -> vec4f {
  const kSteps = 20;
  let ahead = smoothstep(0.05, 0.2, dot(reflected, view.forward));
  if ahead <= 0.0 { return vec4f(0.0); }
  let path = pixelOfDirection(reflected) - start;
  let stored = along / kStoredDistanceUnit;
  let inPicture = min(1.0, start.y / max(-path.y, 1e-3));
  var before = 0.0;
  for (var i = 0; i <= kSteps; i++) {
    let even = min((f32(i) + noise) / f32(kSteps), 0.999);
    var share = inPicture * even * (0.4 + 0.6 * even);
    if reflectionEnds(shadedAt(start + share * path).a, stored, share) {
      for (var halving = 0; halving < 4; halving++) {
        let middle = 0.5 * (before + share);
        let ended = reflectionEnds(shadedAt(start + middle * path).a, stored, middle);
        if ended { share = middle; } else { before = middle; }
      }
      let point = start + share * path;
      let met = shadedAt(point);
      return vec4f(met.rgb, f32(met.a < kStoredSky) * ahead * smoothstep(0.0, 0.08, point.y / f32(view.size.y)));
    }
    before = share;
  }
  return vec4f(0.0);
}

// For what the picture does not show: the sky, or land of a plain colour where a mountain is in the way.
fn reflectionBeyondPicture(position: vec3f, reflected: vec3f, spread: f32, noise: f32) -> vec3f {
  let level = altitudeOf(position);
  for (var metres = 40.0 + 40.0 * noise; metres < 8000.0; metres *= 2.0) {
    let point = position + reflected * metres;
    if groundAltitude(point.xz, metres / 32.0) > level + reflected.y * metres && distanceInsideWorld(point.xz) > 0.0 {
      let slope = Surface(vec3f(0.05, 0.06, 0.035), normalize(vec3f(-reflected.x, 1.5, -reflected.z)), 1.0, 0.8, 0.0);
      return throughHaze(shade(slope, -reflected, vec2f(0.6, 1.0)), reflected * metres, 1.0);
    }
  }
  return backdrop(reflected, spread);
}

fn reflectionAt(pixel: vec2u, position: vec3f, waves: Waves) -> vec3f {
  let noise = select(shadowNoise(pixel), 0.5, view.noiseSeed == 0u);
  let direction = normalize(position);
  // Waves too fine for the pixel smear the image; those that face the eye hide the others, which lifts it.
  let tilt = sqrt(waves.variance) * (2.0 * fract(noise * 7.0) - 0.7);
  var reflected = reflect(direction, normalize(waves.normal - vec3f(direction.x, 0.0, direction.z) * (0.5 * tilt)));
  reflected = normalize(vec3f(reflected.x, max(abs(reflected.y), 2e-3), reflected.z));
  let found = reflectionInPicture(vec2f(pixel) + 0.5, dot(position, view.forward), reflected, noise);
  if found.a >= 1.0 { return found.rgb; }
  let spread = 1.0 / view.focal + 0.3 * sqrt(waves.variance);
  return mix(reflectionBeyondPicture(position, reflected, spread, noise), found.rgb, found.a);
}

// What the water's surface sends to the eye from a drawn position on it.
fn mirrored(pixel: vec2u, position: vec3f) -> vec3f {
  let metres = length(position);
  let toEye = -position / metres;
  let waves = wavesAt(position.xz, metres / view.focal * inverseSqrt(toEye.y + 0.01));
  let mirror = waterFresnel(dot(toEye, waves.normal) + sqrt(waves.variance));
  let glitter = sunOnWater(position) * sunGlitter(waves, toEye);
  return clarityAt(position) * (mirror * reflectionAt(pixel, position, waves) + glitter);
}

@compute @workgroup_size(8, 8)
fn reflectPixel(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy;
  if any(pixel >= view.size) { return; }
  let shaded = textureLoad(radianceIn, pixel, 0);
  // In place of its distance, a pixel that shows the water's surface holds minus the share of it that does.
  let share = -shaded.a;
  let ray = pixelRay(vec2f(pixel) + 0.5);
  let along = select(shaded.a * kStoredDistanceUnit, waterCrossing(ray), share > 0.0);
  var radiance = shaded.rgb;
  if share > 0.0 { radiance += share * mirrored(pixel, ray * along); }
  if weather.overWater < 0.0 { radiance = seenUnderWater(radiance, min(along, waterCrossing(ray)) * length(ray)); }
  storeRadiance(pixel, radiance, along);
}
