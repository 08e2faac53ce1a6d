// The shade at the foot of things, from the depths around a pixel. Anti-aliasing averages its few reads.
#include "renderer/shading/buffers.wgsl"

// In metres.
const kContactReach = 1.1;

fn blockingAt(point: vec2f, position: vec3f, normal: vec3f) -> f32 {
  let towards = pixelRay(floor(point) + 0.5) * alongOfDepth(depthAt(point)) - position;
  let apart = min(length(towards), 1e3) + 1e-3;
  // Blades of grass and the ground's own relief are too low to count.
  return saturate((dot(towards, normal) - 0.06) / apart - 0.1) * saturate(2.0 - apart / kContactReach);
}

// The share of the light that they leave to a drawn position.
fn openToContact(point: vec2f, position: vec3f, normal: vec3f, lots: vec3f) -> f32 {
  let pixels = kContactReach * view.focal / dot(position, view.forward);
  let strength = saturate(pixels * 0.1 - 0.4);
  // With a large pixel_error, speed counts for more.
  if strength == 0.0 || view.pixelError > 2.5 { return 1.0; }
  let turn = vec2f(cos(2.0 * kPi * lots.y), sin(2.0 * kPi * lots.y)) * min(pixels, 0.12 * view.focal);
  let near = turn * (0.05 + 0.35 * lots.z);
  let far = vec2f(-turn.y, turn.x) * (0.4 + 0.6 * lots.z);
  let blocked = blockingAt(point + near, position, normal) + blockingAt(point - near, position, normal) +
                blockingAt(point + far, position, normal) + blockingAt(point - far, position, normal);
  return exp2(-1.8 * strength * blocked);
}
