#include "lighting/sky/backdrop.wgsl"
#include "terrain/ground.wgsl"

// Per metre, and the colour of what is suspended in it.
const kWaterExtinction = vec3f(0.55, 0.2, 0.19);
const kWaterAlbedo = vec3f(0.004, 0.017, 0.023);
const kWaterIndex = 1.333;

// The multiple of a ray from the eye at which it meets the sea's surface, or kNever.
fn seaCrossing(ray: vec3f) -> f32 {
  return levelCrossing(ray, weather.overWater, view.curvature);
}

// Whether dry land keeps the sea from a ray from the eye. What decides is where the ray would go in, or for an eye under
// the sea's level, where the eye is.
fn staysDry(ray: vec3f) -> bool {
  const kPastAnyWorld = 1e7;
  let entry = ray * select(0.0, min(seaCrossing(ray), kPastAnyWorld), weather.overWater > 0.0);
  return isDryLand(entry.xz, length(entry) / view.focal) || isUnderground(entry);
}

struct Waves {
  normal: vec3f,
  // The variance of the slopes that are too fine for the pixel.
  variance: f32,
}

// Three sheets of noise slide across each other. `footprint` is in metres.
fn wavesAt(offset: vec2f, footprint: f32) -> Waves {
  let place = weather.waveOrigin + offset;
  // Gusts ruffle some stretches and leave others glassy.
  let gust = noiseAt((view.eye.xz + offset) / 2900.0, footprint / 2900.0).y;
  let steepness = weather.waves * 0.02 * clamp(1.0 + 0.55 * gust, 0.3, 2.0);
  // Whole numbers of repeats to a period and to a cycle, so that neither ever shows a seam.
  var repeats = array(vec4f(5.0, 3.0, -5.0, 10.0), vec4f(28.0, -9.0, 16.0, 47.0), vec4f(97.0, 71.0, -93.0, 139.0));
  var travel = array(vec2f(2.0, 9.0), vec2f(-13.0, 29.0), vec2f(41.0, 53.0));
  var slope = vec2f();
  var variance = 0.0;
  for (var i = 0; i < 3; i++) {
    let sheetFromWorld = mat2x2f(repeats[i].xz, repeats[i].yw) * (1.0 / kWavePeriod);
    let scale = length(repeats[i].zw) / kWavePeriod;
    let sheet = noiseAt(sheetFromWorld * place + travel[i] * (weather.waveSeconds / kWaveCycle), footprint * scale);
    slope += sheet.zw * sheetFromWorld / scale;
    variance += saturate(0.2 * log2(footprint * scale * 256.0));
  }
  return Waves(normalize(vec3f(-steepness * slope.x, 1.0, -steepness * slope.y)), variance * steepness * steepness);
}

// The radiance of water too deep to see through. `sunlit` is the share of the sun that reaches it.
fn deepWaterRadiance(sunlit: f32) -> vec3f {
  return shade(Surface(kWaterAlbedo, vec3f(0.0, 1.0, 0.0), 1.0, 1.0, 0.0), vec3f(0.0, 1.0, 0.0), vec2f(sunlit, 1.0));
}

fn waterFresnel(cosine: f32) -> f32 {
  return schlickFresnel(0.02, 1.0, cosine);
}

// In metres: too deep to see through.
const kUnsounded = 30.0;
// In metres. From this deep, less than a twentieth of a bed's light would come up.
const kOpaqueDepth = 7.0;

// Over a bed with this normal. Elevation data gives a sea or lake as a dead level at its surface, not as its bed.
fn seaDepth(underSurface: f32, normal: vec3f) -> f32 {
  return max(underSurface, 0.0) + kUnsounded * normal.y * (1.0 - smoothstep(0.0, 0.004, length(normal.xz)));
}

// The share of the light of a bed, this far down, that comes up along a ray from the eye.
fn bedVisibility(depth: f32, direction: vec3f) -> vec3f {
  // Light goes down steeply, and comes up bent towards the vertical.
  let slant = 1.2 + inverseSqrt(1.0 - dot(direction.xz, direction.xz) / (kWaterIndex * kWaterIndex));
  return exp(-kWaterExtinction * (depth * slant)) * saturate(4.0 - 4.0 * depth / kOpaqueDepth);
}

// The surface fades out over the last few centimetres of depth, which softens the shore.
fn wetness(depth: f32) -> f32 {
  return smoothstep(0.0, 0.06, depth);
}

// The share of the world above that a ray from below sees through the surface. Outside Snell's window, whose edge the
// waves break up, the surface mirrors the depths.
fn throughSurface(direction: vec3f, metres: f32) -> f32 {
  const kCriticalCosine = 0.661;
  let tilt = wavesAt(direction.xz * metres, metres / (view.focal * max(direction.y, 0.05))).normal.xz;
  let cosine = direction.y + 4.0 * dot(direction.xz, tilt);
  return smoothstep(kCriticalCosine - 0.08, kCriticalCosine + 0.12, cosine) * 0.85 + 0.15 * saturate(cosine);
}

// For an eye `depth` under the surface, of something at a multiple of a ray.
fn seenUnderWater(radiance: vec3f, ray: vec3f, along: f32, depth: f32) -> vec3f {
  let surface = levelCrossing(ray, -depth, view.curvature);
  let metres = min(min(along, surface) * length(ray), 1e3);
  var clear = exp(-kWaterExtinction * metres);
  if surface < along { clear *= throughSurface(normalize(ray), metres); }
  return exp(kWaterExtinction * (-0.3 * depth)) * mix(4.0 * deepWaterRadiance(1.0), radiance, clear);
}

fn sunGlitter(waves: Waves, toEye: vec3f) -> vec3f {
  let halfway = halfwayToSun(toEye);
  let cosines = abs(vec2f(dot(waves.normal, toEye), dot(waves.normal, sceneLight.toSun)));
  let alphaSquared = 2.0 * waves.variance + 2e-4;
  let lobe = microfacetLobe(dot(waves.normal, halfway), cosines, alphaSquared, sqrt(alphaSquared));
  let glitter = lobe * waterFresnel(dot(toEye, halfway)) * saturate(dot(waves.normal, sceneLight.toSun));
  // Brighter sparks would show no whiter, and would outlast anti-aliasing.
  return sceneLight.sun * min(glitter, 8.0);
}
