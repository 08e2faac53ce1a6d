#include "gpu/fullscreen.wgsl"
#include "renderer/picture/display.wgsl"
#include "renderer/picture/history.wgsl"
#include "renderer/picture/host_shade.wgsl"
#include "renderer/picture/resampling.wgsl"
#include "renderer/shading/radiance.wgsl"

// Temporal anti-aliasing and upscaling. With the flag STILL, nothing has moved, so frames are simply averaged.

var radianceIn: texture_2d<f32>;

// What this frame says about one pixel of the output.
struct Neighbourhood {
  // The nearest sample, and how much it counts for: nothing, if it was not shaded.
  sample: vec3f,
  weight: f32,
  low: vec3f,
  high: vec3f,
  // The distance, along the view axis, of the nearest thing in it.
  nearest: f32,
}

fn widen(around: ptr<function, Neighbourhood>, first: vec4f, second: vec4f) {
  (*around).low = min((*around).low, min(first.rgb, second.rgb));
  (*around).high = max((*around).high, max(first.rgb, second.rgb));
  (*around).nearest = min((*around).nearest, min(abs(first.a), abs(second.a)));
}

// `point` is in this frame's pixels; `scale` is output pixels to one of those.
fn neighbourhoodAt(point: vec2f, scale: vec2f) -> Neighbourhood {
  let last = vec2f(view.size) - 1.0;
  let centre = clamp(floor(point), vec2f(0.0), last);
  let at = vec2i(centre);
  let middle = textureLoad(radianceIn, at, 0);
  var result = Neighbourhood(middle.rgb, f32(middle.a >= 0.0), middle.rgb, middle.rgb, abs(middle.a));
#if UPSCALING
  let miss = (centre + 0.5 - point) * scale;
  result.weight *= exp(-4.0 * dot(miss, miss)) * 1.3;
#endif
#if !STILL
  let before = max(at - 1, vec2i(0));
  let after = min(at + 1, vec2i(view.size) - 1);
  widen(&result, textureLoad(radianceIn, vec2i(before.x, at.y), 0), textureLoad(radianceIn, vec2i(after.x, at.y), 0));
  widen(&result, textureLoad(radianceIn, vec2i(at.x, before.y), 0), textureLoad(radianceIn, vec2i(at.x, after.y), 0));
#endif
  result.nearest *= kStoredDistanceUnit;
  return result;
}

struct Past {
  color: vec3f,
  // How much it still counts for, and the most that it might.
  weight: f32,
  most: f32,
}

// What earlier frames saw at a pixel.
fn recalled(at: vec2f, point: vec2f, now: Neighbourhood) -> Past {
#if STILL
  let past = textureLoad(history, vec2u(at), 0);
  return Past(past.rgb, min(past.a, resolving.memory), kCalm);
#else
  let projected = seenBefore(pixelRay(point) * now.nearest);
  let uv = projected.xy;
  // What has come much nearer or gone much farther, as after a jump, looked nothing like this.
  if any(abs(uv - 0.5) > vec2f(0.5)) || abs(projected.z - now.nearest) > 0.3 * now.nearest { return Past(vec3f(), 0.0, kCalm); }
  let past = sampleSharply(history, uv, resolving.size, resolving.perOutputPixel);
  let speed = length(uv * resolving.size - at);

  // Colours that nothing nearby has any more are stale. Near rest there is leeway, or twigs that only some frames
  // catch would flicker.
  let leeway = (now.high - now.low) * (0.35 * saturate(1.0 - speed)) + f32(now.weight == 0.0) * kSparkRadiance;
  // Each resampling blurs a little, so a moving picture keeps fewer frames.
  let most = resolving.memory * mix(1.0, 0.4, saturate(4.0 * speed));
  return Past(clamp(past.sharp.rgb, now.low - leeway, now.high + leeway), min(past.soft.a, most), most);
#endif
}

struct Resolved {
  @location(0) history: vec4f,
  @location(1) display: vec4f,
#if HOST_CASTS
  @location(2) hostShade: vec4f,
#endif
}

@fragment
fn resolvePixel(@builtin(position) at: vec4f) -> Resolved {
#if UPSCALING
  let scale = resolving.size * resolving.perPixel;
  let point = at.xy / scale + resolving.jitter;
  let now = neighbourhoodAt(point, scale);
#else
  let point = at.xy + resolving.jitter;
  let now = neighbourhoodAt(at.xy, vec2f(1.0));
#endif
  var out: Resolved;
  var past = recalled(at.xy, point, now);
#if HOST_CASTS
  let shade = hostShadeAt(pixelRay(point) * now.nearest);
  let shadeBefore = textureSampleLevel(hostShadeBefore, lightSampler, seenBefore(pixelRay(point) * now.nearest).xy, 0.0).r;
  past.weight = min(past.weight, memoryOfShade(shade, shadeBefore));
  out.hostShade = vec4f(mix(shadeBefore, shade, min(now.weight / (past.weight + now.weight), 1.0)));
#endif
  var sum = vec4f(past.color, 1.0) * past.weight + vec4f(now.sample, 1.0) * now.weight;
#if UPSCALING
  // Where there is no history, a wider, smooth estimate fills in.
  if past.weight < 0.3 {
    sum += vec4f(textureSampleLevel(radianceIn, lightSampler, point * resolving.perPixel, 0.0).rgb, 1.0) * (0.3 - past.weight);
  }
#endif
  let color = sum.rgb / sum.a;
  let calm = past.weight > 0.0 && past.weight == past.most && now.nearest > resolving.calmFrom;
  out.history = vec4f(color, select(sum.a, kCalm, calm));
  out.display = displayColor(unsqueezed(color), at.xy);
  return out;
}
