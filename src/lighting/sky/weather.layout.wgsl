// Waves repeat over this many metres, which lets shaders place them exactly anywhere in the world.
const kWavePeriod: f32 = 512.0;
// And over this many seconds.
const kWaveCycle: f32 = 512.0;
// Of the picture of noise, in texels.
const kNoiseSide: f32 = 256.0;
// The pattern of the clouds repeats over this many metres, and no cloud is taller than the second.
const kCloudRepeat: f32 = 38400.0;
const kTallestCloud: f32 = 1900.0;
// All the stars that are drawn. Those past the end of the list are too faint to be told apart, and lie at random.
const kStarCount: u32 = 7000u;

struct WeatherUniform {
  // The eye's (x, z) within the waves' period, and the time within their cycle.
  waveOrigin: vec2f,
  waveSeconds: f32,
  waves: f32,
  // How far the eye is above the sea; and under the surface of a lake or river, or zero.
  overWater: f32,
  underInland: f32,
  // The (x, z) of the start view, which clouds do not shade.
  sunnySpot: vec2f,
  // The eye within the clouds' pattern, and the level of that pattern above which there is cloud.
  cloudEye: vec3f,
  cloudThreshold: f32,
  // How far they have drifted since the last frame.
  cloudStep: vec3f,
  cloudBase: f32,
  // One for an eye on ground that rises into them, around which they part.
  cloudParting: f32,
  // See Heavens.
  worldFromStars: mat4x4f,
  toMoon: vec3f,
  toTrueSun: vec3f,
  // At this hour, from 0 to 2.
  valleyMist: f32,
  // The width of the mist along the world's edge; zero for none.
  mistWidth: f32,
  // The top of the cloud that the world stands in.
  mistAltitude: f32,
  // SkyImage::kKnee.
  imageKnee: f32,
  // Zero until the panorama has arrived.
  imageShare: f32,
}
