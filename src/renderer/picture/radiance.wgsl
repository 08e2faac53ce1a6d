#include "renderer/picture/display.wgsl"
#include "renderer/picture/picture.layout.wgsl"

// What the pass before made, and what this one makes; see kStoredDistanceUnit.
var radianceIn: texture_2d<f32>;
var radianceOut: texture_storage_2d<rgba16float, write>;

// `along` is the distance along the view axis.
fn storeRadiance(pixel: vec2u, radiance: vec3f, along: f32) {
#if TO_DISPLAY
  textureStore(display, pixel, vec4f(displayColor(radiance, pixel), 1.0));
#else
  textureStore(radianceOut, pixel, min(vec4f(radiance, along / kStoredDistanceUnit), vec4f(kStoredSky)));
#endif
}
