#include "lighting/sky/weather.h"

#include <algorithm>
#include <utility>

#include "lighting/sky/noise_texture.h"
#include "lighting/sky/stars.h"
#include "lighting/sky/weather.layout.h"
#include "world/water.h"

namespace farfield::lighting {
namespace {

constexpr double kMistShareOfWorld = 0.07;
// In metres a second, in a fresh breeze. Billows rise through a cloud, which so keeps changing its shape.
constexpr dvec3 kCloudVelocity{11, 1.5, -4};
// Where the pattern starts, which makes a good sky for the demo.
constexpr dvec3 kFirstClouds{21660, 8190, 16560};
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
  if (site.manifest().edits.volumes && eye.y < ground.value_or(INFINITY)) return 0;
  const auto water = ground ? world::inlandWaterAt(surface, xz(eye), *ground) : std::nullopt;
  return water ? float(std::max(water->level - eye.y, 0.0)) : 0;
}

/// Mist gathers through the night, is thickest at sunrise, and is burnt off as the sun climbs.
float mistAtHour(float mist, const Heavens& heavens) {
  const float evening = 0.5f - 0.5f * std::cos((heavens.solarHour - 5) * kPi / 12);
  return std::max(2 * mist - std::max(glm::smoothstep(0.1f, 0.6f, heavens.toSun.y), 0.38f * evening), 0.0f);
}

}  // namespace

Weather::Weather(gpu::Device& device, stream::Site& site, const Settings& settings)
    : site_(site),
      settings_(settings),
      sampler_(device.createSampler({.repeat = true})),
      stars_(device.createBuffer("stars", brightStars())),
      blown_(kFirstClouds) {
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

dvec3 Weather::blow(const gpu::Frame& frame, float wind) {
  // After a pause they go on from where they were. The frames of a video are as far apart as they say.
  const double passed = frame.seconds - std::exchange(lastSeconds_, frame.seconds).value_or(frame.seconds);
  const double seconds = frame.immediate ? passed : std::clamp(passed, 0.0, 0.5);
  // At the day's own speed they would be a blur.
  const dvec3 step = kCloudVelocity * (wind * seconds * std::sqrt(std::max(std::abs(settings_.sunSpeed), 1.0f)));
  blown_ = glm::mod(blown_ + step, double(wgsl::kCloudRepeat));
  return step;
}

gpu::Scope Weather::update(gpu::Frame& frame, const Light& light, const terrain::Ground& ground, float wind) {
  const bool inlandWater = ground.inlandWater;
  const Sky sky = light.kind;
  const bool clouds = hasClouds(settings_, light);
  const bool mist = settings_.worldEdge == WorldEdge::Mist && settings_.haze > 0;
  const bool valleyMist = settings_.mist > 0 && settings_.haze > 0 && settings_.shadows && sky == Sky::Physical;
  if (!noise_ && (sky == Sky::Physical || mist || settings_.water || inlandWater))
    noise_ = makeNoiseTexture(frame.commands);
  if (!cloudMap_ && clouds) std::tie(cloudMap_, billows_) = makeCloudTextures(frame.commands);
  const dvec3 step = blow(frame, wind);

  const world::Terrain& terrain = site_.manifest().terrain;
  const dvec2 size = terrain.heights.extent().size();
  const wgsl::WeatherUniform uniform{
      .waveOrigin = glm::mod(xz(frame.view.eye), double(wgsl::kWavePeriod)),
      .waveSeconds = float(glm::mod(frame.seconds, double(wgsl::kWaveCycle))),
      .waves = settings_.waves,
      .overWater = float(frame.view.eye.y - settings_.waterLevel - kWaterOverLevel),
      .underInland = inlandWater ? depthUnderInlandWater(site_, frame.view.eye) : 0,
      .sunnySpot = xz(site_.manifest().start.eye),
      .cloudEye = glm::mod(frame.view.eye - blown_, double(wgsl::kCloudRepeat)),
      .cloudThreshold = 1.95f - 4.2f * settings_.clouds,
      .cloudStep = step,
      .cloudBase = settings_.cloudBase,
      .cloudParting = float(glm::smoothstep(-400.0, 0.0, frame.view.eye.y - settings_.cloudBase) *
                            (1 - glm::smoothstep(30.0, 400.0, double(ground.clearance)))),
      .worldFromStars = mat4(light.heavens.worldFromStars),
      .toMoon = light.heavens.toMoon,
      .toTrueSun = light.heavens.toSun,
      .valleyMist = mistAtHour(settings_.mist, light.heavens),
      .mistWidth = mist && !openSea() ? float(kMistShareOfWorld * std::min(size.x, size.y)) : 0,
      .mistAltitude = terrain.heightRange().x,
      .imageKnee = world::SkyImage::kKnee,
      .imageShare = image_ ? 1.0f : 0.0f};
  return gpu::Scope()
      .set("weather", frame.commands.uniform(uniform))
      .set("skyNoise", noise_)
      .set("cloudMap", cloudMap_)
      .set("cloudBillows", billows_)
      .set("brightStars", stars_)
      .set("skyImage", image_ ? image_ : blank_)
      .set("repeatSampler", sampler_)
      .define("SKY_IMAGE", sky == Sky::Image)
      .define("CLOUDS", clouds)
      .define("STARRY", sky == Sky::Physical)
      .define("VALLEY_MIST", valleyMist)
      .define("SHAFTS", settings_.shafts && settings_.haze > 0 && sky != Sky::Hemisphere)
      .define("EDGE_MIST", mist)
      .define("CLOUD_SEA", mist && sky != Sky::Hemisphere)
      .define("SEA", settings_.water)
      .define("WATER", settings_.water || inlandWater);
}

}  // namespace farfield::lighting
