// The nearest trees as meshes: one material of one species at a time.
#include "forest/sorted.wgsl"
#include "impostor/model.wgsl"

var<uniform> meshSpecies: u32;

// The trunk bends, and leaves flutter more the farther out they are.
fn windOffset(tree: Tree, inModel: vec3f) -> vec3f {
#if WIND
  let species = forest.species[tree.species];
  let phase = view.seconds * 3.1 + dot(inModel, vec3f(1.7, 1.1, 2.3)) + f32(tree.lot & 255u);
  let flutter = vec3f(sin(phase), 1.4 * sin(phase * 1.31), sin(phase * 0.83)) *
                (length(inModel.xz) * species.sway * forest.wind * step(0.01, modelMaterial.translucency));
  return swayOf(tree) * (inModel.y * inModel.y / species.height) + flutter;
#else
  return vec3f(0.0);
#endif
}

// Each number here slows both stages, so it holds only those that the material needs.
struct MeshPoint {
  @builtin(position) clip: vec4f,
  @location(0) normalAndOcclusion: vec4f,
  @location(1) uv: vec2f,
  @location(2) @interpolate(flat) fadeAndTint: u32,
#if MODEL_VERTEX_COLORS
  @location(3) color: vec4f,
#endif
#if MODEL_NORMAL_IMAGE
  @location(4) tangent: vec4f,
#endif
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> MeshPoint {
  let firstBin = (meshSpecies * kMeshRings + (index >> kRingShift)) * kBinsPerRing;
  let entry = sortedTrees[bins.starts[firstBin] + instance];
  let tree = treeOfEntry(entry);
  let turn = turnOf(tree);
  let point = modelVertex(index & ((1u << kRingShift) - 1u));
  var out: MeshPoint;
  out.clip = view.clipFromWorld * vec4f(tree.origin + (leaned(turned(point.position, turn), tree.lean) + windOffset(tree, point.position)) * tree.scale, 1.0);
  out.normalAndOcclusion = vec4f(leaned(turned(point.normal, turn), tree.lean), point.occlusion);
  out.uv = point.uv;
  out.fadeAndTint = pack2x16float(vec2f(fadeOfEntry(entry), tree.tint));
#if MODEL_VERTEX_COLORS
  out.color = point.color;
#endif
#if MODEL_NORMAL_IMAGE
  out.tangent = vec4f(leaned(turned(point.tangent.xyz, turn), tree.lean), point.tangent.w);
#endif
  return out;
}

@fragment
fn fragment(in: MeshPoint, @builtin(front_facing) front: bool) -> @location(0) vec2u {
  var point = ModelPoint(in.clip, vec4f(), in.normalAndOcclusion.xyz, in.uv, modelMaterial.color, in.normalAndOcclusion.w);
#if MODEL_VERTEX_COLORS
  point.color = in.color;
#endif
#if MODEL_NORMAL_IMAGE
  point.tangent = in.tangent;
#endif
  let fadeAndTint = unpack2x16float(in.fadeAndTint);
  let lot = dot(in.clip.yx, kDitherSteps) + forest.phases.y;
  let texel = modelTexel(in.uv, point.color.a, lot);
  if !texel.covered || fadeLot(in.clip.xy) >= fadeAndTint.x {
    discard;
    // A discarded fragment would run on, for the sake of its neighbours' derivatives.
    return vec2u();
  }
  var surface = modelSurface(point, texel, front);
  surface.albedo *= tintOf(fadeAndTint.y);
  return packSurface(surface, select(kSolidKind, kFoliageKind, modelMaterial.translucency > 0.0));
}
