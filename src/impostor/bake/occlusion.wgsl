// Finds how much of the sky each vertex sees, from depth pictures of the model from all around.
#include "impostor/bake/views.wgsl"

var<uniform> bakeCorners: BakeCorners;
var<storage> bakeIndices: array<u32>;
var bakeDepths: texture_depth_2d;
// For each vertex, the sum over its triangles of weightedOcclusion, in fixed point.
var<storage, read_write> occlusionSums: array<atomic<u32>>;
var<storage, read_write> occludedVertices: array<PackedModelVertex>;

// Light from below the horizon, against that from the sky.
const kGroundShare = 0.2;
// With few points, a vertex in a dense crown misses the rare open spots, which are the ones that are seen.
const kPointsPerPart = 400000u;
const kMostPointsPerCorner = 32u;
const kSumScale = 32768.0;

// Sums over directions, for the front and the back of the shading normal, and then of the triangle itself.
struct SkySums {
  open: vec4f,
  whole: vec4f,
}

fn skyAt(position: vec3f, shadingNormal: vec3f, faceNormal: vec3f) -> SkySums {
  let size = f32(textureDimensions(bakeDepths).x);
  let texel = 2.0 * bakeBatch.radius * f32(bakeBatch.viewsAcross) / size;
  var sums = SkySums(vec4f(0.0), vec4f(1e-6));
  for (var slot = 0u; slot < bakeBatch.viewCount; slot++) {
    let toSky = cross(bakeViews[slot].right, bakeViews[slot].up);
    let cosines = vec2f(dot(shadingNormal, toSky), dot(faceNormal, toSky));
    let weights = max(cosines.xxyy * vec4f(1.0, -1.0, 1.0, -1.0), vec4f(0.0)) *
                  select(kGroundShare, 1.0, toSky.y > 0.0);
    // Half a texel's diagonal keeps a surface from hiding itself.
    let place = placeInBatch(position + faceNormal * (sign(cosines.y) * 0.72 * texel), slot);
    sums.open += weights * step(textureLoad(bakeDepths, vec2u(place.xy * size), 0), place.z);
    sums.whole += weights;
  }
  return sums;
}

// The light that reaches a point, and the light that would in the open, both times how much the point is seen.
fn weightedOcclusion(sky: SkySums) -> vec2f {
  let through = modelMaterial.translucency;
  let reaching = sky.open.xy + through * sky.open.yx;
  let unblocked = sky.whole.xy + through * sky.whole.yx;
#if BAKE_TWO_SIDED
  let seen = sky.open.zw + 0.02;
#else
  let seen = vec2f(sky.open.z + 0.02, 0.0);
#endif
  return vec2f(dot(reaching, seen), dot(unblocked, seen)) / f32(bakeBatch.viewCount);
}

// The weights of a triangle's corners at one of a sequence of points, which are denser near the first corner.
fn pointNearCorner(index: u32) -> vec3f {
  let u = fract(vec2f(0.4, 0.5) + f32(index) * vec2f(0.7548777, 0.5698403));
  return vec3f(1.0, 0.0, 0.0) + 0.7 * sqrt(u.x) * vec3f(-1.0, u.y, 1.0 - u.y);
}

// Looks inside each triangle, where it is not cut away, since vertices are often buried in a trunk or hang in the air.
@compute @workgroup_size(64)
fn gatherCorners(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= bakeCorners.count) { return; }
  let first = bakeCorners.first + id.x - id.x % 3u;
  let index = bakeIndices[bakeCorners.first + id.x];
  let a = modelVertex(index);
  let b = modelVertex(bakeIndices[first + (id.x + 1u) % 3u]);
  let c = modelVertex(bakeIndices[first + (id.x + 2u) % 3u]);
  let area = cross((b.position - a.position) / bakeBatch.radius, (c.position - a.position) / bakeBatch.radius);
  if (dot(area, area) < 1e-30) { return; }

  let points = clamp(kPointsPerPart / bakeCorners.count, 1u, kMostPointsPerCorner);
  var sum = vec2f(0.0);
  var tried = 0u;
  for (var i = 0u; i < points; i++) {
    var weights: vec3f;
    var solid = false;
    for (var attempt = 0u; attempt < 8u && !solid; attempt++) {
      weights = pointNearCorner(tried);
      solid = modelTexel(mat3x2f(a.uv, b.uv, c.uv) * weights, a.color.a, 0.5).covered;
      tried++;
    }
    let sky = skyAt(mat3x3f(a.position, b.position, c.position) * weights, a.normal, normalize(area));
    sum += weightedOcclusion(sky) * select(0.05, 1.0, solid);
  }
  let mean = vec2u(sum * kSumScale / f32(tried) + 0.5);
  atomicAdd(&occlusionSums[2u * index], mean.x);
  atomicAdd(&occlusionSums[2u * index + 1u], mean.y);
}

@compute @workgroup_size(64)
fn storeOcclusion(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= bakeCorners.count) { return; }
  let index = bakeCorners.first + id.x;
  let weight = atomicLoad(&occlusionSums[2u * index + 1u]);
  if (weight == 0u) { return; }
  let occlusion = u32(255.0 * saturate(f32(atomicLoad(&occlusionSums[2u * index])) / f32(weight)) + 0.5);
  occludedVertices[index].normalAndOcclusion = (occludedVertices[index].normalAndOcclusion & 0xffffffu) |
                                               (occlusion << 24u);
}
