// A tuft has this many blades, and a stone as many sides. Each is a strip of two pairs of vertices and a tip.
const kSprigStrips: u32 = 8;
const kStripVertices: u32 = 5;
// A clump's strips have one more pair.
const kFrondVertices: u32 = 7;
// From this many times the distance within which all cells are filled, a blade is one triangle. Those sprigs are
// listed in the second half of the buffer.
const kPlainBladesFrom: f32 = 1.5;
// See scatter.wgsl.
const kRankOctaves: u32 = 6;
// In metres. A cell of the world's grid holds about one sprig.
const kCoverCell: f32 = 0.15625;

struct Cover {
  // The cell under the eye, and where in it the eye is.
  eyeCell: vec2i,
  eyeInCell: vec2f,
  cell: f32,
  // Every cell is filled within this distance. Beyond it, ever fewer sprigs with wider blades stand in for them all.
  fullDistance: f32,
  reach: f32,
  wind: f32,
  waterLevel: f32,
}

const kMaxClearings: u32 = 48;

// Each world::Clearing, from the eye: its middle and its direction; and its half lengths and its bottom.
struct Clearings {
  places: array<vec4f, kMaxClearings>,
  sizes: array<vec4f, kMaxClearings>,
  count: u32,
}

// These mark a tuft of broad leaves, and one of tall and upright blades.
const kHerb: f32 = -1;
const kReed: f32 = -2;
// And these the kinds of clump.
const kFern: f32 = -3;
const kTussock: f32 = -4;
const kHeath: f32 = -5;

// A tuft, or a stone.
struct Sprig {
  position: vec3f,
  // Its height, or for a stone minus its radius.
  size: f32,
  color: vec3f,
  lot: u32,
  groundNormal: vec3f,
  // The share of tufts around it that are in flower, or one of those marks.
  bloom: f32,
}
