// core/view.h as shaders see it. Positions are relative to the eye.
struct View {
  clipFromWorld: mat4x4f,
  sidePlanes: array<vec4f, 4>,
  forward: vec3f,
  nearPlane: f32,
  // The ray through the picture's top left corner, and its change per pixel.
  cornerRay: vec3f,
  focal: f32,
  rayPerColumn: vec3f,
  curvature: f32,
  rayPerRow: vec3f,
  pixelError: f32,
  // Rounded to float: good for altitudes and broad patterns, not for fine ones.
  eye: vec3f,
  seconds: f32,
  size: vec2u,
  // Differs every frame while anti-aliasing averages frames, and is zero otherwise.
  noiseSeed: u32,
  detail: f32,
  // See core/season.h. The flag SEASONS is set unless it is summer.
  bare: f32,
  turned: f32,
  fresh: f32,
  withered: f32,
  snowLine: f32,
}
