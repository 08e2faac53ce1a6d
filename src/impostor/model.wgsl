// One material of a GpuModel. MODEL_EXACT reads images without mips, for pictures that are supersampled.
#include "impostor/model.layout.wgsl"
#include "lighting/surface.wgsl"

var<storage> modelVertices: array<PackedModelVertex>;
var<uniform> modelMaterial: ModelMaterial;
// Premultiplied. The first mip holds the image's alpha, and the others the share of it that passes the cut-off.
var modelColors: texture_2d<f32>;
var modelNormals: texture_2d<f32>;
var modelSampler: sampler;

struct ModelVertex {
  position: vec3f,
  normal: vec3f,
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
  return ModelVertex(vec3f(stored.x, stored.y, stored.z), directionFromOctahedral(folded), vec2f(stored.u, stored.v),
                     color, f32(word >> 24u) / 255.0);
}

// A ModelVertex between the vertex and the fragment shader.
struct ModelPoint {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(3) color: vec4f,
  @location(4) occlusion: f32,
}

fn vertexOfPoint(point: ModelPoint) -> ModelVertex {
  return ModelVertex(point.position, point.normal, point.uv, point.color, point.occlusion);
}

struct ModelTexel {
  covered: bool,
  color: vec3f,
}

// For fragment shaders, in uniform control flow. `alpha` is the vertex colour's. Where the image is minified, its
// coverage is dithered against `threshold`, in [0, 1), so that foliage never thins with distance.
fn modelTexel(uv: vec2f, alpha: f32, threshold: f32) -> ModelTexel {
  var texel = vec4f(1.0);
  var mip = 0.0;
#if MODEL_COLOR_IMAGE
#if !MODEL_EXACT
  let across = dpdx(uv) * modelMaterial.imageSize;
  let down = dpdy(uv) * modelMaterial.imageSize;
  // Between the footprint's two widths, which keeps slanted leaves sharp without anisotropic filtering.
  let widths = vec2f(dot(across, across), dot(down, down));
  mip = max(0.5 * log2(max(min(widths.x, widths.y), 0.25 * max(widths.x, widths.y)) + 1e-6) - 0.5, 0.0);
#endif
  texel = textureSampleLevel(modelColors, modelSampler, uv, mip);
#endif
#if MODEL_CUT_OUT
  let cutoff = modelMaterial.alphaCutoff;
  let edge = select(cutoff / alpha, 0.5, modelMaterial.imageReduced != 0u);
  // Leaves behind each other need different thresholds, or together they would cover no more than one.
  let own = fract(threshold + dot(uv, vec2f(7.31, 5.17)));
  let covered = alpha >= cutoff && texel.a >= mix(edge, 0.002 + 0.996 * own, min(mip, 1.0));
  return ModelTexel(covered, texel.rgb / max(texel.a, 0.002));
#else
  return ModelTexel(true, texel.rgb);
#endif
}

// Tangents come from the derivatives of position and uv (Schueler, 2013). The result is shorter where bumps scatter.
fn modelBumpedNormal(normal: vec3f, position: vec3f, uv: vec2f) -> vec3f {
#if MODEL_EXACT
  let bump = textureSampleLevel(modelNormals, modelSampler, uv, 0.0).xyz * 2.0 - 1.0;
#else
  let bump = textureSample(modelNormals, modelSampler, uv).xyz * 2.0 - 1.0;
#endif
  let du = vec2f(dpdx(uv.x), dpdy(uv.x));
  let dv = vec2f(dpdx(uv.y), dpdy(uv.y));
  let steps = mat2x3f(dpdx(position), dpdy(position));
  let alongU = steps * vec2f(dv.y, -dv.x) * sign(du.x * dv.y - du.y * dv.x);
  let alongV = steps * vec2f(-du.y, du.x) * sign(du.x * dv.y - du.y * dv.x);
  let flat = alongU - normal * dot(normal, alongU);
  let tangent = flat * inverseSqrt(dot(flat, flat) + 1e-36);
  // In glTF, green points up the image, against v.
  let bitangent = cross(normal, tangent) * -sign(dot(cross(normal, tangent), alongV));
  let bumped = tangent * bump.x + bitangent * bump.y + normal * bump.z;
#if MODEL_EXACT
  return normalize(bumped);
#else
  return bumped * inverseSqrt(max(dot(bumped, bumped), 1.0));
#endif
}

// `point` is interpolated, with its position and normal in any one space, which is then that of the result.
fn modelSurface(point: ModelVertex, texel: ModelTexel, frontFacing: bool) -> Surface {
  var normal = point.normal * inverseSqrt(dot(point.normal, point.normal) + 1e-20);
#if MODEL_NORMAL_IMAGE
  normal = modelBumpedNormal(normal, point.position, point.uv);
#endif
  return Surface(point.color.rgb * texel.color, select(-normal, normal, frontFacing), modelMaterial.roughness,
                 point.occlusion, modelMaterial.translucency);
}
