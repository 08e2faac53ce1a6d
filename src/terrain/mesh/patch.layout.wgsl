const kPatchCells: i32 = 16;
const kPatchVertices: u32 = 289;

// Edges that meet a coarser patch.
const kStitchWest: u32 = 1;
const kStitchEast: u32 = 2;
const kStitchNorth: u32 = 4;
const kStitchSouth: u32 = 8;
// Beside those: a line of sight may pass under it, so it hides nothing; and it may have openings, so it is drawn apart.
const kPatchHollow: u32 = 16;
const kPatchOpen: u32 = 32;

// A square of the mesh. Cells are those of the stack's finest level, and `shift` and lods count levels from that one.
struct TerrainPatch {
  // CDLOD's level of detail at the north-west, north-east, south-west and south-east corners.
  lods: vec4f,
  corner: vec2i,
  shift: u32,
  stitches: u32,
  // For the debug view: the share that its tile has in what is drawn.
  residency: f32,
}

struct TerrainMesh {
  eyeCell: vec2i,
  eyeFraction: vec2f,
  cellSize: vec2f,
  // The world's south-east corner.
  lastCell: vec2i,
  // What rounding the eye's Y to a float took from it.
  eyeRemainder: f32,
  patchCount: u32,
  topShift: u32,
  // For the clipmap: the cells from the eye at which a ring has become the next, and the range of rings.
  ringReach: f32,
  finestRing: f32,
  outermostRing: f32,
}
