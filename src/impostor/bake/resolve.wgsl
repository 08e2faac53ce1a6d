// Averages the samples of a batch into the tiles of the atlas.
#include "impostor/bake/views.wgsl"
#include "impostor/weight.wgsl"

var<uniform> bakeResolve: BakeResolve;
var bakeDepths: texture_depth_2d;
var bakeAlbedos: texture_2d<f32>;
var bakeFinishes: texture_2d<f32>;
var bakedColor: texture_storage_2d<rgba8unorm, write>;
var bakedNormal: texture_storage_2d<rgba8unorm, write>;
var bakedShape: texture_storage_2d<rgba8unorm, write>;
// See fitSpreads.
var bakedSampleNormals: texture_storage_2d<rgba8unorm, write>;

// Sums over a texel's samples. What follows `brightness` is weighted by it.
struct SampleSums {
  color: vec4f,
  depth: f32,
  farthest: f32,
  brightness: f32,
  normalAndOcclusion: vec4f,
  finish: vec2f,
  // The normal and brightness of one sample alone.
  single: vec4f,
}

fn addSample(sums: ptr<function, SampleSums>, at: vec2i) {
  let depth = textureLoad(bakeDepths, at, 0);
  if (depth == 0.0) { return; }
  let albedo = textureLoad(bakeAlbedos, at, 0);
  let rest = textureLoad(bakeFinishes, at, 0);
  let color = vec4f(albedo.rgb * albedo.rgb, 1.0);
  let weight = brightnessWeight(color);
  let normal = directionFromOctahedral((rest.xy * 255.0 - 128.0) / 127.0);
  (*sums).color += color;
  (*sums).depth += depth;
  (*sums).farthest = min((*sums).farthest, depth);
  (*sums).brightness += weight;
  (*sums).normalAndOcclusion += vec4f(normal, albedo.a) * weight;
  (*sums).finish += rest.zw * weight;
  (*sums).single = vec4f(normal, weight);
}

fn sumOfSamples(texel: vec2u, slot: u32) -> SampleSums {
  let side = bakeResolve.samples;
  let view = vec2i(vec2u(slot % bakeBatch.viewsAcross, slot / bakeBatch.viewsAcross)) * bakeResolve.viewPixels;
  let centred = vec2i(texel) - bakeResolve.tilePixels / 2;
  let corner = centred * side + vec2i(centred.y, -centred.x) + bakeResolve.viewPixels / 2;
  var sums = SampleSums();
  sums.farthest = 1.0;
  // The texel is a turned square that holds the sample at its corner and an upright block of the others.
  var offset = vec2i(0);
  for (var i = 0; i <= side * side; i++) {
    let at = corner + offset;
    if (all(at >= vec2i(0)) && all(at < vec2i(bakeResolve.viewPixels))) { addSample(&sums, view + at); }
    offset = select(offset + vec2i(1, 0), vec2i(1, offset.y + 1), offset.x == side);
  }
  return sums;
}

@compute @workgroup_size(8, 8)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
  let sums = sumOfSamples(id.xy, id.z);
  if (sums.color.a == 0.0) { return; }

  let tile = bakeBatch.firstView + id.z;
  let cell = vec2u(tile % bakeResolve.atlasColumns, tile / bakeResolve.atlasColumns);
  let texel = cell * u32(bakeResolve.tilePixels) + id.xy;
  let coverage = sums.color.a / f32(bakeResolve.samples * bakeResolve.samples + 1);
  let normal = sums.normalAndOcclusion / sums.brightness;
  // An outline moves with the depth of the very rim, behind which a solid model turns away.
  let depth = select(sums.farthest, sums.depth / sums.color.a, coverage == 1.0);
  textureStore(bakedColor, texel, vec4f(srgbFromLinear(sums.color.rgb / sums.color.a), coverage));
  textureStore(bakedNormal, texel, vec4f(normal.xyz * 0.5 + 0.5, normal.a));
  textureStore(bakedShape, texel, vec4f((depth - 0.5) * bakeResolve.widening + 0.5, sums.finish / sums.brightness, 1.0));
  if (all(texel % 2u == vec2u(0u))) {
    textureStore(bakedSampleNormals, texel / 2u, vec4f(sums.single.xyz * 0.5 + 0.5, sqrt(sums.single.w)));
  }
}
