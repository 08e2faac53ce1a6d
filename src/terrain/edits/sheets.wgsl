// What strokes do at a place: the twins of world/edits/edit_reader.h. They exist only with the flag EDITS.
#include "terrain/stack/stack.wgsl"
#include "world/catmull_rom.wgsl"
#include "world/edits/edits.layout.wgsl"

var<storage> editWords: array<u32>;
var<storage> editQuads: array<vec4u>;

// A place in cells of the stack's finest level, and its entry in the table of some level.
struct Edited {
  cell: vec2i,
  fraction: vec2f,
  entry: vec4u,
}

fn editEntry(cell: vec2i, shift: u32) -> vec4u {
  let tile = (cell >> vec2u(shift + 5u)) & vec2i(kEditTableSide - 1);
  return editQuads[(i32(shift) * kEditTableSide + tile.y) * kEditTableSide + tile.x];
}

// `shift` counts levels from the finest. The place is clamped to the world.
fn editsInCell(frame: EditFrame, cell: vec2i, fraction: vec2f, shift: u32) -> Edited {
  let inside = clamp(cell, vec2i(0), frame.lastCell - 1);
  return Edited(inside, saturate(vec2f(cell - inside) + fraction), editEntry(inside, shift));
}

// One sheet, and a place in its tile.
struct SheetPoint {
  planes: vec4u,
  cell: vec2i,
  fraction: vec2f,
}

// Takes the next sheet to apply out of the levels' bits of an entry.
fn nextSheet(edited: Edited, levels: ptr<function, u32>) -> SheetPoint {
  let left = *levels & ~kAppliesFiner;
  // When only the finer sheet is left, the bits hold its level plus this.
  const kFinerLeft = 0x40000000u;
  let finer = left >= kFinerLeft;
  let shift = select(firstLeadingBit(left), left & 31u, finer);
  *levels ^= 1u << shift;
  if *levels == kAppliesFiner { *levels = kFinerLeft + shift; }
  if finer { *levels = 0u; }
  let within = vec2f(edited.cell & vec2i((1i << shift) - 1)) + edited.fraction;
  return SheetPoint(editQuads[editEntry(edited.cell, shift).x + u32(finer)], (edited.cell >> vec2u(shift)) & vec2i(31),
                    within * bitcast<f32>((127u - shift) << 23u));
}

// A plane starts with the box of the cells that it has: the first one and their count, a byte for each number. Gives
// the cell within it, and the box's width, or a negative number outside it.
fn cellInPlane(box: u32, cell: vec2i) -> vec3i {
  let bytes = vec4i((vec4u(box) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u));
  let within = cell - bytes.xy;
  return vec3i(within, select(-1, bytes.z, all(within >= vec2i(0)) && all(within < bytes.zw)));
}

fn editRow(first: u32) -> vec4f {
  return bitcast<vec4f>(vec4u(editWords[first], editWords[first + 1u], editWords[first + 2u], editWords[first + 3u]));
}

// Its box is followed by the samples that those cells read, as floats.
fn cubicAt(plane: u32, point: SheetPoint) -> f32 {
  if plane == 0u { return 0.0; }
  let within = cellInPlane(editWords[plane], point.cell);
  if within.z < 0 { return 0.0; }
  let stride = u32(within.z + 3);
  let first = plane + 1u + u32(within.y) * stride + u32(within.x);
  let second = editRow(first + stride);
  let rows = mat4x4f(editRow(first) - second.y, second - second.y, editRow(first + 2u * stride) - second.y, editRow(first + 3u * stride) - second.y);
  return second.y + dot(rows * catmullRomWeights(point.fraction.y), catmullRomWeights(point.fraction.x));
}

// Paint and plants are lists of planes, a quad each: channel, box, address, and whether it is the last. A cell is a word
// that holds its four corners.
fn linearAt(plane: vec4u, point: SheetPoint) -> f32 {
  let within = cellInPlane(plane.y, point.cell);
  if within.z < 0 { return 0.0; }
  let corners = unpack4x8unorm(editWords[plane.z + u32(within.y * within.z + within.x)]);
  let column = mix(corners.xz, corners.yw, point.fraction.x);
  return mix(column.x, column.y, point.fraction.y);
}

fn heightWithStrokes(edited: Edited, source: f32) -> f32 {
  var height = source;
  var levels = edited.entry.y;
  while levels != 0u {
    let point = nextSheet(edited, &levels);
    height += cubicAt(point.planes.x, point) - height * cubicAt(point.planes.y, point);
  }
  return height;
}

// The share of a species' plants by rule that strokes leave, and the rate at which they sow it.
fn growthOf(edited: Edited, species: u32) -> vec2f {
  var growth = vec2f(1.0, 0.0);
  var levels = edited.entry.y;
  while levels != 0u {
    let point = nextSheet(edited, &levels);
    var next = point.planes.w;
    while next != 0u {
      let plane = editQuads[next];
      let value = linearAt(plane, point);
      if plane.x == kClearing || plane.x == kFirstFelling + species { growth *= 1.0 - value; }
      if plane.x == kFirstSowing + species { growth.y += kMostSowing * value * value; }
      next = select(next + 1u, 0u, plane.w != 0u);
    }
  }
  return growth;
}
