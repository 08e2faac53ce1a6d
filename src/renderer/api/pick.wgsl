var pickedDepths: texture_depth_2d;
var<uniform> pickedReach: f32;
// The first number of each is replaced with its depth.
var<storage, read_write> pickedPixels: array<vec2f>;

// A depth texture can only be copied whole.
@compute @workgroup_size(64)
fn readDepths(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&pickedPixels) { return; }
  let last = vec2f(textureDimensions(pickedDepths)) - 1.0;
  var least = 1.0;
  for (var i = 0; i < 9; i++) {
    let pixel = pickedPixels[id.x] + pickedReach * vec2f(vec2i(i % 3, i / 3) - 1);
    least = min(least, textureLoad(pickedDepths, vec2u(clamp(pixel, vec2f(), last)), 0));
  }
  pickedPixels[id.x].x = least;
}
