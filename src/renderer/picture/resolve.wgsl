#include "gpu/fullscreen.wgsl"
#include "renderer/picture/display.wgsl"
#include "renderer/picture/host_shade.wgsl"
#include "renderer/picture/picture.layout.wgsl"
#include "renderer/picture/resampling.wgsl"
#include "renderer/shading/radiance.wgsl"

// Temporal anti-aliasing and upscaling. The history has the output's size, and its alpha is the weight of the samples
// in it. With the flag STILL, nothing has moved, so frames are simply averaged.

var<uniform> resolving: ResolveUniform;
var radianceIn: texture_2d<f32>;
var history: texture_2d<f32>;

// What this frame says about one pixel of the output.
struct Neighbourhood {
  // The nearest sample, and how much it counts for.
  sample: vec3f,
  weight: f32,
  low: vec3f,
  high: vec3f,
  // The distance, along the view axis, of the nearest thing in it.
  nearest: f32,
}

fn widen(around: ptr<function, Neighbourhood>, first: vec4f, second: vec4f) {
  let low = min(first, second);
  (*around).low = min((*around).low, low.rgb);
  (*around).high = max((*around).high, max(first.rgb, second.rgb));
  (*around).nearest = min((*around).nearest, low.a);
}

// `point` is in this frame's pixels; `scale` is output pixels to one of those.
fn neighbourhoodAt(point: vec2f, scale: vec2f) -> Neighbourhood {
  let last = vec2f(view.size) - 1.0;
  let centre = clamp(floor(point), vec2f(0.0), last);
  let at = vec2i(centre);
  let middle = textureLoad(radianceIn, at, 0);
  var result = Neighbourhood(middle.rgb, 1.0, middle.rgb, middle.rgb, middle.a);
#if UPSCALING
  let miss = (centre + 0.5 - point) * scale;
  result.weight = exp(-4.0 * dot(miss, miss)) * 1.3;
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

// Where the last frame saw the same point of the world, in texture coordinates, and how far away.
fn seenBefore(point: vec2f, now: Neighbourhood) -> vec3f {
  let projected = (resolving.previousFromWorld * vec4f(pixelRay(point) * now.nearest, 1.0)).xyz;
  return vec3f(projected.xy / projected.z, projected.z);
}

// What earlier frames saw there, and how much that still counts for.
fn recalled(at: vec2f, point: vec2f, now: Neighbourhood) -> vec4f {
#if STILL
  let past = textureLoad(history, vec2u(at), 0);
  return vec4f(past.rgb, min(past.a, resolving.memory));
#else
  let projected = seenBefore(point, now);
  let uv = projected.xy;
  // What has come much nearer or gone much farther, as after a jump, looked nothing like this.
  if any(abs(uv - 0.5) > vec2f(0.5)) || abs(projected.z - now.nearest) > 0.3 * now.nearest { return vec4f(0.0); }
  let past = sampleSharply(history, uv, resolving.size, resolving.perOutputPixel);
  let speed = length(uv * resolving.size - at);

  // Colours that nothing nearby has any more are stale. Near rest there is leeway, or twigs that only some frames
  // catch would flicker.
  let leeway = (now.high - now.low) * (0.35 * saturate(1.0 - speed));
  let kept = clamp(past.rgb, now.low - leeway, now.high + leeway);
  // Each resampling blurs a little, so a moving picture keeps fewer frames.
  return vec4f(kept, min(past.a, resolving.memory * mix(1.0, 0.4, saturate(4.0 * speed))));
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
  let shadeBefore = textureSampleLevel(hostShadeBefore, lightSampler, seenBefore(point, now).xy, 0.0).r;
  past.a = min(past.a, memoryOfShade(shade, shadeBefore));
  out.hostShade = vec4f(mix(shadeBefore, shade, min(now.weight / (past.a + now.weight), 1.0)));
#endif
  var sum = vec4f(past.rgb, 1.0) * past.a + vec4f(now.sample, 1.0) * now.weight;
#if UPSCALING
  // Where there is no history, a wider, smooth estimate fills in.
  if past.a < 0.3 {
    sum += vec4f(textureSampleLevel(radianceIn, lightSampler, point * resolving.perPixel, 0.0).rgb, 1.0) * (0.3 - past.a);
  }
#endif
  let color = sum.rgb / sum.a;
  out.history = vec4f(color, sum.a);
  out.display = displayColor(unsqueezed(color), at.xy);
  return out;
}
