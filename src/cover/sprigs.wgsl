// Draws the listed sprigs into the surface buffer.
#include "cover/shapes.wgsl"

fn flowerVertex(sprig: Sprig, corner: u32, widening: f32) -> SprigVertex {
  let turns = (0.1 + 0.2 * f32(corner / 2u)) * select(1.0, -1.0, (corner & 1u) == 1u);
  let rim = levelDirection(turns) * min(0.008 + 0.005 * widening, 0.08 * sprig.size);
  let color = select(vec3f(0.7, 0.5, 0.02), vec3f(0.7, 0.7, 0.64), (sprig.lot & 0x300u) == 0u);
  return SprigVertex(rim + vec3f(0.0, 0.6 * rim.z, 0.0), vec3f(0.0, 0.9, 0.0), color);
}

fn bladeVertex(sprig: Sprig, strip: u32, corner: u32) -> SprigVertex {
  // A flower's head is the last strip, on the tip of the one before.
  let isFlower = strip >= kSprigStrips - 2u && unitFromHash(sprig.lot) < sprig.bloom;
  let isHead = isFlower && strip == kSprigStrips - 1u;
  let dice = unpack4x8unorm(hash(sprig.lot + strip - u32(isHead)));
  let widening = max(length(sprig.position) / cover.fullDistance, 1.0);
  let outwards = levelDirection(dice.x);
  let along = select(min(0.6 * f32(corner / 2u), 1.0), 1.0, isHead);
  let bend = outwards * select(0.15 + 0.9 * dice.y, 0.15, isFlower) * select(1.0, 0.3, sprig.bloom == kReed) + grassLean(sprig.position, 6.0 * dice.z);
  let height = sprig.size * select(0.55 + 0.65 * dice.z, 1.3, isFlower);
  // Before it becomes one triangle, its middle takes that shape.
  let plain = select(saturate(1.0 + 3.0 * (widening - kPlainBladesFrom)), 0.0, isFlower);
  let curve = mix(along, 1.0, plain);
  let spine = outwards * (0.11 * dice.w * widening) - vec3f(0.0, 0.02, 0.0) +
              height * along * (vec3f(0.0, 1.0 - 0.35 * curve * dot(bend, bend), 0.0) + curve * bend);
  if isHead {
    var head = flowerVertex(sprig, corner, widening);
    head.offset += spine;
    return head;
  }

  let across = levelDirection(dice.x + 0.15 + 0.2 * dice.w);
  let width = select(0.004 + 0.003 * dice.y, 0.002, isFlower) * widening * mix(f32(corner < 4u), 1.6 - 1.6 * along, plain);
  let facing = cross(across, vec3f(0.0, 1.0, 0.0));
  let dry = select(vec3f(0.9, 0.97, 0.95), vec3f(1.9, 1.35, 1.6), fract(dice.x * 37.0) < 0.12);
  return SprigVertex(spine + across * select(width, -width, (corner & 1u) == 1u),
                     0.62 * sprig.groundNormal - 0.45 * facing * sign(dot(facing, sprig.position)),
                     sprig.color * dry * (0.35 + 0.95 * along) * (0.7 + 0.6 * dice.w));
}

// Leaves that rise from one foot and arch outwards.
fn herbVertex(sprig: Sprig, strip: u32, corner: u32) -> SprigVertex {
  let dice = unpack4x8unorm(hash(sprig.lot + strip));
  let outwards = levelDirection((f32(strip) + dice.x) / f32(kSprigStrips));
  let across = vec3f(-outwards.z, 0.5 * dice.w - 0.25, outwards.x) * select(1.0, -1.0, (corner & 1u) == 1u);
  let stage = corner / 2u;
  let rise = 0.25 + 0.55 * dice.y;
  // Outwards, up and across.
  let shape = select(select(vec3f(0.03, 0.0, 0.01), vec3f(0.4, rise, 0.065), stage == 1u), vec3f(1.05, 1.7 * rise - 0.1, 0.0), stage == 2u);
  let offset = outwards * shape.x + across * shape.z + (vec3f(0.0, 1.0, 0.0) + 0.5 * grassLean(sprig.position, 6.0 * dice.z)) * shape.y;
  let normal = normalize(sprig.groundNormal + outwards * (0.7 * f32(stage) - 0.9) + 0.3 * across);
  return SprigVertex(offset * sprig.size * (0.6 + 0.5 * dice.z), 0.9 * normal,
                     vec3f(0.55, 1.0, 0.24) * min(sprig.color.g, 0.12) * select(0.75 + 0.5 * dice.w, 0.3, stage == 0u));
}

struct SprigPoint {
  @builtin(position) clip: vec4f,
  @location(0) offset: vec3f,
  // Zero on a stone, whose faces are flat.
  @location(1) normal: vec3f,
  @location(2) color: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> SprigPoint {
  let sprig = sprigs[instance];
  var point: SprigVertex;
  if sprig.size < 0.0 {
    point = stoneVertex(sprig, index / kStripVertices, index % kStripVertices, 2.0);
  } else {
    if sprig.bloom == kHerb {
      point = herbVertex(sprig, index / kStripVertices, index % kStripVertices);
    } else {
      point = bladeVertex(sprig, index / kStripVertices, index % kStripVertices);
    }
    // Towards the end of its reach, grass takes on the ground's own colour and light.
    let likeness = smoothstep(0.15, 0.8, length(sprig.position) / cover.reach);
    point.normal = mix(point.normal, sprig.groundNormal, likeness);
    point.color = mix(point.color, sprig.color, likeness);
  }
  return SprigPoint(view.clipFromWorld * vec4f(sprig.position + point.offset, 1.0), point.offset, point.normal, point.color);
}

@fragment
fn fragment(in: SprigPoint) -> @location(0) vec2u {
  let face = cross(dpdy(in.offset), dpdx(in.offset));
  var surface = Surface(in.color, in.normal, 0.9, 1.0, 1.0 - abs(in.normal.y));
  if all(in.normal == vec3f()) { surface = stoneSurface(in.color, in.offset, face); }
  return packSurface(surface, kCoverKind);
}
