// The altitudes, in metres, over which each thins by a factor of e.
const kMoleculeScaleHeight: f32 = 8000.0;
const kAerosolScaleHeight: f32 = 2200.0;
// The mean cosines of the two lobes of aerosols' phase function.
const kBroadAureole: f32 = 0.6;
const kNarrowAureole: f32 = 0.92;
const kNarrowAureoleShare: f32 = 0.07;
// In radians.
const kSunRadius: f32 = 0.00465;
// With shadows, the share of ambient light that still comes from a direction blocked by ground or other trees.
// It stands for the sunlight that they pass on, so it turns the sky's blue to a warm green. The physical sky
// changes it towards dusk.
const kBlockedLight: vec3f = vec3f(0.56, 0.46, 0.22);
// The film curve: the share of grey mixed into each channel, the slope in the shadows, and the radiance that is shown
// as 1 - 1/e.
const kFilmCrosstalk: f32 = 0.03;
const kFilmContrast: f32 = 1.22;
const kFilmMiddle: f32 = 0.62;
// Colours so pure that a channel is under this share of their luminance look like paint, and are faded to it.
const kFilmLeastChannel: f32 = 0.22;
// At night, dim colours fade by this share to a blue of the same luminance, as they do for the eye's rods.
const kNightFading: f32 = 0.6;
const kNightTint: vec3f = vec3f(0.68, 1.0, 1.94);

// lighting/light.h as shaders see it.
struct LightUniform {
  toSun: vec3f,
  exposure: f32,
  sun: vec3f,
  night: f32,
  blocked: vec3f,
  // Irradiance as a polynomial of the normal, with terms 1, x, y, z, xy, yz, zx, xx - zz and 2yy - xx - zz.
  ambient: array<vec4f, 9>,
  // The horizontal unit vector towards the sun, and that from which the sky's tables count azimuths.
  sunBearing: vec2f,
  skyBearing: vec2f,
  // Per metre at sea level.
  moleculeExtinction: vec3f,
  aerosolExtinction: vec3f,
  shadedHaze: vec3f,
  // The sun's irradiance at the eye, and at the height of the clouds.
  sunAtEye: vec3f,
  sunAtClouds: vec3f,
  // What the flag PLAIN_SKY shows in place of the tables.
  background: vec3f,
}
