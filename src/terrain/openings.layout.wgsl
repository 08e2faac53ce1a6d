// A slot of the table of openings holds a tile's two numbers, each plus one, and then the rows of world::Opening::cut.
const kOpeningWords: u32 = 34u;

// Cells are those of world::EditGrid::volumeLevel.
struct OpeningGrid {
  eyeCell: vec2i,
  eyeFraction: vec2f,
  cellsPerMetre: vec2f,
  // One less than the table's slots, of which at least one is empty.
  lastSlot: u32,
}
