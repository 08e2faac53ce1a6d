#include "core/math.wgsl"
#include "gpu/view.wgsl"
#include "terrain/debug.wgsl"
#include "terrain/edits/inland_water.wgsl"

// The ground, for any shader stage. `offset` is (x, z) from the eye. `footprint` is the size in metres of the finest
// feature wanted; where that has not arrived, or is far from the eye, a coarser one is given.

var<uniform> groundStacks: GroundStacks;
var<storage> groundHeights: array<f32>;
var groundNormals: texture_2d_array<f32>;
var groundMaskLayers: texture_2d_array<f32>;
var groundDrapeLayers: texture_2d_array<f32>;
var groundSampler: sampler;

struct GroundPoint {
  // The world's Y.
  altitude: f32,
  normal: vec3f,
}

// Exact at powers of two and straight between them, which is all that choosing and blending levels needs.
fn roughLog2(value: f32) -> f32 {
  return f32(bitcast<i32>(value) - bitcast<i32>(1.0f)) * 0x1p-23f;
}

// Of a small whole number. Adding 1.5 * 2^23 leaves it in the float's low bits, which is quicker than a conversion.
fn wholeOf(value: f32) -> i32 {
  return bitcast<i32>(value + 12582912.0) - 0x4b400000;
}

// The cells of a level that one cell of level 0 makes.
fn stackScale(level: f32) -> f32 {
  return bitcast<f32>((127 - wholeOf(level)) << 23u);
}

// A position within a stack's grid, in cells of level 0 from the eye.
fn stackCells(shape: StackShape, offset: vec2f) -> vec2f {
  return clamp(offset, shape.low, shape.high) * shape.cellsPerMetre;
}

fn stackLevelOfFootprint(shape: StackShape, footprint: f32) -> f32 {
  return roughLog2(max(footprint * min(shape.cellsPerMetre.x, shape.cellsPerMetre.y), 1e-6));
}

// The level whose window just reaches these cells, as a real number.
fn stackLevelReaching(cells: vec2f, perReach: f32) -> f32 {
  return roughLog2(max(max(abs(cells.x), abs(cells.y)) * perReach, 1e-6));
}

// The level to read from the texture. Its fraction is the weight of the next, which is one at a window's rim.
fn stackLayeredLevel(shape: StackShape, cells: vec2f, footprint: f32) -> f32 {
  let reaching = stackLevelReaching(cells, shape.perReach);
  let held = min(ceil(reaching) + saturate(1.0 + 2.0 * (reaching - ceil(reaching))), shape.whole);
  return clamp(max(held, stackLevelOfFootprint(shape, footprint)), max(shape.finest, shape.firstLayered),
               shape.lastLayered);
}

fn stackRead(layers: texture_2d_array<f32>, shape: StackShape, cells: vec2f, level: f32, group: i32) -> vec4f {
  let texel = groundStacks.levels[shape.levelZero + wholeOf(level)].eye + cells * stackScale(level);
  let layer = wholeOf(level - shape.firstLayered) * shape.groups + group;
  return textureSampleLevel(layers, groundSampler, (texel + 0.5) * shape.perTextureSide, layer, 0.0);
}

struct StackPlace {
  cells: vec2f,
  level: f32,
}

fn stackPlace(shape: StackShape, offset: vec2f, footprint: f32) -> StackPlace {
  let cells = stackCells(shape, offset);
  return StackPlace(cells, stackLayeredLevel(shape, cells, footprint));
}

fn stackPaint(layers: texture_2d_array<f32>, shape: StackShape, place: StackPlace, group: i32) -> vec4f {
  let level = floor(place.level);
  let fine = stackRead(layers, shape, place.cells, level, group);
  if place.level == level { return fine; }
  return mix(fine, stackRead(layers, shape, place.cells, level + 1.0, group), place.level - level);
}

// Filtered bilinearly within one level, so it steps slightly where the level changes. Outside the world, the edge's.
fn groundAltitude(offset: vec2f, footprint: f32) -> f32 {
  let shape = groundStacks.heights;
  let cells = stackCells(shape, offset);
  let reaching = stackLevelReaching(cells, shape.perReach);
  let narrow = min(stackLevelReaching(cells, shape.perNarrowReach), shape.firstLayered);
  let held = ceil(max(min(reaching, shape.whole), narrow));
  let level = min(max(held, floor(max(stackLevelOfFootprint(shape, footprint), shape.finest))), shape.coarsest);

  let window = groundStacks.levels[shape.levelZero + i32(level)];
  let texel = window.eye + cells * stackScale(level);
  let corner = vec2i(floor(texel));
  let west = vec2f(groundHeights[stackIndex(window, corner)], groundHeights[stackIndex(window, corner + vec2i(0, 1))]);
  let east = vec2f(groundHeights[stackIndex(window, corner + vec2i(1, 0))], groundHeights[stackIndex(window, corner + 1)]);
  let column = west + (east - west) * fract(texel.x);
  return column.x + (column.y - column.x) * fract(texel.y);
}

