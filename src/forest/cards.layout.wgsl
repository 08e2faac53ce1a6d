// Cards beyond the nearest this many show one tile.
const kMaxBlendedCards: u32 = 8192u;
const kMostExtraTiles: u32 = 3u;
// How many of its nearest cards a square of the picture lists. Pixels that see past them search for the rest.
const kListedCards: u32 = 63u;
const kListWords: u32 = 32u;
// The side of the picture of grain, and how many times finer than an atlas's texels its own are, as a power of two.
const kGrainSide: u32 = 64u;
const kGrainOctaves: u32 = 3u;
// A mip of the grain from which it is not read.
const kNoGrain: f32 = 4;

// One tile of an impostor, laid on the screen. A card is the sum of a chain of them.
struct CardTile {
  // Dotted with (x, y, 1) of a pixel, these give u, v and 1, each divided by the distance along the view axis. The
  // texture coordinates count from the tile's middle.
  toU: vec3f,
  // The next tile of the card, or zero.
  next: u32,
  toV: vec3f,
  // The metres that a depth of 1 spans.
  radius: f32,
  toOne: vec3f,
  // How many metres nearer it counts, so that it does not cut into the ground.
  lead: f32,
  // A ray through uv moves by slope.xy + slope.z * uv to the front of the bounding sphere.
  slope: vec3f,
  middle: u32,
  // Packed: how far reads may stray from the middle; the turn; the tint and fade; the mirror and the spread.
  looks: vec4u,
  // Packed: its weight, the mips of its colours and of their grain, and the grain's strength.
  reading: u32,
  // Nothing of a later card is nearer to the eye than this.
  restBeyond: f32,
}

// A card lies between these bounds of `steepness` * x + y and `steepness` * x - y.
struct CardOutline {
  low: vec2f,
  high: vec2f,
  steepness: f32,
}
