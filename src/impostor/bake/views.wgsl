// Draws a model once for each view of a batch, without light.
#include "impostor/bake/views.layout.wgsl"
#include "impostor/model.wgsl"

var<storage> bakeViews: array<BakeView>;
var<uniform> bakeBatch: BakeBatch;

// Across the batch's picture from its top left corner, and from the back of the sphere to its front, all from 0 to 1.
fn placeInBatch(position: vec3f, slot: u32) -> vec3f {
  let axes = bakeViews[bakeBatch.firstView + slot];
  let inSphere = (position - bakeBatch.centre) / bakeBatch.radius;
  let inTile = inSphere * mat3x3f(axes.right, -axes.up, cross(axes.right, axes.up)) * 0.5 + 0.5;
  let cell = vec2f(vec2u(slot % bakeBatch.viewsAcross, slot / bakeBatch.viewsAcross));
  return vec3f((cell + inTile.xy + bakeBatch.shift) / f32(bakeBatch.viewsAcross), inTile.z);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) slot: u32) -> ModelPoint {
  let point = modelVertex(index);
  let place = placeInBatch(point.position, slot);
  return pointOfVertex(vec4f(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, place.z, 1.0), point);
}

@fragment
fn cutOut(point: ModelPoint) {
  if (!modelTexel(point.uv, point.color.a, 0.5).covered) { discard; }
}

struct BakeSample {
  @location(0) rootAlbedoAndOcclusion: vec4f,
  @location(1) normalAndFinish: vec4f,
}

@fragment
fn fragment(point: ModelPoint, @builtin(front_facing) frontFacing: bool) -> BakeSample {
  let texel = modelTexel(point.uv, point.color.a, 0.5);
#if MODEL_CUT_OUT
  if (!texel.covered) { discard; }
#endif
  let surface = modelSurface(point, texel, frontFacing);
  let folded = octahedralFromDirection(surface.normal + vec3f(0.0, 1e-6, 0.0));
  return BakeSample(vec4f(sqrt(surface.albedo), surface.occlusion),
                    vec4f((folded * 127.0 + 128.0) / 255.0, surface.roughness, surface.translucency));
}
