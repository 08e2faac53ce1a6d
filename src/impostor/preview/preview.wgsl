// Draws one model or its impostor, lit, as premultiplied radiance.
#include "gpu/view.wgsl"
#include "impostor/card.wgsl"
#include "impostor/model.wgsl"
#include "impostor/preview/preview.layout.wgsl"
#include "lighting/shading.wgsl"

var<uniform> shot: PreviewShot;

fn shotToEye() -> vec3f {
  return cross(shot.right, shot.up);
}

fn shotClip(position: vec3f) -> vec4f {
  let p = (position - shot.lookAt) * mat3x3f(shot.right, shot.up, shotToEye());
  return vec4f(p.xy / shot.halfExtent, 0.1 + 0.05 * p.z / shot.radius, 1.0 - p.z / shot.distance);
}

fn shotTurn() -> mat3x3f {
  return mat3x3f(shot.turn.x, 0.0, -shot.turn.y, 0.0, 1.0, 0.0, shot.turn.y, 0.0, shot.turn.x);
}

fn litByShot(inModel: Surface, coverage: f32) -> vec4f {
  var surface = inModel;
  surface.normal = shotTurn() * surface.normal;
  return vec4f(shade(surface, shotTurn() * shotToEye(), vec2f(1.0)), 1.0) * coverage;
}

fn litImpostor(surface: Surface, coverage: f32) -> vec4f {
  let toSun = sceneLight.toSun * shotTurn();
  let spread = impostorSunSpread(0u, shotToEye(), toSun, shot.metresPerPixel);
  return litByShot(withSunSpread(surface, toSun, spread), coverage);
}

@vertex
fn meshVertex(@builtin(vertex_index) index: u32) -> ModelPoint {
  let point = modelVertex(index);
  return pointOfVertex(shotClip(point.position), point);
}

@fragment
fn meshFragment(point: ModelPoint, @builtin(front_facing) frontFacing: bool) -> @location(0) vec4f {
  let texel = modelTexel(point.uv, point.color.a, dither(vec2u(point.clip.xy)));
  if (!texel.covered) { discard; }
  return litByShot(modelSurface(point, texel, frontFacing), 1.0);
}

struct PreviewCard {
  @builtin(position) clip: vec4f,
  @location(0) ray0: vec4f,
  @location(1) ray1: vec4f,
  @location(2) ray2: vec4f,
  @location(3) @interpolate(flat) middles01: vec4f,
  @location(4) @interpolate(flat) middle2AndLimit: vec4f,
  @location(5) @interpolate(flat) weightsAndMip: vec4f,
  @location(6) @interpolate(flat) mirrorAndRadius: vec4f,
}

// A triangle strip zigzags across the polygon.
@vertex
fn cardVertex(@builtin(vertex_index) index: u32) -> PreviewCard {
  let around = select(kCardCorners - 1u - index / 2u, index / 2u, index % 2u == 0u);
  let corner = impostorCardCorner(0u, around, shotToEye(), shot.distance, shot.metresPerPixel);
  let v = corner.varyings;
  return PreviewCard(shotClip(corner.position), v.ray0, v.ray1, v.ray2, v.middles01, v.middle2AndLimit, v.weightsAndMip,
                     v.mirrorAndRadius);
}

@fragment
fn cardFragment(v: PreviewCard) -> @location(0) vec4f {
  let card = CardVaryings(v.ray0, v.ray1, v.ray2, v.middles01, v.middle2AndLimit, v.weightsAndMip, v.mirrorAndRadius);
  let hit = traceCard(card);
  return litImpostor(cardSurface(card, hit), hit.color.a);
}

struct PreviewTile {
  @builtin(position) clip: vec4f,
  @location(0) point: vec2f,
}

@vertex
fn smallVertex(@builtin(vertex_index) index: u32) -> PreviewTile {
  let tile = impostorTile(0u, shotToEye(), shot.metresPerPixel);
  let point = select(tile.bounds.xy, tile.bounds.zw, vec2(index % 2u == 1u, index >= 2u));
  return PreviewTile(shotClip(tile.centre + tile.right * point.x + tile.up * point.y), point);
}

@fragment
fn smallFragment(card: PreviewTile) -> @location(0) vec4f {
  let tile = impostorTile(0u, shotToEye(), shot.metresPerPixel);
  let uv = impostorUv(tile, card.point);
  let color = impostorColor(uv, tile.mip);
  return litImpostor(impostorSurface(color, uv, tile.mip, tile.finish, tile.mirror), color.a);
}
