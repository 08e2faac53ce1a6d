// Turns a decoded image into the first two mips of `modelColors` in model.wgsl, and any of those into its padded form.
#include "core/math.wgsl"
#include "gpu/fullscreen.wgsl"
#include "impostor/model.layout.wgsl"
#include "impostor/padding.wgsl"

var decodedImage: texture_2d<f32>;
var<uniform> imageMaterial: ModelMaterial;
var premultipliedMip: texture_2d<f32>;

fn decodedTexel(texel: vec2u) -> vec4f {
  let stored = textureLoad(decodedImage, min(texel, textureDimensions(decodedImage) - 1u), 0);
  return vec4f(linearFromSrgb(stored.rgb), select(1.0, stored.a, imageMaterial.alphaCutoff > 0.0));
}

@fragment
fn premultiply(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let texel = decodedTexel(vec2u(pixel.xy));
  return vec4f(texel.rgb * texel.a, texel.a);
}

@fragment
fn countCovered(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  var sum = vec4f(0.0);
  for (var i = 0u; i < 4u; i++) {
    let texel = decodedTexel(vec2u(pixel.xy) * 2u + vec2u(i & 1u, i >> 1u));
    sum += vec4f(texel.rgb, 1.0) * step(imageMaterial.alphaCutoff, texel.a * imageMaterial.color.a);
  }
  return sum / 4.0;
}

// Gives the bytes of sRGB.
@fragment
fn straighten(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let size = vec2i(textureDimensions(premultipliedMip));
  let own = textureLoad(premultipliedMip, vec2i(pixel.xy), 0);
  var sum = vec4f(0.0);
  for (var i = 0; i < 9; i++) {
    let neighbour = textureLoad(premultipliedMip, (vec2i(pixel.xy) + paddingOffset(i) + size) % size, 0);
    let weight = paddingWeights(paddingOffset(i), own.a, neighbour.a);
    sum += own * (weight.x / max(own.a, 0.002)) + neighbour * (weight.y / max(neighbour.a, 0.002));
  }
  return vec4f(srgbFromLinear(sum.rgb / max(sum.a, 1e-9)), own.a);
}
