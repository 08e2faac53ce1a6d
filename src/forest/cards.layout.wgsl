// Large cards beyond this many show one tile.
const kMaxBlendedCards: u32 = 8192u;
// How many of its nearest cards a square of the picture lists. Pixels that see past them search for the rest.
const kListedCards: u32 = 63u;

// One tile of an impostor, laid on the screen.
struct Card {
  // The first and last pixel, as pairs of 16 bits; the nearest that it gets along the view axis; and its BlendedCard.
  first: u32,
  last: u32,
  nearest: f32,
  blended: u32,
  // Dotted with (x, y, 1) of a pixel, these give u, v and 1, each divided by the distance along the view axis.
  toU: vec3f,
  mip: f32,
  toV: vec3f,
  lead: f32,
  toOne: vec3f,
  // Two half floats.
  scaleAndSpread: u32,
  // The least and greatest texture coordinates.
  bounds: vec4f,
  // Packed: its turn, its tint and fade, its finish, and its mirror.
  looks: vec4u,
}

// The varyings of impostor/card.wgsl. Each ray is a function of the Card's texture coordinates, counted from `bounds`.
struct BlendedCard {
  rays: array<vec4f, 3>,
  raysPerU: array<vec4f, 3>,
  raysPerV: array<vec4f, 3>,
  middles01: vec4f,
  middle2AndLimit: vec4f,
  weightsAndMip: vec4f,
  mirrorAndRadius: vec4f,
}
