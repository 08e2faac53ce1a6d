#include "terrain/stack/stack.layout.wgsl"

fn stackIndex(level: StackLevel, texel: vec2i) -> u32 {
  let past = (texel - level.origin) & vec2i(kStackPeriod - 1);
  let wrapped = select(past, past - level.side, past >= vec2i(level.side));
  return level.start + u32(wrapped.y * level.side + wrapped.x);
}

// A slope as two numbers from -1 to 1: the normal's upper half of an octahedron.
fn foldedFromGradient(gradient: vec2f) -> vec2f {
  return -gradient / (1.0 + abs(gradient.x) + abs(gradient.y));
}

fn normalFromFolded(folded: vec2f) -> vec3f {
  return normalize(vec3f(folded.x, max(1.0 - abs(folded.x) - abs(folded.y), 0.004), folded.y));
}
