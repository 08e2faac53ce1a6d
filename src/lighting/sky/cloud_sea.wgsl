// The sheet of cloud that the world stands in.
#include "lighting/sky/clouds.wgsl"

// `repeat`, the size of the pattern, is in metres as the other two are.
fn cloudNoise(place: vec2f, repeat: f32, footprint: f32) -> vec4f {
  return noiseAt(place / repeat, footprint / repeat);
}

// The sky's light on a cloud from both sides.
fn skyGlow() -> vec3f {
  return ambientIrradiance(vec3f(0.0, 1.0, 0.0), 1.0) * (mix(0.22, 0.5, saturate(2.0 * sceneLight.toSun.y)) / kPi);
}

// The sky in a direction, with the sea of cloud before it. `spread` is the angle, in radians, that it stands for.
fn withCloudSea(sky: vec3f, direction: vec3f, spread: f32) -> vec3f {
  let drop = max(view.eye.y - weather.mistAltitude, 0.02 * weather.mistWidth);
  let metres = levelCrossing(direction, drop, kCloudCurvature);
  if metres == kNever || direction.y >= 0.0 || weather.mistWidth == 0.0 { return sky; }
  let footprint = spread * metres * inverseSqrt(0.01 - direction.y);
  let place = view.eye.xz + direction.xz * metres;
  let repeat = 6.0 * weather.mistWidth;
  let swell = cloudNoise(place, 4.3 * repeat, footprint);
  let billows = cloudNoise(place + 0.01 * repeat * swell.xy, repeat, footprint);
  let slope = 0.16 * billows.zw + 0.12 * swell.zw;
  let facing = dot(normalize(vec3f(-slope.x, 1.0, -slope.y)), sceneLight.toSun);
  let hollow = saturate(0.75 + 0.14 * billows.x + 0.12 * swell.x);
  // Light wraps round a cloud, so the side away from the sun is dim, not dark.
  let phase = 0.125 * saturate(0.75 * facing + 0.25) + 0.08 * aureolePhase(dot(direction, sceneLight.toSun));
  let glow = sceneLight.sun * (phase * hollow) + skyGlow() * (0.4 + 0.8 * hollow + 0.7 * dot(slope, -sceneLight.skyBearing));
  let clarity = airTransmittance(view.eye.y, weather.mistAltitude, metres);
  return mix(sky, glow, clarity * smoothstep(0.0, 0.03, -direction.y));
}
