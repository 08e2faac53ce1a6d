// Draws the listed clumps into the surface buffer. A plant's strips are cut into leaflets or blades pixel by pixel.
#include "cover/shapes.wgsl"

struct ClumpPoint {
  @builtin(position) clip: vec4f,
  // On a stone, from its foot. On a plant: across the strip, from -1 to 1; along it, from 0 to 1; and its kind.
  @location(0) place: vec3f,
  // Zero on a stone, whose faces are flat.
  @location(1) normal: vec3f,
  @location(2) color: vec3f,
}

// It rises from near the foot, and arches outwards.
fn frondVertex(sprig: Sprig, strip: u32, along: f32, side: f32) -> SprigVertex {
  let dice = unpack4x8unorm(hash(sprig.lot + strip));
  // How far it starts from the foot, its climb, its droop, and its greatest half width.
  var form = vec4f(0.02, 0.75 + 0.6 * dice.y, 0.65, 0.15);
  var width = sqrt(1.0 - along) * min(0.3 + 2.7 * along, 1.15);
  var spread = 1.0;
  if sprig.bloom != kFern {
    let tussock = sprig.bloom == kTussock;
    form = select(vec4f(0.1 + 0.55 * dice.y, 1.1 - 0.5 * dice.y, 0.1, 0.42), vec4f(0.3 * dice.y, 1.45 - 0.5 * dice.y, 0.2 + 0.55 * dice.y, 0.36), tussock);
    width = (0.6 + 0.8 * along) * f32(along < 1.0);
    spread = select(0.4, 0.15 + 0.75 * dice.y, tussock) * (0.3 + 0.7 * along);
  }
  let outwards = levelDirection((f32(strip) + 1.2 * dice.x) / f32(kSprigStrips));
  let across = vec3f(-outwards.z, 0.4 * dice.w - 0.2, outwards.x);
  let height = along * (form.y - form.z * along * along);
  var offset = outwards * (form.x + spread * along) + across * (side * width * form.w) + (vec3f(0.0, 1.0, 0.0) + 0.4 * grassLean(sprig.position, 6.0 * dice.z)) * height;
  offset.y -= 0.03 + 0.7 * dot(offset.xz, sprig.groundNormal.xz) / max(sprig.groundNormal.y, 0.3);
  return SprigVertex(offset * sprig.size * (0.7 + 0.45 * dice.z), 0.8 * normalize(sprig.groundNormal + outwards * (1.1 * along - 0.1)),
                     sprig.color * (0.3 + 1.15 * sqrt(along)) * (0.75 + 0.4 * dice.w));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> ClumpPoint {
  let sprig = sprigs[instance];
  let corner = index % kFrondVertices;
  var point: SprigVertex;
  var place = vec3f(select(1.0, -1.0, (corner & 1u) == 1u) * f32(corner + 1u < kFrondVertices), min(0.38 * f32(corner / 2u), 1.0), sprig.bloom);
  if sprig.size < 0.0 {
    point = stoneVertex(sprig, index / kFrondVertices, corner, 3.0);
    place = point.offset;
  } else {
    point = frondVertex(sprig, index / kFrondVertices, place.y, place.x);
  }
  return ClumpPoint(view.clipFromWorld * vec4f(sprig.position + point.offset, 1.0), place, point.normal, point.color);
}

// Under one within a leaflet, a blade or a leaf; and how many of those a strip has.
fn outlineAt(place: vec3f) -> vec2f {
  let out = abs(place.x);
  if place.z > kFern - 0.5 {
    let leaflet = abs(2.0 * fract(17.0 * place.y - 1.1 * out) - 1.0);
    return vec2f(select((leaflet + 0.35 * fract(9.0 * out)) / (1.2 - out * out), 2.0, place.y < 0.14) * step(0.035, out), 17.0);
  }
  let tussock = place.z > kTussock - 0.5;
  let count = select(4.0, 7.0, tussock);
  let stems = count * place.x + 8.0;
  let own = fract(floor(stems) * 0.618);
  let aside = abs(2.0 * fract(stems + 1.5 * (own - 0.5) * place.y) - 1.0);
  // The twigs of heath are set with small leaves.
  let leaves = select(0.25 + 1.5 * fract(19.0 * place.y - 0.8 * aside), 1.0, tussock);
  return vec2f(aside / max(leaves * (0.8 - place.y * (0.55 + 0.6 * own)), 1e-3), 2.0 * count);
}

@fragment
fn fragment(in: ClumpPoint) -> @location(0) vec2u {
  let face = cross(dpdy(in.place), dpdx(in.place));
  let pixel = fwidth(in.place.x) + fwidth(in.place.y);
  if all(in.normal == vec3f()) { return packSurface(stoneSurface(in.color, in.place, face), kCoverKind); }
  // What is finer than a pixel is solid, but for the rim.
  let outline = outlineAt(in.place);
  let coarse = saturate(0.12 * pixel * outline.y - 0.5);
  if mix(outline.x, length(in.place.xy * vec2f(0.8, 0.9)) + 0.5 * fract(41.0 * in.place.x * in.place.y), step(dither(vec2u(in.clip.xy)), coarse)) > 1.0 { discard; }
  return packSurface(Surface(in.color * mix(1.2 - 0.4 * saturate(outline.x), 0.85, coarse), in.normal, 0.9, 0.85, 0.3), kCoverKind);
}
