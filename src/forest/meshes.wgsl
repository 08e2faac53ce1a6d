// The nearest trees as meshes: one material of one species at a time.
#include "forest/sorted.wgsl"
#include "impostor/model.wgsl"

var<uniform> meshSpecies: u32;

// The trunk bends, each bough nods by itself, and leaves flutter. Boughs are told apart by their bearing and by the
// height at which they leave the trunk.
fn windOffset(tree: Tree, inModel: vec3f) -> vec3f {
#if WIND
  let species = forest.species[tree.species];
  let out = length(inModel.xz);
  let own = f32(tree.lot & 255u);
  let bough = view.seconds * 1.7 + own + dot(inModel.xz, vec2f(2.9, 2.1)) / (out + 0.3) + 0.9 * inModel.y;
  let nod = vec3f(0.6 * sin(bough * 0.79), sin(bough), 0.6 * sin(bough * 1.13)) * (4.0 * out / species.radius);
  let phase = view.seconds * 4.3 + dot(inModel, vec3f(1.7, 1.1, 2.3)) + own;
  let flutter = vec3f(sin(phase), 1.4 * sin(phase * 1.31), sin(phase * 0.83)) * step(0.01, modelMaterial.translucency);
  return swayOf(tree) * (inModel.y * inModel.y / species.height) +
         (nod + 0.7 * flutter) * (out * species.sway * forest.wind * saturate(inModel.y - 0.5));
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
  var fallen = false;
#if SEASONS
  let autumn = select(0u, forest.species[meshSpecies].autumn, modelMaterial.translucency > 0.0);
  // Twigs that are painted among the leaves are browner, and stay. Too small to see, they are a share of the spray.
  let isLeaf = texel.color.g > 0.9 * texel.color.r;
  let spared = fract(lot + dot(in.uv, vec2f(3.7, 9.1))) < 0.4 * kTwigShare * saturate(texel.footprint + 8.0);
  let gone = autumn != 0u && isLeaf && unitFromHash(hashCell(vec2i(9.0 * in.uv), 0u)) < view.bare;
  fallen = gone && !spared;
#endif
  if !texel.covered || fallen || fadeLot(in.clip.xy) >= fadeAndTint.x {
    discard;
    // A discarded fragment would run on, for the sake of its neighbours' derivatives.
    return vec2u();
  }
  var surface = modelSurface(point, texel, front);
#if SEASONS
  if gone { surface.albedo = crownInSeason(surface.albedo, autumn, fadeAndTint.y); }
  if isLeaf && !gone { surface.albedo = leavesInSeason(surface.albedo, autumn, fadeAndTint.y); }
#endif
  surface.albedo *= tintOf(fadeAndTint.y);
  return packSurface(surface, select(kSolidKind, kFoliageKind, modelMaterial.translucency > 0.0));
}
