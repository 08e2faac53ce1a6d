#include "lighting/sky/weather.h"

#include <algorithm>

#include "lighting/sky/noise_texture.h"
#include "lighting/sky/weather.layout.h"
#include "world/water.h"

namespace farfield::lighting {
namespace {

constexpr double kMistShareOfWorld = 0.07;
constexpr float kCloudsOverSummit = 3500, kLowestClouds = 6000;
// Elevation data gives the sea as exactly its level, which must count as under water.
constexpr double kWaterOverLevel = 0.02;

std::vector<double> rimAltitudes(const world::Climate& climate, world::Surface surface) {
  constexpr int kPointsPerSide = 16;
  const Region extent = surface.terrain().heights.extent();
  const double resolution = glm::length(extent.size());
  std::vector<double> altitudes;
  for (int i = 0; i < kPointsPerSide; ++i) {
    const double along = double(i) / kPointsPerSide;
    for (const dvec2 share : {dvec2(along, 0), dvec2(1, along), dvec2(1 - along, 1), dvec2(0, 1 - along)}) {
      const dvec2 position = glm::mix(extent.low, extent.high, share);
      const auto ground = surface.at(position, resolution);
      const auto dry = world::isDryLand(climate, surface, position, resolution);
      if (!ground || !dry) return {};
      altitudes.push_back(*dry ? INFINITY : ground->height);
    }
  }
  return altitudes;
}

/// Zero above it. It asks for no fine tile from a height at which there can be none.
float depthUnderInlandWater(stream::Site& site, dvec3 eye) {
  if (!site.hasInlandWater()) return 0;
  world::Surface surface = site.surface();
  const auto above = world::inlandWaterAt(surface, xz(eye), INFINITY);
  if (!above || above->outside >= 0 || above->level <= eye.y) return 0;
  const auto ground = surface.height(xz(eye));
  const auto water = ground ? world::inlandWaterAt(surface, xz(eye), *ground) : std::nullopt;
  return water ? float(std::max(water->level - eye.y, 0.0)) : 0;
}

}  // namespace

Weather::Weather(gpu::Device& device, stream::Site& site, const Settings& settings)
    : site_(site), settings_(settings), sampler_(device.createSampler({.repeat = true})) {
  if (!settings.skyImage) return;
  blank_ = device.createTexture({.label = "sky"});
  imageRequest_ =
      site.loadImage(device, settings.skyImage->picture, stream::kVisibleDetail, [this](gpu::Texture image) {
        image_ = std::move(image);
        return Status();
      });
}

bool Weather::openSea() {
  if (!settings_.water) return false;
  if (rim_.empty()) rim_ = rimAltitudes(site_.manifest().climate, site_.surface());
  const auto submerged = [&](double altitude) { return altitude < settings_.waterLevel + kWaterOverLevel; };
  return 3 * size_t(std::ranges::count_if(rim_, submerged)) > rim_.size();
}

gpu::Scope Weather::update(gpu::Frame& frame, Sky sky, bool inlandWater) {
  const bool clouds = sky == Sky::Physical && settings_.clouds > 0;
  const bool mist = settings_.worldEdge == WorldEdge::Mist && settings_.haze > 0;
  if (!noise_ && (clouds || mist || settings_.water || inlandWater)) noise_ = makeNoiseTexture(frame.commands);

  const world::Terrain& terrain = site_.manifest().terrain;
  const dvec2 size = terrain.heights.extent().size();
  const wgsl::WeatherUniform uniform{
      .waveOrigin = glm::mod(xz(frame.view.eye), double(wgsl::kWavePeriod)),
      .waveSeconds = float(glm::mod(frame.seconds, double(wgsl::kWaveCycle))),
      .waves = settings_.waves,
      .overWater = float(frame.view.eye.y - settings_.waterLevel - kWaterOverLevel),
      .underInland = inlandWater ? depthUnderInlandWater(site_, frame.view.eye) : 0,
      .sunnySpot = xz(site_.manifest().start.eye),
      .cloudCover = settings_.clouds,
      .cloudAltitude = std::max(terrain.heightRange().y + kCloudsOverSummit, kLowestClouds),
      .mistWidth = mist && !openSea() ? float(kMistShareOfWorld * std::min(size.x, size.y)) : 0,
      .mistAltitude = terrain.heightRange().x,
      .imageKnee = world::SkyImage::kKnee,
      .imageShare = image_ ? 1.0f : 0.0f};
  return gpu::Scope()
      .set("weather", frame.commands.uniform(uniform))
      .set("skyNoise", noise_)
      .set("skyImage", image_ ? image_ : blank_)
      .set("repeatSampler", sampler_)
      .define("SKY_IMAGE", sky == Sky::Image)
      .define("CLOUDS", clouds)
      .define("EDGE_MIST", mist)
      .define("CLOUD_SEA", mist && sky != Sky::Hemisphere)
      .define("SEA", settings_.water)
      .define("WATER", settings_.water || inlandWater);
}

}  // namespace farfield::lighting
