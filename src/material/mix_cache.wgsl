// Keeps the GroundMix of the ground near the eye, where pixels have the most else to do. Its first layer holds the
// square root of the colour, and the roughness; its second, the numbers of the two chief layers, the second's share
// over the first's, and the flatness. That ratio stays smooth where the two change places, so it can be filtered.
// The first number also has kRoadNear, which spares most pixels the search for a road.
#include "material/coverage.wgsl"
#include "terrain/cache/cache.wgsl"

var<uniform> mixCacheShape: CacheShape;
var mixCache: texture_2d_array<f32>;
// Takes the nearest texel, and repeats.
var mixCacheSampler: sampler;

const kRoadNear = 16u;

@compute @workgroup_size(8, 8)
fn fillMixCache(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= cacheFill.size) { return; }
  let offset = filledOffset(id.xy);
  let mixed = groundMixAt(offset, groundAt(offset, cacheFill.texelMetres), cacheFill.texelMetres);
  var numbers = mixed.shown.ids.xy;
#if EDITS
  // A pixel reads a texel up to one away, and its footprint can be a few wide.
  let road = nearestRoad(shapesOf(groundStacks.edits, editsAt(offset, cacheFill.texelMetres)));
  if road.outside < 4.0 * cacheFill.texelMetres { numbers.x |= kRoadNear; }
#endif
  storeInCache(id.xy, vec4f(sqrt(mixed.color), mixed.roughness),
               vec4f(vec2f(numbers) / 255.0, mixed.shown.weights.y / mixed.shown.weights.x, mixed.flatness));
}

// Under a drawn position. It lacks the cover.
fn cachedGroundMix(position: vec3f, lots: vec3f, roadNear: ptr<function, bool>) -> GroundMix {
  let place = cachePlace(mixCacheShape, position, lots.x);
  let color = textureSampleLevel(mixCache, groundSampler, place.uv, place.layer, 0.0);
  let blend = textureSampleLevel(mixCache, groundSampler, place.uv, place.layer + 1, 0.0).zw;
  let jittered = place.uv + (lots.yz - 0.5) * mixCacheShape.texel;
  let numbers = roundedBits(255.0 * textureSampleLevel(mixCache, mixCacheSampler, jittered, place.layer + 1, 0.0));
  *roadNear = (numbers.x & kRoadNear) != 0u;
  let shown = GroundChoice(numbers.xyy & vec3u(15u), vec3f(1.0, blend.x, 0.0) / (1.0 + blend.x));
  return GroundMix(shown, color.rgb * color.rgb, color.a, blend.y, vec2f());
}
