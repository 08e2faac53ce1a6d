const kPageTrees: u32 = 256u;
// A Crown for each of their trees fits one binding at WebGPU's default limit.
const kMaxPages: u32 = 12288u;
// Room around a tree, as a share of its size: for the wind, and for a card, which is turned a little from the view and
// blurs past the model's outline.
const kTreePadding: f32 = 0.08;

// Trees that stand close together, and are culled together.
struct TreePage {
  // The low corner of the box that holds their origins, in whole metres from the world's centre.
  corner: vec3i,
  count: u32,
  size: vec3f,
  // The greatest radius, height and Species size of its trees, scale included.
  radius: f32,
  height: f32,
  largest: f32,
}

// The low ten bits of such a tree's yaw hold its lean, as two numbers of these steps from -15.
const kTreeLeans: u32 = 0x80000000;
const kLeanStep: f32 = 0.05;

struct PackedTree {
  // 16 bits each. The position is a share of the page's box; the yaw, of a turn.
  xz: u32,
  yAndYaw: u32,
  // A half float, 8 bits of tint, 5 of species, and kTreeLeans.
  scaleTintSpecies: u32,
}
