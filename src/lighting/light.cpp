#include "lighting/light.h"

#include <algorithm>

#include "lighting/ambient.h"
#include "lighting/atmosphere.h"
#include "lighting/light.layout.h"

namespace farfield::lighting {
namespace {

constexpr ivec2 kViewPanoramaSize{25, 49}, kDomePanoramaSize{17, 17};
constexpr double kHighestEye = 60'000;
constexpr float kNaturalSunIntensity = 3;
// Stands for the light of clouds and of slopes around, and for a photographer's lifting of the shadows.
constexpr float kSkylightBoost = 1.5f;
// Air in a shadow is lit by the sky above it and the far darker land below.
constexpr float kShadedHazeShare = 0.7f;
// A lower sun leaves the sky as it is at this elevation: deep dusk, in which the land can still be seen.
constexpr float kLowestSunDegrees = -7;
// What a panorama shows at and below its horizon is not air, so haze takes its colour from this far above.
constexpr float kImageHazeSine = 0.12f;

/// In a frame whose -Z points to the sun's bearing.
vec3 panoramaDirection(vec2 entry) {
  const float azimuth = 2 * kPi * (entry.x - 0.5f), sine = sineFromRow(entry.y);
  const float cosine = std::sqrt(1 - sine * sine);
  return {cosine * std::sin(azimuth), sine, -cosine * std::cos(azimuth)};
}

vec3 panoramaRadiance(const Light& light, const Panorama& panorama, vec3 direction) {
  const vec2 bearing = light.sunBearing;
  const float azimuth = std::atan2(bearing.x * direction.z - bearing.y * direction.x, glm::dot(bearing, xz(direction)));
  const vec2 entry(0.5f + azimuth / (2 * kPi), rowFromSine(direction.y));
  return lookUp(panorama.smooth, entry) +
         lookUp(panorama.aureole, entry) * aureolePhase(glm::dot(direction, light.toSun));
}

Panorama smoothPanorama(ivec2 size, auto&& radianceAt) {
  return {tabulate(size, [&](vec2 entry) { return radianceAt(panoramaDirection(entry)); }), Table(size)};
}

Panorama evenPanorama(vec3 radiance) { return {Table({2, 2}, radiance), Table({2, 2})}; }

vec3 imageRadiance(const world::SkyImage& image, vec3 direction) {
  constexpr ivec2 kSize = world::SkyImage::kDomeSize;
  const vec2 share(0.5f + std::atan2(direction.x, -direction.z) / (2 * kPi), std::acos(direction.y) / kPi);
  const vec2 texel = share * vec2(kSize) - 0.5f;
  const vec2 f = glm::fract(texel);
  const auto at = [&](int right, int down) {
    const ivec2 cell = ivec2(glm::floor(texel)) + ivec2(right, down);
    const int index = std::clamp(cell.y, 0, kSize.y - 1) * kSize.x + (cell.x + kSize.x) % kSize.x;
    return image.dome[size_t(index)];
  };
  return glm::mix(glm::mix(at(0, 0), at(1, 0), f.x), glm::mix(at(0, 1), at(1, 1), f.x), f.y);
}

Air blankAir(ivec2 size) { return {.sky = {Table(size), Table(size)}, .haze = {Table(size), Table(size)}}; }

/// One row of the sky and haze of the physical atmosphere. Below the horizon, the sky is haze without end.
void scatterRow(const Light& light, float altitude, float thickness, int y, Air& air) {
  const ivec2 size = air.sky.smooth.size;
  const vec3 toSun(0, light.toSun.y, -glm::length(xz(light.toSun)));
  const float horizon = -std::sqrt(2 * altitude / float(kEarthRadius));
  for (int x = 0; x <= size.x / 2; ++x) {
    const vec3 direction = panoramaDirection(vec2(x, y) / vec2(size - 1));
    const Scattered ray = scatterAlong(altitude, direction, toSun);
    const vec3 hazeGain = light.gain / glm::max(1.0f - ray.transmittance, 1e-4f);
    const vec3 opacity = 1.0f - glm::pow(ray.transmittance, vec3(std::max(thickness, 1.0f)));
    const vec3 skyGain = direction.y <= horizon ? hazeGain : hazeGain * opacity;
    for (const int column : {x, size.x - 1 - x}) {
      air.sky.smooth.at(column, y) = ray.smooth * skyGain;
      air.sky.aureole.at(column, y) = ray.aureole * skyGain;
      air.haze.smooth.at(column, y) = ray.smooth * hazeGain;
      air.haze.aureole.at(column, y) = ray.aureole * hazeGain;
    }
  }
}

// The air is the Earth's, so a world that lies far above or below sea level is lit from the nearest altitude in it.
float altitudeInAir(double altitude, double highest) { return float(std::clamp(altitude, 20.0, highest)); }

vec3 skyIrradiance(const Light& light) { return irradianceOn(ambientPolynomial(light), {0, 1, 0}); }

/// Like a photographer, it makes up for some of the loss of light towards dusk, but not for all.
float exposureFor(float irradiance) {
  constexpr float kNoonIrradiance = 0.9f, kNoonExposure = 7.2f, kAdaptation = 0.36f;
  return kNoonExposure * std::pow(kNoonIrradiance / irradiance, kAdaptation);
}

void scale(Panorama& panorama, vec3 factor) {
  for (Table* table : {&panorama.smooth, &panorama.aureole}) {
    for (vec3& radiance : table->pixels) radiance *= factor;
  }
}

void addPhysicalSky(const Settings& settings, Light& light) {
  const float altitude = altitudeInAir(settings.groundAltitude, 4000);
  light.sun = sunTransmittance(altitude, light.toSun.y);
  Air overLand = blankAir(kDomePanoramaSize);
  for (int y = 0; y < kDomePanoramaSize.y; ++y) scatterRow(light, altitude, 1, y, overLand);
  light.dome = overLand.sky;

  // White is balanced most of the way to the noon sun, which so stays a little warm.
  const vec3 noon = sunTransmittance(altitude, 1);
  const vec3 onLand = light.sun * glm::mix(std::max(light.toSun.y, 0.0f), 1.0f, 0.25f) + skyIrradiance(light);
  light.gain = exposureFor(luminance(onLand)) * glm::pow(luminance(noon) / noon, vec3(0.6f));
  light.sun *= light.gain;
  scale(light.dome, light.gain * kSkylightBoost);

  // Until sunset, clouds take the sun's colour from lower than they are drawn, so they glow through the evening.
  const float cloudHeight = glm::mix(5000.0f, 1000.0f, glm::smoothstep(-0.05f, 0.04f, light.toSun.y));
  light.sunAtClouds = light.gain * sunTransmittance(altitude + cloudHeight, light.toSun.y);
}

/// As behind a graduated filter, land gets an exposure of its own, so that it and the sky both keep their colour: more
/// under a low sun, and less where the ground is bright, as sand and many scanned materials are.
void exposeLand(const Settings& settings, Light& light) {
  constexpr float kSunBoost = 2.4f, kSkyBoost = 1.8f, kMeadowBrightness = 0.115f, kLeastShare = 0.45f;
  const float dusk = 1 - glm::smoothstep(0.0f, 0.45f, light.toSun.y);
  const float share = std::max(kMeadowBrightness / std::max(settings.groundBrightness, kMeadowBrightness), kLeastShare);
  light.sun *= share * glm::mix(1.0f, kSunBoost, dusk);
  scale(light.dome, vec3(share * glm::mix(1.0f, kSkyBoost, dusk)));
}

float meanDensity(float from, float to, float scaleHeight) {
  const float climb = std::max(std::abs(to - from) / scaleHeight, 1e-3f);
  return std::exp(-std::max(std::min(from, to), 0.0f) / scaleHeight) * (1 - std::exp(-climb)) / climb;
}

}  // namespace

Light placeSun(const Settings& settings) {
  constexpr ivec2 kDome = world::SkyImage::kDomeSize;
  const bool hasImage = settings.skyImage && settings.skyImage->dome.size() == size_t(kDome.x) * kDome.y;
  Light light{.kind = settings.sky == Sky::Image && !hasImage ? Sky::Physical : settings.sky,
              .exposure = settings.exposure,
              .toneMap = settings.toneMap};
  const float azimuth = glm::radians(settings.sunAzimuth);
  const float lowest = light.kind == Sky::Physical ? kLowestSunDegrees : -90;
  const float elevation = glm::radians(std::clamp(settings.sunElevation, lowest, 90.0f));
  light.sunBearing = {std::sin(azimuth), -std::cos(azimuth)};
  const vec2 level = light.sunBearing * std::cos(elevation);
  light.toSun = {level.x, std::sin(elevation), level.y};
  return light;
}

Light makeLight(const Settings& settings, double eyeAltitude) {
  Light light = placeSun(settings);
  if (light.kind == Sky::Hemisphere) {
    light.sun = vec3(settings.sunIntensity);
    light.dome = evenPanorama(settings.skyColor / kPi);
    light.ground = settings.groundColor / kPi;
    light.shadedHaze = settings.background;
  } else {
    if (light.kind == Sky::Physical) {
      addPhysicalSky(settings, light);
    } else {
      light.sun = settings.skyImage->sun;
      light.dome = smoothPanorama(kViewPanoramaSize, [&](vec3 d) { return imageRadiance(*settings.skyImage, d); });
    }
    light.shadedHaze = kShadedHazeShare * skyIrradiance(light) / kPi;
    exposeLand(settings, light);
    light.sun *= settings.sunIntensity / kNaturalSunIntensity;
    light.ground = kLandAlbedo * (light.sun * std::max(light.toSun.y, 0.0f) + skyIrradiance(light)) / kPi;
  }
  light.air = *AirInProgress(settings, light, eyeAltitude).advance(settings, light, kViewPanoramaSize.y);
  return light;
}

AirInProgress::AirInProgress(const Settings& settings, const Light& light, double eyeAltitude) {
  Air& air = air_;
  if (light.kind == Sky::Physical) {
    air = blankAir(kViewPanoramaSize);
    air.sunAtEye = light.gain * sunTransmittance(altitudeInAir(eyeAltitude, kHighestEye), light.toSun.y);
    rowsLeft_ = kViewPanoramaSize.y;
  } else if (light.kind == Sky::Image) {
    air.haze = smoothPanorama(kViewPanoramaSize, [&](vec3 d) {
      return imageRadiance(*settings.skyImage, {d.x, std::max(d.y, kImageHazeSine), d.z});
    });
    air.sky = smoothPanorama(kViewPanoramaSize, [&](vec3 d) {
      return imageRadiance(*settings.skyImage, {d.x, d.y < 0 ? kImageHazeSine : d.y, d.z});
    });
  } else {
    air.sky = air.haze = evenPanorama(settings.background);
  }
  air.eyeAltitude = float(eyeAltitude);
  air.moleculeExtinction = kMoleculeScattering * std::min(settings.haze, 1.0f);
  air.aerosolExtinction = kAerosolExtinction * settings.haze;
}

std::optional<Air> AirInProgress::advance(const Settings& settings, const Light& light, int rows) {
  for (; rows > 0 && rowsLeft_ > 0; --rows) {
    scatterRow(light, altitudeInAir(air_.eyeAltitude, kHighestEye), settings.haze, --rowsLeft_, air_);
  }
  return rowsLeft_ == 0 ? std::optional(air_) : std::nullopt;
}

vec3 ambientRadiance(const Light& light, vec3 direction) {
  return direction.y < 0 ? light.ground : panoramaRadiance(light, light.dome, direction);
}

vec3 skyRadiance(const Light& light, vec3 direction) { return panoramaRadiance(light, light.air.sky, direction); }

vec3 throughHaze(const Light& light, vec3 radiance, vec3 offset, float altitude, float sunlit) {
  const Air& air = light.air;
  const float distance = std::max(glm::length(offset), 1e-6f);
  const vec3 extinction = air.moleculeExtinction * meanDensity(air.eyeAltitude, altitude, wgsl::kMoleculeScaleHeight) +
                          air.aerosolExtinction * meanDensity(air.eyeAltitude, altitude, wgsl::kAerosolScaleHeight);
  const vec3 haze = glm::mix(light.shadedHaze, panoramaRadiance(light, air.haze, offset / distance), sunlit);
  return glm::mix(haze, radiance, glm::exp(-extinction * distance));
}

vec3 toneMapped(const Light& light, vec3 radiance) {
  const vec3 exposed = glm::max(radiance * light.exposure, 0.0f);
  if (light.toneMap == ToneMap::None) return glm::min(exposed, 1.0f);
  const float grey = luminance(exposed), least = std::min({exposed.r, exposed.g, exposed.b});
  const float fading = (wgsl::kFilmLeastChannel * grey - least) / (grey - least + 1e-6f);
  const vec3 mixed = glm::mix(exposed, vec3(grey), std::max(fading, 0.0f) + wgsl::kFilmCrosstalk);
  const vec3 density = glm::pow(mixed / wgsl::kFilmMiddle, vec3(wgsl::kFilmContrast));
  return 1.0f - glm::exp(-density);
}

}  // namespace farfield::lighting
