// What the drawing of sprigs and of clumps shares.
#include "core/hash.wgsl"
#include "cover/cover.layout.wgsl"
#include "gpu/view.wgsl"
#include "lighting/surface.wgsl"

var<uniform> cover: Cover;
var<storage> sprigs: array<Sprig>;

struct SprigVertex {
  // From the sprig's foot.
  offset: vec3f,
  normal: vec3f,
  color: vec3f,
}

fn levelDirection(turns: f32) -> vec3f {
  return vec3f(cos(2.0 * kPi * turns), 0.0, sin(2.0 * kPi * turns));
}

// How far the wind leans a blade, per metre of its height. Gusts run over the meadow as waves.
fn grassLean(position: vec3f, phase: f32) -> vec3f {
  let along = dot(position.xz + view.eye.xz, vec2f(0.45, 0.2));
  let gust = 0.5 + 0.5 * sin(1.7 * view.seconds - along);
  return cover.wind * vec3f(0.2 * gust + 0.05 * sin(4.3 * view.seconds + phase), 0.0, 0.04 * sin(3.1 * view.seconds + phase));
}

// A strip is one of its sides, with so many pairs of vertices under the top.
fn stoneVertex(sprig: Sprig, strip: u32, corner: u32, pairs: f32) -> SprigVertex {
  let spoke = (strip + (corner & 1u)) % kSprigStrips;
  let own = unpack4x8unorm(sprig.lot);
  let up = f32(corner / 2u) / pairs;
  let dice = unpack4x8unorm(hash(sprig.lot + spoke)) * 0.65 + 0.35 * unpack4x8unorm(hash(sprig.lot + spoke + 8u * (corner / 2u)));
  let outwards = levelDirection(own.x + (f32(spoke) + 0.8 * dice.x) / f32(kSprigStrips)) * (0.5 + 0.8 * dice.y) * vec3f(0.75 + 0.5 * own.w, 0.0, 1.25 - 0.5 * own.w);
  var local = outwards * (1.0 - up * up * up);
  local.y = (0.8 + 0.4 * own.y) * sqrt(up) * select(0.75 + 0.45 * dice.z, 0.92, up == 1.0) - 0.3 + dot(local.xz, own.xz - 0.5) * 0.5 * up;
  local.y -= dot(local.xz, sprig.groundNormal.xz) / max(sprig.groundNormal.y, 0.3);
  return SprigVertex(-sprig.size * local, vec3f(), sprig.color * (0.8 + 0.6 * own.z) * select(1.0, 0.5, corner < 2u));
}

// `face` is along the normal of a flat face.
fn stoneSurface(color: vec3f, offset: vec3f, face: vec3f) -> Surface {
  let place = 40.0 * (offset.xz + offset.y * vec2f(0.8, -0.6));
  let grain = vec3f(valueNoise(0.23 * place, 2u), valueNoise(place, 0u), valueNoise(3.1 * place, 1u));
  return Surface(color * (0.5 + dot(grain, vec3f(0.4, 0.35, 0.25))), normalize(face * inverseSqrt(dot(face, face) + 1e-30) + 0.35 * (grain - 0.5)), 0.9, 1.0, 0.0);
}
