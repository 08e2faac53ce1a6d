// The meshes of masonryOf: coursed stone, and decks that carry on the paving of their roads.
#include "impostor/model.wgsl"
#include "lighting/light.wgsl"
#include "material/ground_material.wgsl"
#include "solids/masonry.layout.wgsl"

var<uniform> masonry: MasonryBatch;

struct MasonryPoint {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  @location(1) uv: vec2f,
  @location(2) @interpolate(flat) color: vec4f,
  @location(3) @interpolate(flat) normalAndOcclusion: vec4f,
  @location(4) @interpolate(flat) tangent: vec4f,
}

fn drawnPosition(vertex: ModelVertex) -> vec3f {
  let position = masonry.origin + vertex.position;
  return position - vec3f(0.0, curvatureDrop(position.xz), 0.0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> MasonryPoint {
  let point = modelVertex(index);
  let position = drawnPosition(point);
  return MasonryPoint(masonry.clipFromWorld * vec4f(position, 1.0), position, point.uv, point.color, vec4f(point.normal, point.occlusion), point.tangent);
}

// What is nearer to the sun than the map reaches still shades all of it.
@vertex
fn shadow(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  let clip = masonry.clipFromWorld * vec4f(drawnPosition(modelVertex(index)), 1.0);
  return vec4f(clip.xy, min(clip.z, 1.0), 1.0);
}

// Noise about zero, with features of `size` metres, that fades as a pixel grows to that.
fn blotches(at: vec2f, size: vec2f, footprint: f32) -> f32 {
  return (valueNoise(at / size, 7u) - 0.5) * saturate(1.5 - 2.0 * footprint / min(size.x, size.y));
}

// Rock-faced blocks in courses. `axes` are the ways that `at`, in metres, grows.
fn stonework(mean: Surface, at: vec2f, axes: mat2x3f, footprint: f32) -> Surface {
  const kCourse = 0.4;
  const kJoint = 0.012;
  let course = floor(at.y / kCourse);
  let lot = unitFromHash(hashCell(vec2i(0, i32(course)), 1u));
  let size = vec2f(0.6 + 0.45 * lot, kCourse);
  // The sine makes the stones of one course differ in length.
  let place = vec2f(at.x / size.x + 9.0 * lot + 0.2 * sin(2.3 * at.x + 40.0 * lot), at.y / kCourse);
  let own = unpack4x8unorm(hashCell(vec2i(floor(place)), 2u)) - 0.5;
  let onStone = at + 31.0 * own.zw;
  let fromMiddle = fract(place) - 0.5;
  let coarse = vec2f(blotches(onStone, vec2f(0.13), footprint), blotches(onStone + 5.3, vec2f(0.11), footprint));
  let fine = vec2f(blotches(onStone, vec2f(0.03), footprint), blotches(onStone + 5.3, vec2f(0.02), footprint));
  let inside = (0.5 - abs(fromMiddle)) * size + 0.016 * coarse + 0.004 * fine;
  let shown = saturate(1.5 - 4.0 * footprint);
  let joints = saturate((kJoint - inside) / footprint + 0.5) * min(2.0 * kJoint / footprint, 1.0);
  let joint = max(joints.x, joints.y) * shown;
  let rounding = sign(fromMiddle) * saturate(1.0 - inside / 0.05) * saturate(1.5 - 25.0 * footprint);
  let tilt = (0.5 * rounding + 0.45 * coarse + 0.35 * fine + 0.12 * shown * own.zw) * (1.0 - joint);

  let stains = blotches(at, vec2f(0.5, 2.7), footprint) + blotches(at, vec2f(3.1, 1.9), footprint);
  let tone = shown * (0.75 * own.x + vec3f(0.14, 0.02, -0.16) * own.y) + 0.45 * coarse.x + 0.5 * fine.y + vec3f(0.55, 0.48, 0.6) * stains;
  return Surface(mean.albedo * exp2(tone) * (1.04 - 0.55 * joint), normalize(mean.normal + axes * tilt), mean.roughness,
                 mean.occlusion * (1.0 - 0.5 * joint), 0.0);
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
  if in.color.a > 0.99 {
    surface = stonework(surface, in.uv, mat2x3f(in.tangent.xyz, cross(in.tangent.xyz, front) * in.tangent.w), footprint);
  } else {
#if GROUND_LAYERS
    surface = paving(in, surface, u32(255.0 * in.color.a + 0.5));
#endif
  }
  return packSurface(surface, kSolidKind);
}
