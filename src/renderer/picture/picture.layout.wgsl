struct ResolveUniform {
  // From positions relative to this frame's eye to the last frame's picture: (u, v, 1) times their distance.
  previousFromWorld: mat4x4f,
  jitter: vec2f,
  // The size of the output, its inverse, and the inverse of that of the frame.
  size: vec2f,
  perOutputPixel: vec2f,
  perPixel: vec2f,
  // The most that the frames so far may count for, in frames. Zero forgets them.
  memory: f32,
  // From this distance on, the eye's move since the last frame shifts nothing by a pixel, and nothing sways.
  calmFrom: f32,
  // Which half of the calm pixels this frame leaves unshaded: 0 or 1, or kShadeAll.
  resting: u32,
  // The least and the greatest (x, z), from the eye, of what has just been edited. That is shaded all the same.
  edited: vec4f,
}

const kShadeAll: u32 = 2u;

struct PresentUniform {
  // See Output.
  depthFromDistance: vec2f,
  size: vec2f,
  jitter: vec2f,
}

// The picture is metered at this many points each way.
const kMeterSide: u32 = 32u;
// Brighter points count as this, so that the sky does not hold the land dark.
const kBrightestMetered: f32 = 0.3;
// A picture whose metered luminance is under the key is brightened by a power of the shortfall, up to a limit.
const kAdaptationKey: f32 = 0.115;
const kAdaptationPower: f32 = 0.7;
const kMostAdaptation: f32 = 6.0;

struct MeterUniform {
  // The share of the way to its goal that adaptation goes in this frame.
  rate: f32,
}
