// The haze's colour changes slowly across a picture, so it is worked out into a small table.
#include "renderer/shading/buffers.wgsl"
#include "renderer/shading/light.wgsl"

var hazeTable: texture_2d_array<f32>;

// How far from the eye, in metres, the air of a wood shows its shafts of light.
const kShaftReach = 48.0;
const kDustColor = vec3f(1.0, 0.9, 0.55);

struct Haze {
  // Alpha is the share of the air that is in sunlight.
  @location(0) air: vec4f,
  // What the dust under trees sends to the eye, and in alpha what it hides, over kShaftReach metres.
  @location(1) dust: vec4f,
}

#if FOREST
// Along a unit direction, for so many metres.
fn dustInWoods(direction: vec3f, metres: f32, jitter: f32) -> vec4f {
  let woods = woodsAt(direction * (0.4 * metres), 0.5);
  let around = surroundingsAt(direction * (0.4 * metres), 0.4 * metres, 0.0);
  // It hangs under tall, close trees, and is seen from among them.
  let density = 0.2 * smoothstep(0.3, 1.2, woods.area * woods.tall) *
                saturate(2.0 - 2.0 * (view.eye.y - around.horizon.altitude) / max(woods.height, 1.0));
  if density <= 0.0 || cascades.reaches.x <= 0.0 { return vec4f(); }
  let samples = ceil(20.0 * inverseSqrt(view.pixelError));
  var lit = 0.0;
  for (var i = jitter; i < samples; i += 1.0) {
    let range = metres * i / samples;
    let point = direction * range;
    lit += sunPastCasters(point, range, false, 0.0, vec3f(0.0, 0.5, 0.5)) * saturate(2.5 - 2.5 * point.y / woods.height);
  }
  let phase = 0.05 + 0.35 * aureolePhase(dot(direction, sceneLight.toSun));
  // Thin shafts count for more than their share, so that they show and a glade is not lost in glare.
  let sun = sceneLight.sun * kDustColor * (phase * sunOverLand(around, 10.0) * lit / (0.55 * samples + 3.5 * lit));
  return density * vec4f(sun + 0.35 * sceneLight.shadedHaze * sceneLight.blocked, 1.0);
}
#endif

@fragment
fn fillHaze(@builtin(position) at: vec4f) -> Haze {
  let point = at.xy * shading.hazePixels;
  let direction = normalize(pixelRay(point));
  var out = Haze(vec4f(hazeRadiance(direction, 1.0), 1.0), vec4f());
#if SHADOWS
  // The farthest land has the most haze before it.
  let depths = depthsAround(point, vec2f(0.6 * shading.hazePixels));
  let land = select(vec4f(1.0), depths, depths > vec4f(0.0));
  let depth = min(min(land.x, land.y), min(land.z, land.w));
  let jitter = select(dither(vec2u(at.xy)), 0.5, view.noiseSeed == 0u);
  if depth < 1.0 { out.air.a = sunlitShareOfAir(positionAt(point, depth), jitter); }
#if SHAFTS
#if FOREST
#if READS_SHADOW_MAPS
  out.dust = dustInWoods(direction, select(kShaftReach, min(length(positionAt(point, depth)), kShaftReach), depth < 1.0), jitter);
#endif
#endif
#endif
#endif
  return out;
}

fn hazeAt(point: vec2f, layer: i32) -> vec4f {
  return textureSampleLevel(hazeTable, lightSampler, point * shading.hazePerPixel, layer, 0.0);
}
