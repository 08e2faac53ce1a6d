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

@compute @workgroup_size(8, 8)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
  let side = bakeResolve.samples;
  let cell = vec2u(id.z % bakeBatch.viewsAcross, id.z / bakeBatch.viewsAcross);
  let first = (cell * bakeResolve.tilePixels + id.xy) * side;
  var color = vec4f(0.0);
  var depthSum = 0.0;
  var normal = vec4f(0.0);
  var finish = vec2f(0.0);
  var brightness = 0.0;
  var last = vec4f(0.0);
  for (var y = 0u; y < side; y++) {
    for (var x = 0u; x < side; x++) {
      let at = first + vec2u(x, y);
      let depth = textureLoad(bakeDepths, at, 0);
      if (depth > 0.0) {
        let albedo = textureLoad(bakeAlbedos, at, 0);
        let rest = textureLoad(bakeFinishes, at, 0);
        let weight = brightnessWeight(vec4f(albedo.rgb * albedo.rgb, 1.0));
        color += vec4f(albedo.rgb * albedo.rgb, 1.0);
        depthSum += depth;
        last = vec4f(directionFromOctahedral((rest.xy * 255.0 - 128.0) / 127.0), weight);
        normal += vec4f(last.xyz, albedo.a) * weight;
        finish += rest.zw * weight;
        brightness += weight;
      }
    }
  }
  if (color.a == 0.0) { return; }

  let tile = bakeBatch.firstView + id.z;
  let texel = vec2u(tile % bakeResolve.atlasColumns, tile / bakeResolve.atlasColumns) * bakeResolve.tilePixels + id.xy;
  normal /= brightness;
  textureStore(bakedColor, texel, vec4f(srgbFromLinear(color.rgb / color.a), color.a / f32(side * side)));
  textureStore(bakedNormal, texel, vec4f(normal.xyz * 0.5 + 0.5, normal.a));
  textureStore(bakedShape, texel, vec4f(depthSum / color.a, finish / brightness, 1.0));
  if (all(texel % 2u == vec2u(0u))) {
    textureStore(bakedSampleNormals, texel / 2u, vec4f(last.xyz * 0.5 + 0.5, sqrt(last.w)));
  }
}
