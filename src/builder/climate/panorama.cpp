#include "builder/climate/panorama.h"

#include <algorithm>

namespace farfield::builder {
namespace {

using Radiances = Raster<vec3>;

constexpr int kWidestPicture = 4096;
// Light within this angle of the brightest point, beyond that of the sky around it, is the sun's.
constexpr float kSunDegrees = 6, kSurroundDegrees = 9;
// The irradiance of land and the mean radiance of the sky that look well exposed; neither is exceeded.
constexpr float kExposedIrradiance = 4.4f, kExposedSky = 0.38f;

vec3 pixelDirection(ivec2 pixel, ivec2 size) {
  const vec2 share = (vec2(pixel) + 0.5f) / vec2(size);
  const float azimuth = 2 * kPi * (share.x - 0.5f), polar = kPi * share.y;
  return {std::sin(polar) * std::sin(azimuth), std::cos(polar), -std::sin(polar) * std::cos(azimuth)};
}

/// Calls `visit(radiance, direction, steradians)` for each pixel.
void forEachDirection(Radiances& panorama, auto&& visit) {
  const ivec2 size = panorama.size;
  for (int y = 0; y < size.y; ++y) {
    const float steradians = 2 * kPi * kPi * std::sin(kPi * (float(y) + 0.5f) / float(size.y)) / float(size.x * size.y);
    for (int x = 0; x < size.x; ++x) visit(panorama.at(x, y), pixelDirection({x, y}, size), steradians);
  }
}

/// Half floats overflow to infinity in the sun, and some tools leave NaNs and negative values.
vec3 usableRadiance(vec3 stored) {
  constexpr float kLargestHalf = 65504;
  const vec3 finite = glm::mix(stored, glm::sign(stored) * kLargestHalf, glm::isinf(stored));
  return glm::max(glm::mix(finite, vec3(0), glm::isnan(stored)), 0.0f);
}

template <class Pixel>
Radiances averagedTo(const Raster<Pixel>& from, ivec2 size) {
  Radiances to(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const ivec2 first = ivec2(x, y) * from.size / size;
      const ivec2 end = glm::max((ivec2(x, y) + 1) * from.size / size, first + 1);
      for (int row = first.y; row < end.y; ++row) {
        for (int column = first.x; column < end.x; ++column) to.at(x, y) += usableRadiance(from.at(column, row));
      }
      to.at(x, y) /= float((end.x - first.x) * (end.y - first.y));
    }
  }
  return to;
}

/// Above the horizon, and after averaging, so that neither a reflection nor one hot pixel wins.
vec3 brightestDirection(const Radiances& panorama) {
  const Radiances coarse = averagedTo(panorama, glm::min(panorama.size, ivec2(256, 128)));
  const auto sky = std::span(coarse.pixels).first(coarse.pixels.size() / 2);
  const auto index = int(std::ranges::max_element(sky, {}, [](vec3 c) { return luminance(c); }) - sky.begin());
  return pixelDirection({index % coarse.size.x, index / coarse.size.x}, coarse.size);
}

struct Sun {
  vec3 direction, irradiance;
};

Sun takeSunFrom(Radiances& panorama) {
  const vec3 brightest = brightestDirection(panorama);
  const float inner = std::cos(glm::radians(kSunDegrees)), outer = std::cos(glm::radians(kSurroundDegrees));
  vec3 surround(0);
  forEachDirection(panorama, [&](vec3 radiance, vec3 direction, float /*steradians*/) {
    const float cosine = glm::dot(direction, brightest);
    if (cosine > outer && cosine <= inner) surround = glm::max(surround, radiance);
  });
  dvec3 moment = dvec3(brightest) * 1e-20, irradiance(0);
  forEachDirection(panorama, [&](vec3& radiance, vec3 direction, float steradians) {
    if (glm::dot(direction, brightest) <= inner) return;
    const vec3 excess = glm::max(radiance - surround, 0.0f);
    radiance = glm::min(radiance, surround);
    irradiance += excess * steradians;
    moment += direction * (luminance(excess) * steradians);
  });
  return {glm::normalize(moment), irradiance};
}

/// The factor that exposes the panorama well, or nothing if its sky is black.
std::optional<float> exposureOf(Radiances& sunless, const Sun& sun) {
  double onLand = luminance(sun.irradiance) * glm::mix(std::max(sun.direction.y, 0.0f), 1.0f, 0.25f), meanSky = 0;
  forEachDirection(sunless, [&](vec3 radiance, vec3 direction, float steradians) {
    if (direction.y < 0) return;
    onLand += luminance(radiance) * direction.y * steradians;
    meanSky += luminance(radiance) * steradians / (2 * kPi);
  });
  if (!(onLand > 1e-20)) return std::nullopt;
  return float(1 / std::max(onLand / kExposedIrradiance, meanSky / kExposedSky));
}

void turnToMiddle(Radiances& panorama, float azimuthDegrees) {
  const int width = panorama.size.x;
  const int shift = int(std::lround(azimuthDegrees / 360 * float(width))) % width;
  for (auto row = panorama.pixels.begin(); row != panorama.pixels.end(); row += width) {
    std::rotate(row, row + shift, row + width);
  }
}

Image encodedPicture(const Radiances& panorama, float exposure) {
  Image picture(panorama.size);
  std::ranges::transform(panorama.pixels, picture.pixels.begin(), [&](vec3 radiance) {
    const vec3 exposed = radiance * exposure;
    return Rgba(glm::round(255.0f * glm::sqrt(exposed / (exposed + world::SkyImage::kKnee))), 255);
  });
  return picture;
}

}  // namespace

Result<SplitPanorama> splitPanorama(const Raster<vec4>& panorama) {
  if (panorama.size.y < 2 || std::abs(panorama.size.x - 2 * panorama.size.y) > panorama.size.x / 50) {
    return fail("it has ", panorama.size.x, " x ", panorama.size.y,
                " pixels, so it is not a whole panorama. Export the sky as equirectangular, twice as wide as high.");
  }
  Radiances whole = averagedTo(panorama, panorama.size / divideRoundingUp(panorama.size.x, kWidestPicture));
  Radiances sunless = whole;
  const Sun sun = takeSunFrom(sunless);
  const auto exposure = exposureOf(sunless, sun);
  if (!exposure) return fail("its upper half is black, so it gives no light. Use a panorama of the sky.");

  const world::SunPosition position{180 + glm::degrees(std::atan2(-sun.direction.x, sun.direction.z)),
                                    glm::degrees(std::asin(sun.direction.y))};
  turnToMiddle(whole, position.azimuth);
  turnToMiddle(sunless, position.azimuth);
  std::vector<vec3> dome = averagedTo(sunless, world::SkyImage::kDomeSize).pixels;
  for (vec3& radiance : dome) radiance *= *exposure;
  return SplitPanorama{{.dome = dome, .sun = sun.irradiance * *exposure}, encodedPicture(whole, *exposure), position};
}

}  // namespace farfield::builder
