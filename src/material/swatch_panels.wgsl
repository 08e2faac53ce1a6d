// Lays four pictures of a swatch out two by two. The last is of real geometry.
#include "gpu/fullscreen.wgsl"

var swatchPanels: texture_2d_array<f32>;

@fragment
fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let size = textureDimensions(swatchPanels);
  let cell = vec2u(at.xy) / size;
  let pixel = vec2u(at.xy) % size;
  let panel = 2u * cell.y + cell.x;
  var color = textureLoad(swatchPanels, pixel, panel, 0).rgb;
#if SWATCH_DIFFERENCE
  if panel < 3u { color = 4.0 * abs(color - textureLoad(swatchPanels, pixel, 3u, 0).rgb); }
#endif
  return vec4f(color, 1.0);
}
