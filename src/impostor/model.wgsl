// One material of a GpuModel. MODEL_EXACT reads images without mips, for pictures that are supersampled.
#include "impostor/model.layout.wgsl"
#include "lighting/surface.wgsl"

var<storage> modelVertices: array<PackedModelVertex>;
var<uniform> modelMaterial: ModelMaterial;
// Premultiplied, or with MODEL_STRAIGHT_COLORS padded. The first mip holds the image's alpha, and the others the share
// of it that passes the cut-off.
var modelColors: texture_2d<f32>;
var modelNormals: texture_2d<f32>;
var modelSampler: sampler;

struct ModelVertex {
  position: vec3f,
  normal: vec3f,
  // As in glTF: the way that u grows, and which way round the normal the image's up lies from there.
  tangent: vec4f,
  uv: vec2f,
  // Linear, with the material's colour.
  color: vec4f,
  occlusion: f32,
}

fn modelVertex(index: u32) -> ModelVertex {
  let stored = modelVertices[index];
  let word = stored.normalAndOcclusion;
  let folded = (vec2f(vec2u(word, word >> 12u) & vec2u(4095u)) - 2048.0) / 2047.0;
  var color = modelMaterial.color;
#if MODEL_VERTEX_COLORS
  let tint = unpack4x8unorm(stored.color);
  color *= vec4f(linearFromSrgb(tint.rgb), tint.a);
#endif
  return ModelVertex(vec3f(stored.x, stored.y, stored.z), directionFromOctahedral(folded), unpack4x8snorm(stored.tangent),
                     vec2f(stored.u, stored.v), color, f32(word >> 24u) / 255.0);
}

// A ModelVertex between the vertex and the fragment shader.
struct ModelPoint {
  @builtin(position) clip: vec4f,
  @location(0) tangent: vec4f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(3) color: vec4f,
  @location(4) occlusion: f32,
}

fn pointOfVertex(clip: vec4f, vertex: ModelVertex) -> ModelPoint {
  return ModelPoint(clip, vertex.tangent, vertex.normal, vertex.uv, vertex.color, vertex.occlusion);
}

struct ModelTexel {
  covered: bool,
  color: vec3f,
  // The logarithm of the pixel's width in texture coordinates.
  footprint: f32,
}

// For fragment shaders, in uniform control flow. `alpha` is the vertex colour's. Where the image is minified, its
// coverage is dithered against `threshold`, in [0, 1), so that foliage never thins with distance.
fn modelTexel(uv: vec2f, alpha: f32, threshold: f32) -> ModelTexel {
  var footprint = -32.0;
#if !MODEL_EXACT
  // Between its two widths, which keeps slanted leaves sharp without anisotropic filtering.
  let widths = vec2f(dot(dpdx(uv), dpdx(uv)), dot(dpdy(uv), dpdy(uv)));
  footprint = 0.5 * log2(max(min(widths.x, widths.y), 0.25 * max(widths.x, widths.y)) + 1e-14) - 0.5;
#endif
  var texel = vec4f(1.0);
  var mip = 0.0;
#if MODEL_COLOR_IMAGE
  mip = max(footprint + modelMaterial.imageOctaves.x, 0.0);
  texel = textureSampleLevel(modelColors, modelSampler, uv, mip);
#endif
#if MODEL_CUT_OUT
  let cutoff = modelMaterial.alphaCutoff;
  let edge = select(cutoff / alpha, 0.5, modelMaterial.imageReduced != 0u);
  // Leaves behind each other need different thresholds, or together they would cover no more than one.
  let own = fract(threshold + dot(uv, vec2f(7.31, 5.17)));
  let covered = alpha >= cutoff && texel.a >= mix(edge, 0.002 + 0.996 * own, min(mip, 1.0));
#if !MODEL_STRAIGHT_COLORS
  texel /= max(texel.a, 0.002);
#endif
  return ModelTexel(covered, texel.rgb, footprint);
#else
  return ModelTexel(true, texel.rgb, footprint);
#endif
}

// The result is shorter where bumps scatter.
fn modelBumpedNormal(normal: vec3f, point: ModelPoint, footprint: f32) -> vec3f {
  let mip = max(footprint + modelMaterial.imageOctaves.y, 0.0);
  let bump = textureSampleLevel(modelNormals, modelSampler, point.uv, mip).xyz * 2.0 - 1.0;
  let tangent = point.tangent.xyz;
  let bitangent = cross(normal, tangent) * point.tangent.w;
  let bumped = tangent * bump.x + bitangent * bump.y + normal * bump.z;
#if MODEL_EXACT
  return normalize(bumped);
#else
  return bumped * inverseSqrt(max(dot(bumped, bumped), 1.0));
#endif
}

// The point's normal and tangent are in any one space, which is then that of the result. It needs no derivatives, so
// fragments that are not covered can leave before it.
fn modelSurface(point: ModelPoint, texel: ModelTexel, frontFacing: bool) -> Surface {
  var normal = point.normal * inverseSqrt(dot(point.normal, point.normal) + 1e-20);
#if MODEL_NORMAL_IMAGE
  normal = modelBumpedNormal(normal, point, texel.footprint);
#endif
  return Surface(point.color.rgb * texel.color, select(-normal, normal, frontFacing), modelMaterial.roughness,
                 point.occlusion, modelMaterial.translucency);
}
