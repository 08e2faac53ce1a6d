// Pictures of radiance keep, in alpha, the distance along the view axis in this unit, which fits half floats.
const kStoredDistanceUnit: f32 = 32.0;
const kStoredSky: f32 = 60000.0;

struct ResolveUniform {
  // From positions relative to this frame's eye to the last frame's picture: (u, v, 1) times their distance.
  previousFromWorld: mat4x4f,
  jitter: vec2f,
  // The most that the frames so far may count for, in frames. Zero forgets them.
  memory: f32,
}

struct PresentUniform {
  // See Output.
  depthFromDistance: vec2f,
  size: vec2f,
  jitter: vec2f,
}
