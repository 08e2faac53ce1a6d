// Waves repeat over this many metres, which lets shaders place them exactly anywhere in the world.
const kWavePeriod: f32 = 512.0;
// And over this many seconds.
const kWaveCycle: f32 = 512.0;
// Of the picture of noise, in texels.
const kNoiseSide: f32 = 256.0;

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
  cloudCover: f32,
  cloudAltitude: f32,
  // The width of the mist along the world's edge; zero for none.
  mistWidth: f32,
  // The top of the cloud that the world stands in.
  mistAltitude: f32,
  // SkyImage::kKnee.
  imageKnee: f32,
  // Zero until the panorama has arrived.
  imageShare: f32,
}
