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

struct MeshPoint {
  @builtin(position) clip: vec4f,
  @location(0) tangent: vec4f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(3) color: vec4f,
  @location(4) occlusion: f32,
  // The second is the dither at the picture's corner.
  @location(5) @interpolate(flat) fadeAndPhase: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> MeshPoint {
  let firstBin = (meshSpecies * kMeshRings + (index >> kRingShift)) * kBinsPerRing;
  let entry = sortedTrees[bins.starts[firstBin] + instance].x;
  let tree = treeOfEntry(entry);
  let turn = turnOf(tree);
  let point = modelVertex(index & ((1u << kRingShift) - 1u));
  let position = tree.origin + (turned(point.position, turn) + windOffset(tree, point.position)) * tree.scale;
  return MeshPoint(view.clipFromWorld * vec4f(position, 1.0), vec4f(turned(point.tangent.xyz, turn), point.tangent.w),
                   turned(point.normal, turn), point.uv, point.color * vec4f(tree.tint, 1.0), point.occlusion,
                   vec2f(fadeOfEntry(entry), dither(vec2u(0u)) - dot(vec2f(0.5), kDitherSteps)));
}

@fragment
fn fragment(in: MeshPoint, @builtin(front_facing) front: bool) -> @location(0) vec2u {
  let texel = modelTexel(in.uv, in.color.a, dot(in.clip.yx, kDitherSteps) + in.fadeAndPhase.y);
  if !texel.covered || fract(dot(in.clip.xy, kDitherSteps) + in.fadeAndPhase.y) >= in.fadeAndPhase.x {
    discard;
    // A discarded fragment would run on, for the sake of its neighbours' derivatives.
    return vec2u();
  }
  return packSurface(modelSurface(ModelPoint(in.clip, in.tangent, in.normal, in.uv, in.color, in.occlusion), texel, front));
}
