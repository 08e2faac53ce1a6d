#include "lighting/air.wgsl"
#include "lighting/shading.wgsl"
#include "lighting/sky/noise.wgsl"
#include "lighting/sky/weather.wgsl"

// One thin, high layer of cloud. It keeps still, so that a still scene need not be redrawn, and casts no shadow.

// Clouds follow the Earth's curve even where the land is drawn flat, which gathers them towards the horizon.
const kCloudCurvature = 7.85e-8;

// How far a point of the layer is inside a cloud; negative between clouds. Both arguments are in metres.
fn cloudDepth(place: vec2f, footprint: f32) -> f32 {
  let banks = noiseAt(place / 140000.0 + 0.3, footprint / 140000.0);
  // The wind draws them out, and their own eddies bend the streaks.
  let along = vec2f(dot(place, vec2f(0.5, 0.3)), dot(place, vec2f(-0.5, 0.86))) + 500.0 * banks.zw;
  let sheets = noiseAt(along / 23000.0, footprint / 23000.0);
  let tufts = noiseAt(place / 3700.0 + 0.02 * sheets.xy, footprint / 3700.0);
  return 0.75 * banks.x + 0.55 * sheets.y + 0.2 * tufts.x + 3.6 * (weather.cloudCover - 0.5);
}

// The sky in a direction, with the clouds before it. `spread` is the angle, in radians, that the result stands for.
fn withClouds(sky: vec3f, direction: vec3f, spread: f32) -> vec3f {
  let drop = view.eye.y - kCloudAltitude;
  let metres = levelCrossing(direction, min(drop, -1.0), kCloudCurvature);
  // They thin away as the eye climbs to them, which keeps the land in view from above.
  let presence = smoothstep(500.0, 2500.0, -drop) * smoothstep(0.0, 0.05, direction.y);
  if presence <= 0.0 { return sky; }
  let footprint = spread * metres * inverseSqrt(direction.y + 0.02);
  let depth = max(cloudDepth(view.eye.xz + direction.xz * metres, footprint), 0.0);
  let opacity = presence * (1.0 - exp(-1.3 * depth * depth / (depth + 0.35)));

  // Thin cloud scatters forwards; in thick cloud light loses its direction, and the underside dims.
  let thin = exp(-0.8 * depth);
  let phase = mix(0.11, 0.13 + 0.6 * aureolePhase(dot(direction, sceneLight.toSun)), thin);
  let glow = sceneLight.sunAtClouds * phase + ambientIrradiance(vec3f(0.0, 1.0, 0.0), 1.0) * (0.6 / kPi);
  let clarity = airTransmittance(view.eye.y, kCloudAltitude, metres);
  return mix(sky, mix(hazeRadiance(direction, 1.0), glow, clarity), opacity);
}
