// Premultiplied values filter exactly, but compress badly. Straight ones filter nearly as well once each texel has taken
// on some of its better covered neighbours: as much as bilinear filtering will lend it of their coverage. The mean of
// value times coverage then stays exactly what it was, and where coverage is even, nothing is blurred.

// A texel with no covered neighbour keeps its own value.
const kOwnPaddingWeight = 1e-6;

// The nine texels around one, from 0 to 8.
fn paddingOffset(i: i32) -> vec2i {
  return vec2i(i % 3, i / 3) - 1;
}

// What the texel's own value counts for, and its neighbour's, given their coverages.
fn paddingWeights(offset: vec2i, own: f32, neighbours: f32) -> vec2f {
  // How much the two texels' tent filters overlap.
  let overlap = select(vec2f(1.0 / 6.0), vec2f(2.0 / 3.0), offset == vec2i(0));
  return overlap.x * overlap.y * vec2f(min(own, neighbours) + kOwnPaddingWeight, max(neighbours - own, 0.0));
}
