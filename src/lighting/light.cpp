#include "lighting/light.h"

#include <algorithm>

#include "lighting/ambient.h"
#include "lighting/atmosphere.h"

namespace farfield::lighting {
namespace {

constexpr ivec2 kViewPanoramaSize{25, 49}, kDomePanoramaSize{17, 17};
constexpr double kHighestEye = 60'000;
constexpr float kNaturalSunIntensity = 3;
// Stands for the light of clouds and of slopes around, and for a photographer's lifting of the shadows.
constexpr float kSkylightBoost = 1.5f;
// Air in a shadow is lit by the sky above it and the far darker land below.
constexpr float kShadedHazeShare = 0.7f;
// Under this sine of its elevation the sun lights no cloud, and the moon takes its place.
constexpr float kLowestSun = -0.1f;
// Night is shown as eyes that are used to it see it, which is far brighter than it is. These are after exposure: the
// irradiance of the full moon, the radiance of the horizon without and with it, and the stars' light on the land.
constexpr vec3 kFullMoon{0.21f, 0.25f, 0.32f};
constexpr vec3 kStarlitAir{0.0036f, 0.0052f, 0.0090f}, kMoonlitAir{0.0055f, 0.0095f, 0.0170f};
constexpr vec3 kStarlight{0.036f, 0.046f, 0.066f};
// What a panorama shows at and below its horizon is not air, so haze takes its colour from this far above.
constexpr float kImageHazeSine = 0.12f;

/// In a frame whose -Z points to the sun's bearing.
vec3 panoramaDirection(vec2 entry) {
  const float azimuth = 2 * kPi * (entry.x - 0.5f), sine = sineFromRow(entry.y);
  const float cosine = std::sqrt(1 - sine * sine);
  return {cosine * std::sin(azimuth), sine, -cosine * std::cos(azimuth)};
}

vec3 panoramaRadiance(const Light& light, const Panorama& panorama, vec3 direction) {
  const vec2 bearing = light.skyBearing;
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

/// One from a sun under about 3 degrees to zero from one over 25.
float goldenness(const Light& light) { return 1 - glm::smoothstep(0.05f, 0.42f, light.heavens.toSun.y); }

/// The sine that the sun's colours are worked out for. It is lower than the true one, since the clean air of the model
/// would keep for the last minutes of the day what real evenings, and photographs, show for an hour.
float colouringSine(const Light& light) {
  const float sine = light.heavens.toSun.y;
  return sine > 0 ? sine * (1 - 0.55f * goldenness(light)) : sine;
}

/// One row of the sky and haze of the physical atmosphere. Below the horizon, the sky is haze without end.
void scatterRow(const Light& light, float altitude, float thickness, int y, Air& air) {
  const ivec2 size = air.sky.smooth.size;
  const float sine = colouringSine(light), twilight = glm::smoothstep(-0.3f, -0.12f, sine);
  const vec3 toSun(0, sine, -std::sqrt(std::max(1 - sine * sine, 0.0f)));
  // Film shows the sky of the golden hour, and so its shadows, as cooler than the sunlight beside them.
  const vec3 tint = glm::mix(vec3(1), vec3(0.97f, 1.03f, 1.2f), goldenness(light));
  const float horizon = -std::sqrt(2 * altitude / float(kEarthRadius));
  for (int x = 0; x <= size.x / 2; ++x) {
    const vec3 direction = panoramaDirection(vec2(x, y) / vec2(size - 1));
    const Scattered ray = scatterAlong(altitude, direction, toSun);
    const vec3 gain = light.gain * twilight / glm::max(1.0f - ray.transmittance, 1e-4f);
    const vec3 smooth = ray.smooth * gain * tint + light.nightGlow;
    const vec3 aureole = light.byMoon ? 0.025f * light.moonlight : ray.aureole * gain;
    const vec3 opacity =
        direction.y <= horizon ? vec3(1) : 1.0f - glm::pow(ray.transmittance, vec3(std::max(thickness, 1.0f)));
    for (const int column : {x, size.x - 1 - x}) {
      air.sky.smooth.at(column, y) = smooth * opacity;
      air.sky.aureole.at(column, y) = aureole * opacity;
      air.haze.smooth.at(column, y) = smooth;
      air.haze.aureole.at(column, y) = aureole;
    }
  }
}

// The air is the Earth's, so a world that lies far above or below sea level is lit from the nearest altitude in it.
float altitudeInAir(double altitude, double highest) { return float(std::clamp(altitude, 20.0, highest)); }

vec3 skyIrradiance(const Light& light) { return irradianceOn(ambientPolynomial(light), {0, 1, 0}); }

/// Like a photographer, it makes up for some of the loss of light towards dusk, but not for all.
float exposureFor(float irradiance) {
  constexpr float kNoonIrradiance = 0.9f, kNoonExposure = 7.2f, kAdaptation = 0.36f, kDimmest = 1e-4f;
  return kNoonExposure * std::pow(kNoonIrradiance / (irradiance + kDimmest), kAdaptation);
}

void scale(Panorama& panorama, vec3 factor) {
  for (Table* table : {&panorama.smooth, &panorama.aureole}) {
    for (vec3& radiance : table->pixels) radiance *= factor;
  }
}

void addNight(Light& light) {
  const Heavens& heavens = light.heavens;
  const float dusk = glm::smoothstep(0.0f, 0.12f, -heavens.toSun.y);
  const float moon = heavens.moonPhase() * glm::smoothstep(-0.02f, 0.12f, heavens.toMoon.y);
  light.night = glm::smoothstep(0.05f, 0.2f, -heavens.toSun.y);
  light.nightGlow = dusk * (kStarlitAir + moon * kMoonlitAir);
  light.moonlight = kFullMoon * moon * glm::smoothstep(0.0f, 0.07f, kLowestSun - heavens.toSun.y);
  for (vec3& radiance : light.dome.smooth.pixels) radiance += dusk * kStarlight;
  if (light.byMoon) light.sun = light.sunAtClouds = light.moonlight;
}

void addPhysicalSky(const Settings& settings, Light& light) {
  const float altitude = altitudeInAir(settings.groundAltitude, 4000), sine = colouringSine(light);
  light.sun = sunTransmittance(altitude, sine);
  Air overLand = blankAir(kDomePanoramaSize);
  for (int y = 0; y < kDomePanoramaSize.y; ++y) scatterRow(light, altitude, 1, y, overLand);
  light.dome = overLand.sky;

  // White is balanced most of the way to the noon sun, which so stays a little warm.
  const vec3 noon = sunTransmittance(altitude, 1);
  const vec3 onLand = light.sun * glm::mix(std::max(sine, 0.0f), 1.0f, 0.25f) + skyIrradiance(light);
  light.gain =
      exposureFor(luminance(onLand)) * (1 + 0.25f * goldenness(light)) * glm::pow(luminance(noon) / noon, vec3(0.6f));
  light.sun *= light.gain;
  scale(light.dome, light.gain * kSkylightBoost);

  // After sunset, clouds take the sun's colour from higher than they are drawn, so they glow into the dusk.
  const float cloudHeight = glm::mix(7000.0f, 500.0f, glm::smoothstep(-0.05f, 0.03f, sine));
  light.sunAtClouds = light.gain * sunTransmittance(altitude + cloudHeight, sine);
}

/// As behind a graduated filter, land gets an exposure of its own, so that it and the sky both keep their colour: more
/// under a low sun, and less where the ground is bright, as sand and many scanned materials are.
void exposeLand(const Settings& settings, Light& light) {
  constexpr float kSunBoost = 2.4f, kSkyBoost = 1.5f, kMeadowBrightness = 0.115f, kLeastShare = 0.45f;
  const float dusk = 1 - glm::smoothstep(0.0f, 0.45f, light.heavens.toSun.y);
  const float share = std::max(kMeadowBrightness / std::max(settings.groundBrightness, kMeadowBrightness), kLeastShare);
  light.sun *= share * glm::mix(1.0f, kSunBoost, dusk);
  scale(light.dome, vec3(share * glm::mix(1.0f, kSkyBoost, dusk)));
}

/// What leaves and slopes pass on is the sun's light: green and bright at noon, amber under a low sun, and the sky's
/// own blue once it has set. At night there is more of it, so that a wood can be walked.
vec3 blockedLight(const Light& light) {
  constexpr vec3 kEvening{0.62f, 0.36f, 0.17f}, kSunless{0.36f, 0.38f, 0.36f}, kNight{0.85f};
  return glm::mix(glm::mix(kSunless, kNight, light.night), glm::mix(wgsl::kBlockedLight, kEvening, goldenness(light)),
                  glm::smoothstep(-0.02f, 0.07f, light.heavens.toSun.y));
}

Light lightOnLand(const Settings& settings) {
  Light light{.exposure = settings.exposure, .toneMap = settings.toneMap};
  if (placeSun(settings, light).kind == Sky::Hemisphere) {
    light.sun = vec3(settings.sunIntensity);
    light.dome = evenPanorama(settings.skyColor / kPi);
    light.ground = settings.groundColor / kPi;
    light.shadedHaze = settings.background;
    return light;
  }
  if (light.kind == Sky::Physical) {
    addPhysicalSky(settings, light);
  } else {
    light.sun = settings.skyImage->sun;
    light.dome = smoothPanorama(kViewPanoramaSize, [&](vec3 d) { return imageRadiance(*settings.skyImage, d); });
  }
  light.shadedHaze = kShadedHazeShare * skyIrradiance(light) / kPi;
  exposeLand(settings, light);
  if (light.kind == Sky::Physical) {
    addNight(light);
    light.shadedHaze += kShadedHazeShare * light.nightGlow;
    light.blocked = blockedLight(light);
  }
  light.sun *= settings.sunIntensity / kNaturalSunIntensity;
  light.ground = kLandAlbedo * (light.sun * std::max(light.toSun.y, 0.0f) + skyIrradiance(light)) / kPi;
  return light;
}

float meanDensity(float from, float to, float scaleHeight) {
  const float climb = std::max(std::abs(to - from) / scaleHeight, 1e-3f);
  return std::exp(-std::max(std::min(from, to), 0.0f) / scaleHeight) * (1 - std::exp(-climb)) / climb;
}

}  // namespace

Light& placeSun(const Settings& settings, Light& light) {
  constexpr ivec2 kDome = world::SkyImage::kDomeSize;
  const bool hasImage = settings.skyImage && settings.skyImage->dome.size() == size_t(kDome.x) * kDome.y;
  light.kind = settings.sky == Sky::Image && !hasImage ? Sky::Physical : settings.sky;
  light.heavens = heavensOf(settings);
  light.byMoon = light.kind == Sky::Physical && light.heavens.toSun.y < kLowestSun;
  light.toSun = light.byMoon ? light.heavens.toMoon : light.heavens.toSun;
  light.skyBearing = xz(directionOf({settings.sunAzimuth, 0}));
  light.sunBearing = light.byMoon ? glm::normalize(xz(light.toSun) + 1e-9f) : light.skyBearing;
  return light;
}

Light makeLight(const Settings& settings, double eyeAltitude) {
  return *LightInProgress(settings, eyeAltitude).advance(kViewPanoramaSize.y);
}

void approach(Light& light, const Light& goal, float share) {
  const auto colors = [](auto& of) {
    return std::array{&of.sun, &of.ground, &of.blocked, &of.shadedHaze, &of.sunAtClouds, &of.air.sunAtEye};
  };
  const auto tables = [](auto& of) {
    return std::array{&of.dome.smooth,     &of.dome.aureole,    &of.air.sky.smooth,
                      &of.air.sky.aureole, &of.air.haze.smooth, &of.air.haze.aureole};
  };
  for (size_t i = 0; i < colors(goal).size(); ++i)
    *colors(light)[i] = glm::mix(*colors(light)[i], *colors(goal)[i], share);
  for (size_t i = 0; i < tables(goal).size(); ++i) {
    const vec3* wanted = tables(goal)[i]->pixels.data();
    for (vec3& radiance : tables(light)[i]->pixels) radiance = glm::mix(radiance, *wanted++, share);
  }
  light.night = glm::mix(light.night, goal.night, share);
  light.air.eyeAltitude = goal.air.eyeAltitude;
}

LightInProgress::LightInProgress(const Settings& settings, double eyeAltitude)
    : light_(lightOnLand(settings)), haze_(settings.haze) {
  Air& air = light_.air;
  if (light_.kind == Sky::Physical) {
    air = blankAir(kViewPanoramaSize);
    const float altitude = altitudeInAir(eyeAltitude, kHighestEye);
    if (!light_.byMoon) air.sunAtEye = light_.gain * sunTransmittance(altitude, colouringSine(light_));
    rowsLeft_ = kViewPanoramaSize.y;
  } else if (light_.kind == Sky::Image) {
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

std::optional<Light> LightInProgress::advance(int rows) {
  for (; rows > 0 && rowsLeft_ > 0; --rows) {
    scatterRow(light_, altitudeInAir(light_.air.eyeAltitude, kHighestEye), haze_, --rowsLeft_, light_.air);
  }
  return rowsLeft_ == 0 ? std::optional(std::move(light_)) : std::nullopt;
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
  vec3 exposed = glm::max(radiance * light.exposure, 0.0f);
  if (light.toneMap == ToneMap::None) return glm::min(exposed, 1.0f);
  const float grey = luminance(exposed);
  exposed = glm::mix(exposed, grey * wgsl::kNightTint, wgsl::kNightFading * light.night / (1 + 16 * grey * grey));
  const float least = std::min({exposed.r, exposed.g, exposed.b});
  const float fading = (wgsl::kFilmLeastChannel * grey - least) / (grey - least + 1e-6f);
  const vec3 mixed = glm::mix(exposed, vec3(grey), std::max(fading, 0.0f) + wgsl::kFilmCrosstalk);
  const vec3 density = glm::pow(mixed / wgsl::kFilmMiddle, vec3(wgsl::kFilmContrast));
  return 1.0f - glm::exp(-density);
}

}  // namespace farfield::lighting
