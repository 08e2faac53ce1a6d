// The meshes of volumes. What is the height field's own ground leaves no surface, and is shaded as all other ground.
#include "caves/lamps.wgsl"
#include "caves/walls.layout.wgsl"
#include "material/ground_material.wgsl"

var<uniform> wallBatch: WallBatch;
var<storage> wallCorners: array<WallCorner>;
var<storage, read_write> drawnCubes: array<atomic<u32>>;

struct WallPoint {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  // With the share of the sky's light.
  @location(1) normal: vec4f,
  // The shares of kGroundLining; of that and kRuledLining; and of those and the batch's first layers, one more in each.
  @location(2) ground: f32,
  @location(3) shares: vec4f,
}

fn placeOfCorner(corner: WallCorner) -> vec3f {
  return (vec3f(corner.at + wallBatch.origin) - wallBatch.eyeFraction) * wallBatch.unit;
}

@vertex
fn wallVertex(@builtin(vertex_index) index: u32) -> WallPoint {
  let corner = wallCorners[index];
  let lining = corner.packed >> 24u;
  let normal = unpack4x8snorm(corner.packed).xyz;
  var position = placeOfCorner(corner);
  let footprint = length(position) / view.focal;
  var covered = f32(index < wallBatch.indoors);
  if lining < kGroundLining && covered == 0.0 {
    covered = saturate(0.7 * (groundAltitude(position.xz, footprint) - view.eye.y - position.y - footprint) - 0.1);
  }
  position.y -= curvatureDrop(position.xz);
  let chosen = select(vec2u(), wallBatch.skylights, covered > 0.0);
  let daylight = mix(1.0, max(daylightAt(position, normal, chosen, vec2f(0.5)), wallBatch.leastDaylight), covered);
  // The height field's mesh misses the rim by a few pixels at most, and the fence closes that gap. A higher one would show.
  let fence = (0.02 + min(2.5 * view.pixelError, 4.0) * footprint) / max(normal.y, 0.3);
  position.y += fence * (f32(lining == kFenceTop) - f32(lining == kFenceFoot));
  return WallPoint(wallBatch.clipFromWorld * vec4f(position, 1.0), position, vec4f(normal, daylight), f32(lining >= kGroundLining),
                   vec4f(vec4u(select(lining + 1u, 0u, lining >= kRuledLining)) <= vec4u(0u, 1u, 2u, 3u)));
}

@fragment
fn wallFragment(in: WallPoint) -> @location(0) vec2u {
  let lots = select(pixelLots(vec2u(in.clip.xy)), vec3f(0.5), view.noiseSeed == 0u);
  let lot = 0.25 + 0.5 * lots.x;
  if lot < in.ground { return vec2u(); }
  var wall = Wall(vec3f(), normalize(in.normal.xyz + 1e-6), 0u, in.normal.w);
#if GROUND_LAYERS
  let footprint = groundSight(in.position, wall.normal).footprint;
  if lot < in.shares.x {
    // The rules know no overhangs.
    let upright = vec3f(wall.normal.x, max(wall.normal.y, 0.05), wall.normal.z);
    let mixed = groundMixAt(in.position.xz, GroundPoint(altitudeOf(in.position), upright), footprint);
    wall.layer = drawnByLot(mixed.shown, lots.z);
    wall.color = mixed.color;
  } else {
    wall.layer = wallBatch.layers[dot(vec3u(vec3f(lot) >= in.shares.yzw), vec3u(1u))];
    wall.color = groundLayers.quads[wall.layer / 4u].colors[wall.layer % 4u].rgb;
#if GROUND_VARIED
    wall.color *= groundTint(groundLayers.quads[wall.layer / 4u].traits[wall.layer % 4u].y, groundNoise(in.position.xz, wall.normal, footprint));
#endif
  }
#endif
  return packWall(wall, lots.y);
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

struct CubePoint {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat) face: u32,
}

// Here the batch's eye is the light.
@vertex
fn cubeVertex(@builtin(vertex_index) index: u32, @builtin(instance_index) face: u32) -> CubePoint {
  let seen = onCubeFace(placeOfCorner(wallCorners[index]), face);
  return CubePoint(vec4f(seen.xy, 0.02, seen.z), face);
}

// Positive floats have the order of their bits.
@fragment
fn cubeFragment(in: CubePoint) {
  atomicMax(&drawnCubes[texelOfCube(wallBatch.cube, in.face, vec2u(in.clip.xy))], bitcast<u32>(in.clip.w));
}