// One filtered read, blended between levels. Near the eye, it has this share of the ribs.
fn normalWithRibs(offset: vec2f, footprint: f32, ribs: f32) -> vec3f {
  if groundStacks.level != 0u { return vec3f(0.0, 1.0, 0.0); }
  let shape = groundStacks.heights;
  let place = stackPlace(shape, offset, footprint);
  let both = stackRead(groundNormals, shape, place.cells, floor(place.level), 0);
  let least = shape.firstLayered + ribs * groundStacks.ribs;
  return normalFromFolded(mix(both.xy, both.zw, max(place.level, least) - floor(place.level)));
}

// For light and relief. Underfoot it is that of the true surface, which parallax and a walker's eye would tell.
fn groundNormal(offset: vec2f, footprint: f32) -> vec3f {
  return normalWithRibs(offset, footprint, saturate(length(offset) * 0.01 - 0.15));
}

// For rules, which must not change as the eye comes near.
fn groundAt(offset: vec2f, footprint: f32) -> GroundPoint {
  return GroundPoint(groundAltitude(offset, footprint), normalWithRibs(offset, footprint, 1.0));
}

// Only with the flag EDITS.
fn editsAt(offset: vec2f, footprint: f32) -> Edited {
  let shape = groundStacks.heights;
  let frame = groundStacks.edits;
  let level = floor(stackPlace(shape, offset, footprint).level);
  let cells = clamp(offset, shape.low, shape.high) / frame.cellSize + frame.eyeFraction;
  return editsInCell(frame, frame.eyeCell + vec2i(floor(cells)), fract(cells), u32(shape.levelZero + wholeOf(level)));
}

// Only with the flag INLAND_WATER, which is set when the world has lakes or rivers, or may get them.
fn inlandWaterAt(offset: vec2f, ground: f32, footprint: f32) -> InlandWater {
  return inlandWaterIn(shapesOf(groundStacks.edits, editsAt(offset, footprint)), ground);
}

// Mask channels 4 * group to 4 * group + 3.
fn groundMasksAt(place: StackPlace, group: i32) -> vec4f {
  return stackPaint(groundMaskLayers, groundStacks.masks, place, group);
}

fn groundMasks(group: u32, offset: vec2f, footprint: f32) -> vec4f {
  return groundMasksAt(stackPlace(groundStacks.masks, offset, footprint), i32(group));
}

// Whether there is no water, however low the ground. The twin of world::isDryLand. The flag DRY_LAND is set when
// the world has land that is shut off from the sea.
fn isDryLand(offset: vec2f, footprint: f32) -> bool {
#if DRY_LAND
  return groundMasks(u32(groundStacks.dryMask / 4), offset, footprint)[groundStacks.dryMask % 4] >= 0.5;
#else
  return false;
#endif
}

// Whether a drawn position lies well under the height field, where there is no water. The flag CAVES is set when the
// world has volumes.
fn isUnderground(position: vec3f) -> bool {
#if CAVES
  let footprint = length(position) / view.focal;
  return altitudeOf(position) < groundAltitude(position.xz, footprint) - 0.3 - 6.0 * view.pixelError * footprint;
#else
  return false;
#endif
}

fn distanceInsideStack(shape: StackShape, offset: vec2f) -> f32 {
  let inside = min(offset - shape.low, shape.high - offset);
  return min(inside.x, inside.y);
}

// Linear colour, and zero alpha outside the drape. The flag GROUND_DRAPE is set when the world has one.
fn groundDrape(offset: vec2f, footprint: f32) -> vec4f {
#if GROUND_DRAPE
  if distanceInsideStack(groundStacks.drape, offset) >= -footprint {
    let place = stackPlace(groundStacks.drape, offset, footprint);
    return vec4f(linearFromSrgb(stackPaint(groundDrapeLayers, groundStacks.drape, place, 0).rgb), 1.0);
  }
#endif
  return vec4f(0.0);
}

// Metres to the nearest edge of the world; negative outside it.
fn distanceInsideWorld(offset: vec2f) -> f32 {
  return distanceInsideStack(groundStacks.heights, offset);
}
