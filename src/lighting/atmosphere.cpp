#include "lighting/atmosphere.h"

#include <algorithm>
#include <utility>

#include "lighting/light.layout.h"
#include "lighting/table.h"

namespace farfield::lighting {
namespace {

constexpr auto kRadius = float(kEarthRadius);
constexpr float kAirDepth = 80'000;
constexpr float kAerosolAlbedo = 0.92f;
constexpr vec3 kOzoneAbsorption{2.1e-6f, 1.7e-6f, 0.1e-6f};
constexpr float kOzoneAltitude = 25'000, kOzoneHalfDepth = 15'000;

struct Medium {
  vec3 molecules, aerosols, extinction;
};

Medium mediumAt(float altitude) {
  const vec3 molecules = kMoleculeScattering * std::exp(-altitude / wgsl::kMoleculeScaleHeight);
  const vec3 aerosols = kAerosolExtinction * std::exp(-altitude / wgsl::kAerosolScaleHeight);
  const float ozone = std::max(0.0f, 1 - std::abs(altitude - kOzoneAltitude) / kOzoneHalfDepth);
  return {molecules, aerosols * kAerosolAlbedo, molecules + aerosols + ozone * kOzoneAbsorption};
}

float horizonSine(float altitude) { return -std::sqrt(altitude * (2 * kRadius + altitude)) / (kRadius + altitude); }

/// Calls `visit(from the Earth's centre, altitude, length)` for each step of a ray's path through the air.
void march(float altitude, vec3 direction, int steps, auto&& visit) {
  const float radius = kRadius + altitude;
  const float nearest = -radius * direction.y;
  const auto halfChord = [&](float level) {
    return std::sqrt(std::max(0.0f, nearest * nearest + (level - altitude) * (2 * kRadius + level + altitude)));
  };
  const bool lands = direction.y < horizonSine(altitude);
  const float length = lands ? nearest - halfChord(0) : nearest + halfChord(kAirDepth);
  // Steps are shortest where the air is thickest.
  const auto distanceAt = [&](int step) {
    const float share = float(step) / float(steps);
    return length * (lands ? share * (2 - share) : share * share);
  };
  for (int step = 0; step < steps; ++step) {
    const float from = distanceAt(step), to = distanceAt(step + 1);
    const vec3 point = vec3(0, radius, 0) + 0.5f * (from + to) * direction;
    visit(point, std::max(0.0f, glm::length(point) - kRadius), to - from);
  }
}

vec3 directionWithSine(float sine, float azimuth = 0) {
  const float cosine = std::sqrt(std::max(0.0f, 1 - sine * sine));
  return {cosine * std::cos(azimuth), sine, cosine * std::sin(azimuth)};
}

/// Dims `transmittance` by one step, and returns the length of that step as seen from the ray's start.
vec3 visibleLength(const Medium& medium, float length, vec3& transmittance) {
  const vec3 depth = medium.extinction * length;
  const vec3 passed = glm::exp(-depth);
  const vec3 mean = depth.b < 1e-3f ? 1.0f - 0.5f * depth : (1.0f - passed) / depth;
  return std::exchange(transmittance, transmittance * passed) * mean * length;
}

/// Columns run from the horizon to the zenith, and rows from sea level to space, both by squares.
vec3 transmittanceEntry(vec2 entry) {
  const float altitude = kAirDepth * entry.y * entry.y;
  const float sine = glm::mix(horizonSine(altitude) + 1e-5f, 1.0f, entry.x * entry.x);
  vec3 depth(0);
  march(altitude, directionWithSine(sine), 24,
        [&](vec3 /*point*/, float level, float length) { depth += mediumAt(level).extinction * length; });
  return glm::exp(-depth);
}

/// The logarithm of the mean radiance, over all directions, of light that has been scattered at least once.
vec3 multipleScatteringEntry(vec2 entry) {
  constexpr int kDirections = 32;
  constexpr float kGoldenAngle = 2.39996323f;
  const float altitude = kAirDepth * entry.y * entry.y;
  const vec3 toSun = directionWithSine(sineFromRow(entry.x));
  vec3 once(0), returned(0);
  for (int i = 0; i < kDirections; ++i) {
    const vec3 direction = directionWithSine(1 - (2 * float(i) + 1) / kDirections, kGoldenAngle * float(i));
    vec3 transmittance(1);
    march(altitude, direction, 10, [&](vec3 point, float level, float length) {
      const Medium medium = mediumAt(level);
      const vec3 scattered = (medium.molecules + medium.aerosols) * visibleLength(medium, length, transmittance);
      once += scattered * sunTransmittance(level, glm::dot(point, toSun) / (kRadius + level)) / (4 * kPi);
      returned += scattered;
    });
    if (direction.y < horizonSine(altitude)) {
      once += transmittance * kLandAlbedo * sunTransmittance(0, toSun.y) * std::max(toSun.y, 0.0f) / kPi;
    }
  }
  return glm::log(once / (float(kDirections) - returned) + 1e-9f);
}

vec3 multipleScattering(float altitude, float sunSine) {
  static const Table table = tabulate({25, 8}, multipleScatteringEntry);
  return glm::exp(lookUp(table, {rowFromSine(sunSine), std::sqrt(altitude / kAirDepth)}));
}

}  // namespace

vec3 sunTransmittance(float altitude, float sunSine) {
  static const Table table = tabulate({48, 24}, transmittanceEntry);
  const float horizon = horizonSine(altitude);
  const float above = (sunSine - horizon) / (1 - horizon);
  const float risen = glm::smoothstep(-wgsl::kSunRadius, wgsl::kSunRadius, above);
  return risen * lookUp(table, glm::sqrt(vec2(std::max(above, 0.0f), altitude / kAirDepth)));
}

Scattered scatterAlong(float altitude, vec3 direction, vec3 toSun) {
  const float cosine = glm::dot(direction, toSun);
  const float moleculePhase = 3 / (16 * kPi) * (1 + cosine * cosine);
  Scattered result;
  march(std::min(altitude, 0.99f * kAirDepth), direction, 16, [&](vec3 point, float level, float length) {
    const Medium medium = mediumAt(level);
    const float sunSine = glm::dot(point, toSun) / (kRadius + level);
    const vec3 sun = sunTransmittance(level, sunSine);
    const vec3 visible = visibleLength(medium, length, result.transmittance);
    result.smooth += visible * (medium.molecules * moleculePhase * sun +
                                (medium.molecules + medium.aerosols) * multipleScattering(level, sunSine));
    result.aureole += visible * medium.aerosols * sun;
  });
  return result;
}

float aureolePhase(float cosine) {
  // Henyey and Greenstein's function, for a broad lobe and for the narrow one of large particles.
  const auto lobe = [&](float g) {
    const float spread = 1 + g * g - 2 * g * cosine;
    return (1 - g * g) / (4 * kPi * spread * std::sqrt(spread));
  };
  return glm::mix(lobe(wgsl::kBroadAureole), lobe(wgsl::kNarrowAureole), wgsl::kNarrowAureoleShare);
}

}  // namespace farfield::lighting
