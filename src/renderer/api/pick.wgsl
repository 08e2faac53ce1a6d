var pickedDepths: texture_depth_2d;
var<uniform> pickedPixel: vec2u;
var<storage, read_write> pickedDepth: f32;

// A depth texture can only be copied whole.
@compute @workgroup_size(1)
fn readDepth() {
  pickedDepth = textureLoad(pickedDepths, pickedPixel, 0);
}
