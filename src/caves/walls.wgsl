// The meshes of volumes. What is the height field's own ground leaves no surface, and is shaded as all other ground.
#include "caves/wall_surface.wgsl"
#include "caves/walls.layout.wgsl"
#include "lighting/light.wgsl"
#include "material/ground_material.wgsl"

var<uniform> wallBatch: WallBatch;
var<storage> wallCorners: array<WallCorner>;

struct WallPoint {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  // The share of the sky's light; and those of kRuledLining and kGroundLining.
  @location(2) shares: vec3f,
  // Those of the layers.
  @location(3) first: vec4f,
  @location(4) second: vec4f,
  @location(5) third: vec4f,
  @location(6) fourth: vec4f,
}

fn placeOfCorner(corner: WallCorner) -> vec3f {
  return (vec3f(corner.at + wallBatch.origin) - wallBatch.eyeFraction) * wallBatch.unit;
}

// Each opening is a disc of sky. Nothing is taken to block it, which stands in for the light that walls pass on.
fn daylightAt(place: vec3f, normal: vec3f) -> f32 {
  const kPassedOn = 3.2;
  let footprint = length(place) / view.focal;
  let covered = saturate(0.7 * (groundAltitude(place.xz, footprint) - view.eye.y - place.y - footprint) - 0.1);
  var seen = 0.0;
  for (var i = 0u; i < wallBatch.skylights; i++) {
    let way = wallBatch.middles[i].xyz - place;
    let square = dot(way, way) + 0.01;
    let towards = way * inverseSqrt(square);
    let area = 0.75 * max(dot(wallBatch.areas[i].xyz, towards), 0.0) + 0.25 * wallBatch.areas[i].w;
    let fade = saturate(1.0 - square / (kDaylightReach * kDaylightReach));
    seen += area / (area + 2.0 * kPi * square) * (0.55 + 0.45 * dot(normal, towards)) * fade * fade;
  }
  return mix(1.0, min(kPassedOn * seen, 1.0), covered);
}

@vertex
fn wallVertex(@builtin(vertex_index) index: u32) -> WallPoint {
  let corner = wallCorners[index];
  let lining = corner.packed >> 24u;
  let normal = unpack4x8snorm(corner.packed).xyz;
  var position = placeOfCorner(corner);
  let daylight = daylightAt(position, normal);
  // The height field's mesh misses the rim by a few pixels at most, and the fence closes that gap. A higher one would show.
  let fence = (0.02 + min(2.5 * view.pixelError, 4.0) * length(position) / view.focal) / max(normal.y, 0.3);
  position.y += fence * (f32(lining == kFenceTop) - f32(lining == kFenceFoot)) - curvatureDrop(position.xz);
  let own = vec4u(lining) - vec4u(0u, 1u, 2u, 3u);
  return WallPoint(wallBatch.clipFromWorld * vec4f(position, 1.0), position, normal,
                   vec3f(daylight, f32(lining == kRuledLining), f32(lining >= kGroundLining)),
                   vec4f(own == vec4u(0u)), vec4f(own == vec4u(4u)), vec4f(own == vec4u(8u)), vec4f(own == vec4u(12u)));
}

@vertex
fn shadow(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  let corner = wallCorners[index];
  // From inside the rock it shades no wall that the sun reaches, and all of a cave's. A roof may be thin.
  var position = placeOfCorner(corner) - wallBatch.shadowInset * max(unpack4x8snorm(corner.packed).xyz, vec3f(-1.0, -0.15, -1.0));
  position.y -= curvatureDrop(position.xz);
  let clip = wallBatch.clipFromWorld * vec4f(position, 1.0);
  return vec4f(clip.xy, min(clip.z, 1.0), 1.0);
}

#if GROUND_LAYERS
fn addLinings(sums: ptr<function, LayerSums>, first: u32, shares: vec4f) {
  for (var i = 0u; i < 4u; i++) {
    if shares[i] > 0.0 { addLayer(sums, first + i, shares[i]); }
  }
}

fn liningAt(in: WallPoint, sight: GroundSight, ruled: bool) -> GroundMix {
  if ruled {
    // The rules know no overhangs.
    let upright = vec3f(sight.normal.x, max(sight.normal.y, 0.05), sight.normal.z);
    return groundMixAt(in.position.xz, GroundPoint(altitudeOf(in.position), upright), sight.footprint);
  }
  var sums = LayerSums();
  let shares = mat4x4f(in.first, in.second, in.third, in.fourth) * (1.0 / max(1.0 - in.shares.y - in.shares.z, 1e-4));
  for (var quad = 0u; quad < 4u; quad++) { addLinings(&sums, 4u * quad, shares[quad]); }
  var color = sums.color.rgb;
#if GROUND_VARIED
  color *= groundTint(sums.traits.y, groundNoise(in.position.xz, sight.normal, sight.footprint));
#endif
  let shown = GroundChoice(sums.leaders & vec3u(15u), bitcast<vec3f>(sums.leaders & vec3u(0xfffffff0u)));
  return GroundMix(shown, color, sums.color.a, sums.traits.x, vec2f());
}
#endif

@fragment
fn fragment(in: WallPoint) -> @location(0) vec2u {
  let lots = select(pixelLots(vec2u(in.clip.xy)), vec3f(0.5), view.noiseSeed == 0u);
  let lot = 0.25 + 0.5 * lots.x;
  if lot < in.shares.z { return vec2u(); }
  let normal = normalize(in.normal + 1e-6);
  let daylight = in.shares.x;
  // Beyond the shadow maps, the sun comes about as far in as much of the sky does.
  let mapped = saturate(3.0 - 3.0 * length(in.position) / max(wallBatch.shadowReach, 1e-3));
  // Its own back is too near for the maps to shade it.
  let sun = mix(smoothstep(0.25, 0.6, daylight), smoothstep(0.0002, 0.002, daylight), mapped) * saturate(8.0 * dot(normal, sceneLight.toSun) - 0.4);
#if GROUND_LAYERS
  let sight = groundSight(in.position, normal);
  let mixed = liningAt(in, sight, lot < in.shares.y + in.shares.z);
  let material = layeredGround(sight, mixed, Paved(), select(vec3f(), sceneLight.toSun, sun > 0.0), lots);
#else
  let material = groundMaterial(in.position, normal, vec3f(), lots);
#endif
  return packWall(material.surface, vec2f(sun * material.sunlight, daylight), lots.y);
}
