// Finds how much of the sky each vertex sees, from depth pictures of the model from all around.
#include "impostor/bake/views.wgsl"

var<uniform> bakeCorners: BakeCorners;
var<storage> bakeIndices: array<u32>;
var bakeDepths: texture_depth_2d;
// For each vertex, the sum over its triangles of occlusion in 255ths, and their count.
var<storage, read_write> occlusionSums: array<atomic<u32>>;
var<storage, read_write> occludedVertices: array<PackedModelVertex>;

// Light from below the horizon, against that from the sky.
const kGroundShare = 0.3;

fn cornerPosition(corner: u32) -> vec3f {
  let stored = modelVertices[bakeIndices[corner]];
  return vec3f(stored.x, stored.y, stored.z);
}

// The share of light that reaches the front of a surface, and its back.
fn openSky(position: vec3f, normal: vec3f) -> vec2f {
  let size = f32(textureDimensions(bakeDepths).x);
  let texel = 2.0 * bakeBatch.radius * f32(bakeBatch.viewsAcross) / size;
  var open = vec2f(0.0);
  var total = vec2f(1e-6);
  for (var slot = 0u; slot < bakeBatch.viewCount; slot++) {
    let toSky = cross(bakeViews[slot].right, bakeViews[slot].up);
    let cosine = dot(normal, toSky);
    let weight = max(vec2f(cosine, -cosine), vec2f(0.0)) * select(kGroundShare, 1.0, toSky.y > 0.0);
    let place = placeInBatch(position + (normal * sign(cosine) + toSky) * texel, slot);
    open += weight * step(textureLoad(bakeDepths, vec2u(place.xy * size), 0), place.z);
    total += weight;
  }
  return open / total;
}

// Looks a little inside each triangle, since vertices are often buried in a trunk or another leaf.
@compute @workgroup_size(64)
fn gatherCorners(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= bakeCorners.count) { return; }
  let first = bakeCorners.first + id.x - id.x % 3u;
  let a = cornerPosition(bakeCorners.first + id.x);
  let b = cornerPosition(first + (id.x + 1u) % 3u);
  let c = cornerPosition(first + (id.x + 2u) % 3u);
  let area = cross((b - a) / bakeBatch.radius, (c - a) / bakeBatch.radius);
  if (dot(area, area) < 1e-30) { return; }
  let sides = 0.5 * (openSky(0.7 * a + 0.22 * b + 0.08 * c, normalize(area)) +
                     openSky(0.7 * a + 0.08 * b + 0.22 * c, normalize(area)));
#if BAKE_TWO_SIDED
  // The more open side is also the one that is seen more.
  let open = dot(sides, sides) / (sides.x + sides.y + 1e-6);
#else
  let open = sides.x;
#endif
  let index = bakeIndices[bakeCorners.first + id.x];
  atomicAdd(&occlusionSums[2u * index], u32(open * 255.0 + 0.5));
  atomicAdd(&occlusionSums[2u * index + 1u], 1u);
}

@compute @workgroup_size(64)
fn storeOcclusion(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= bakeCorners.count) { return; }
  let index = bakeCorners.first + id.x;
  let count = atomicLoad(&occlusionSums[2u * index + 1u]);
  if (count == 0u) { return; }
  let occlusion = atomicLoad(&occlusionSums[2u * index]) / count;
  occludedVertices[index].normalAndOcclusion = (occludedVertices[index].normalAndOcclusion & 0xffffffu) |
                                               (occlusion << 24u);
}
