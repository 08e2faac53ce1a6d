// The cells that the height field lacks. It exists only with the flag CAVES.
#include "core/hash.wgsl"
#include "terrain/openings.layout.wgsl"

var<uniform> openingGrid: OpeningGrid;
var<storage> openingTable: array<u32>;

// `offset` is (x, z) from the eye.
fn isGroundCut(offset: vec2f) -> bool {
  let cell = openingGrid.eyeCell + vec2i(floor(offset * openingGrid.cellsPerMetre + openingGrid.eyeFraction));
  let tile = cell >> vec2u(5u);
  let within = vec2u(cell & vec2i(31));
  var slot = hashCell(tile, 0u);
  var row = 0u;
  loop {
    let first = (slot & openingGrid.lastSlot) * kOpeningWords;
    let held = vec2u(openingTable[first], openingTable[first + 1u]);
    let found = all(held == vec2u(tile + 1));
    if found { row = openingTable[first + 2u + within.y]; }
    slot++;
    if found || held.x == 0u { break; }
  }
  return ((row >> within.x) & 1u) != 0u;
}
