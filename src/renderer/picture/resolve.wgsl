#include "gpu/view.wgsl"
#include "renderer/picture/radiance.wgsl"

// Temporal anti-aliasing and upscaling. The history has the output's size, and its alpha is the weight of the samples
// in it. With the flag STILL, nothing has moved, so frames are simply averaged.

var<uniform> resolving: ResolveUniform;
var history: texture_2d<f32>;

// Averaging radiance that is squeezed like this keeps one spark from outshining its pixel (Karis, 2014).
const kSparkRadiance = 8.0;

fn squeezed(radiance: vec3f) -> vec3f {
  return radiance / (1.0 + luminance(radiance) / kSparkRadiance);
}

fn unsqueezed(color: vec3f) -> vec3f {
  return color / max(1.0 - luminance(color) / kSparkRadiance, 0.02);
}

// Catmull-Rom filtering in five bilinear reads, which leave out the corners.
fn sampleSharply(picture: texture_2d<f32>, uv: vec2f) -> vec4f {
  let size = vec2f(textureDimensions(picture));
  let centre = floor(uv * size - 0.5) + 0.5;
  let f = uv * size - centre;
  let before = -0.5 * f * (1.0 - f) * (1.0 - f);
  let after = -0.5 * f * f * (1.0 - f);
  let within = 1.0 - before - after;
  let middle = (centre + f * (0.5 + f * (2.0 - 1.5 * f)) / within) / size;
  let low = (centre - 1.0) / size;
  let high = (centre + 2.0) / size;
  let arms = vec4f(before.x, after.x, before.y, after.y) * within.yyxx;
  let sum = textureSampleLevel(picture, lightSampler, middle, 0.0) * (within.x * within.y) +
            textureSampleLevel(picture, lightSampler, vec2f(low.x, middle.y), 0.0) * arms.x +
            textureSampleLevel(picture, lightSampler, vec2f(high.x, middle.y), 0.0) * arms.y +
            textureSampleLevel(picture, lightSampler, vec2f(middle.x, low.y), 0.0) * arms.z +
            textureSampleLevel(picture, lightSampler, vec2f(middle.x, high.y), 0.0) * arms.w;
  return max(sum / (within.x * within.y + dot(arms, vec4f(1.0))), vec4f(0.0));
}

// What this frame says about one pixel of the output.
struct Neighbourhood {
  // The nearest sample, and how much it counts for.
  sample: vec3f,
  weight: f32,
  // A wider, smooth estimate, for where there is no history.
  blurred: vec3f,
  low: vec3f,
  high: vec3f,
  // The distance, along the view axis, of the nearest thing in it.
  nearest: f32,
}

// `point` is in this frame's pixels; `scale` is output pixels to one of those.
fn neighbourhoodAt(point: vec2f, scale: vec2f) -> Neighbourhood {
  let last = vec2i(view.size) - 1;
  let centre = min(vec2i(point), last);
  let middle = textureLoad(radianceIn, centre, 0);
  var result = Neighbourhood(squeezed(middle.rgb), 1.0, vec3f(), middle.rgb, middle.rgb, middle.a);
#if UPSCALING
  let miss = (vec2f(centre) + 0.5 - point) * scale;
  result.weight = exp(-4.0 * dot(miss, miss)) * 1.3;
  result.blurred = squeezed(textureSampleLevel(radianceIn, lightSampler, point / vec2f(view.size), 0.0).rgb);
#else
  result.blurred = result.sample;
#endif
#if !STILL
  for (var i = 0; i < 9; i++) {
    let other = textureLoad(radianceIn, clamp(centre + vec2i(i % 3, i / 3) - 1, vec2i(0), last), 0);
    result.low = min(result.low, other.rgb);
    result.high = max(result.high, other.rgb);
    result.nearest = min(result.nearest, other.a);
  }
#endif
  result.nearest *= kStoredDistanceUnit;
  return result;
}

// What earlier frames saw of the same point of the world, and how much that still counts for.
fn recalled(pixel: vec2u, point: vec2f, now: Neighbourhood) -> vec4f {
#if STILL
  let past = textureLoad(history, pixel, 0);
  return vec4f(past.rgb, min(past.a, resolving.memory));
#else
  let projected = (resolving.previousFromWorld * vec4f(pixelRay(point) * now.nearest, 1.0)).xyz;
  let uv = projected.xy / projected.z;
  // What has come much nearer or gone much farther, as after a jump, looked nothing like this.
  if any(abs(uv - 0.5) > vec2f(0.5)) || abs(projected.z - now.nearest) > 0.3 * now.nearest { return vec4f(0.0); }
  let past = sampleSharply(history, uv);
  let speed = length(uv * vec2f(textureDimensions(history)) - vec2f(pixel) - 0.5);

  // Colours that nothing nearby has any more are stale. Near rest there is leeway, or twigs that only some frames
  // catch would flicker.
  let low = squeezed(now.low);
  let high = squeezed(now.high);
  let leeway = (high - low) * (0.35 * saturate(1.0 - speed));
  let kept = clamp(past.rgb, low - leeway, high + leeway);
  // Each resampling blurs a little, so a moving picture keeps fewer frames.
  return vec4f(kept, min(past.a, resolving.memory * mix(1.0, 0.4, saturate(4.0 * speed))));
#endif
}

@compute @workgroup_size(8, 8)
fn resolvePixel(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy;
  let size = textureDimensions(history);
  if any(pixel >= size) { return; }
  let scale = vec2f(size) / vec2f(view.size);
  let point = (vec2f(pixel) + 0.5) / scale + resolving.jitter;
  let now = neighbourhoodAt(max(point, vec2f(0.0)), scale);
  let past = recalled(pixel, point, now);

  let filler = max(0.3 - past.a, 0.0);
  let weight = past.a + now.weight + filler;
  let color = (past.rgb * past.a + now.sample * now.weight + now.blurred * filler) / weight;
  textureStore(radianceOut, pixel, vec4f(color, weight));
#if TO_DISPLAY
  textureStore(display, pixel, vec4f(displayColor(unsqueezed(color), pixel), 1.0));
#endif
}
