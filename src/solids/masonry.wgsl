// The meshes of masonryOf: houses, bridges, and decks that carry on the paving of their roads.
#include "impostor/model.wgsl"
#include "lighting/light.wgsl"
#include "material/ground_material.wgsl"
#include "solids/finishes.wgsl"

var<uniform> masonry: MasonryBatch;

struct MasonryPoint {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  @location(1) uv: vec2f,
  @location(2) @interpolate(flat) color: vec4f,
  @location(3) @interpolate(flat) normalAndOcclusion: vec4f,
  @location(4) @interpolate(flat) tangent: vec4f,
}

// The number of a mesh's instance is that of the vertex which holds its origin.
fn drawnPosition(vertex: ModelVertex, instance: u32) -> vec3f {
  let origin = &modelVertices[instance];
  let position = (vec3f((*origin).x, (*origin).y, (*origin).z) - masonry.eyeWhole) + (vertex.position - masonry.eyeFraction);
  return position - vec3f(0.0, curvatureDrop(position.xz), 0.0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> MasonryPoint {
  let point = modelVertex(index);
  let position = drawnPosition(point, instance);
  return MasonryPoint(masonry.clipFromWorld * vec4f(position, 1.0), position, point.uv, point.color, vec4f(point.normal, point.occlusion), point.tangent);
}

// What is nearer to the sun than the map reaches still shades all of it.
@vertex
fn shadow(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> @builtin(position) vec4f {
  let clip = masonry.clipFromWorld * vec4f(drawnPosition(modelVertex(index), instance), 1.0);
  return vec4f(clip.xy, min(clip.z, 1.0), 1.0);
}

#if GROUND_LAYERS
fn paving(in: MasonryPoint, mean: Surface, layer: u32) -> Surface {
  let sight = groundSight(in.position, mean.normal);
  let traits = groundLayers.quads[layer / 4u].traits[layer % 4u];
  var material = GroundMaterial(mean, 1.0);
  material.surface.normal *= traits.x;
#if GROUND_VARIED
  material.surface.albedo *= groundTint(traits.y, groundNoise(sight.position.xz, sight.normal, sight.footprint));
#endif
  var pick = pickOnRoad(layer, vec4f(0.0, 0.0, in.tangent.z, -in.tangent.x));
  pick.point.uv = in.uv;
  addMaps(&material, sight, pick, sceneLight.toSun, dither(vec2u(in.clip.xy)));
  var surface = material.surface;
  surface.normal = asSeen(surface.normal, sight, layer);
  // The buffer has no room for the relief's own shadows.
  surface.albedo *= 0.3 + 0.7 * material.sunlight;
  surface.occlusion *= mean.occlusion / (0.3 + 0.7 * material.sunlight);
  return surface;
}
#endif

@fragment
fn fragment(in: MasonryPoint) -> @location(0) vec2u {
  let footprint = sqrt(length(dpdx(in.position)) * length(dpdy(in.position))) * view.detail + 1e-4;
  let front = in.normalAndOcclusion.xyz;
  var surface = Surface(in.color.rgb, faceForward(front, in.position, front), 0.9, in.normalAndOcclusion.w, 0.0);
  let finish = u32(255.0 * in.color.a + 0.5);
  if finish >= kPlainFinish {
    surface = finished(surface, finish, in.uv, mat2x3f(in.tangent.xyz, cross(in.tangent.xyz, front) * in.tangent.w), footprint);
  } else {
#if GROUND_LAYERS
    surface = paving(in, surface, finish);
#endif
  }
  return packSurface(surface, kSolidKind);
}
