struct MasonryBatch {
  // From positions relative to the eye.
  clipFromWorld: mat4x4f,
  // The eye, in whole metres and the rest.
  eyeWhole: vec3f,
  eyeFraction: vec3f,
}

// What a face is made of. A lower number is the ground layer that paves it. Texture coordinates are about metres.
// Its courses run along u.
const kStoneFinish: u32 = 255u;
// Plaster with windows, over a base of stone. v is zero at the eaves, and the occlusion counts the storeys under those.
const kWallFinish: u32 = 254u;
// Its rows run along u, and v grows from the ridge down.
const kRoofFinish: u32 = 253u;
const kPlainFinish: u32 = 252u;

// The metres that one window has. Each so many bays along u, the windows are of another style.
const kStorey: f32 = 2.8;
const kWindowBay: f32 = 3.0;
const kBaysPerStyle: u32 = 128u;
