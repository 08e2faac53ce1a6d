// One material of one model. The origins of its props are drawn positions.
#include "impostor/model.wgsl"
#include "solids/prop.wgsl"

var<uniform> propClip: mat4x4f;
var<storage> modelMotions: array<vec4f>;
var modelFinishes: texture_2d<f32>;
// In sRGB.
var modelEmissions: texture_2d<f32>;

fn motionAt(step: u32) -> mat3x4f {
  let row = modelMaterial.motion.x + 3u * step;
  return mat3x4f(modelMotions[row], modelMotions[row + 1u], modelMotions[row + 2u]);
}

fn placedPoint(index: u32, prop: PropInstance) -> ModelPoint {
  var point = modelVertex(index);
#if MODEL_MOVES
  if prop.phase >= 0.0 {
    let steps = prop.phase * f32(modelMaterial.motion.y);
    let before = min(u32(steps), modelMaterial.motion.y - 1u);
    let share = steps - f32(before);
    let motion = motionAt(before) * (1.0 - share) + motionAt(before + 1u) * share;
    point.position = vec4f(point.position, 1.0) * motion;
    point.normal = vec4f(point.normal, 0.0) * motion;
    point.tangent = vec4f(vec4f(point.tangent.xyz, 0.0) * motion, point.tangent.w);
  }
#endif
  let axes = axesOfProp(prop);
  // The side that mirroring turns to the front is then lit as the front.
  point.normal = normalize(cofactorsOfProp(prop) * point.normal) * sign(prop.scale);
  point.tangent = vec4f(normalize(axes * point.tangent.xyz + 1e-20) * sign(prop.scale), point.tangent.w);
  return pointOfVertex(propClip * vec4f(originOfProp(prop) + axes * point.position, 1.0), point);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> ModelPoint {
  return placedPoint(index, props[instance]);
}

@fragment
fn fragment(in: ModelPoint, @builtin(front_facing) front: bool) -> @location(0) vec2u {
  let texel = modelTexel(in.uv, in.color.a, dither(vec2u(in.clip.xy)));
  var surface = modelSurface(in, texel, front);
  var metal = modelMaterial.metal;
  var emission = modelMaterial.emission;
#if MODEL_FINISH_IMAGE
  let finish = textureSample(modelFinishes, modelSampler, in.uv);
  surface.roughness = finish.g;
  metal = finish.b;
#endif
#if MODEL_EMISSION_IMAGE
  emission *= linearFromSrgb(textureSample(modelEmissions, modelSampler, in.uv).rgb);
#endif
#if MODEL_CUT_OUT
  if !texel.covered { discard; }
#endif
  if any(emission > vec3f(kFaintestGlow)) { return packGlow(surface, emission); }
  if metal < kFaintestMetal { return packSurface(surface, select(kSolidKind, kFoliageKind, surface.translucency > 0.0)); }
  surface.translucency = metal;
  return packSurface(surface, kMetalKind);
}

// What is nearer to the sun than the map reaches still shades all of it.
@vertex
fn shadow(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> ModelPoint {
  var point = placedPoint(index, props[instance]);
  point.clip.z = min(point.clip.z, 1.0);
  return point;
}

@fragment
fn cutShadow(in: ModelPoint) {
  if !modelTexel(in.uv, in.color.a, fract(dot(in.clip.xy, kDitherSteps))).covered { discard; }
}
