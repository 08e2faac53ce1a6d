#include "core/math.wgsl"

// What a premultiplied colour counts for in a mean of normals. Light is multiplied by albedo, so bright parts count for
// more. Its twin is in bake/maps.h.
fn brightnessWeight(color: vec4f) -> f32 {
  return luminance(color.rgb) + 0.004 * color.a;
}
