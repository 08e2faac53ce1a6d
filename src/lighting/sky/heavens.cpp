#include "lighting/sky/heavens.h"

#include <array>

namespace farfield::lighting {
namespace {

/// The Astronomical Almanac's short series, good to a third of a degree. In the Earth's radii and the ecliptic's axes.
dvec3 moonOnEcliptic(double centuries) {
  // Amplitude, phase and rate, in degrees.
  constexpr std::array<dvec3, 10> kTerms{{{6.29, 135.0, 477198.87},
                                          {-1.27, 259.3, -413335.36},
                                          {0.66, 235.7, 890534.22},
                                          {0.21, 269.9, 954397.74},
                                          {-0.19, 357.5, 35999.05},
                                          {-0.11, 186.5, 966404.03},
                                          {5.13, 93.3, 483202.02},
                                          {0.28, 228.2, 960400.89},
                                          {-0.28, 318.3, 6003.15},
                                          {-0.17, 217.6, -407332.21}}};
  constexpr size_t kLongitudeTerms = 6;
  constexpr double kMeanDistance = 60.3;
  dvec2 angles(218.32 + 481267.881 * centuries, 0);
  for (size_t i = 0; i < kTerms.size(); ++i) {
    (i < kLongitudeTerms ? angles.x : angles.y) +=
        kTerms[i].x * std::sin(glm::radians(kTerms[i].y + kTerms[i].z * centuries));
  }
  angles = glm::radians(angles);
  return kMeanDistance * dvec3(std::cos(angles.y) * dvec2(std::cos(angles.x), std::sin(angles.x)), std::sin(angles.y));
}

dvec3 poleAt(double latitude) { return directionOf({0, float(latitude)}); }

}  // namespace

dvec3 directionOf(world::SunPosition angles) {
  const double azimuth = glm::radians(double(angles.azimuth)), elevation = glm::radians(double(angles.elevation));
  return {std::cos(elevation) * std::sin(azimuth), std::sin(elevation), -std::cos(elevation) * std::cos(azimuth)};
}

dvec3 turnedWithSky(dvec3 direction, double latitude, double seconds) {
  const double angle = glm::radians(seconds / 240);
  const dvec3 pole = poleAt(latitude), axial = pole * glm::dot(pole, direction);
  return axial + std::cos(angle) * (direction - axial) + std::sin(angle) * glm::cross(direction, pole);
}

Heavens heavensOf(const Settings& settings) {
  // Noon at Greenwich on 20 March 2000, and the equinox's slide along the ecliptic, in radians a century.
  constexpr double kEquinoxDays = 79, kPrecession = 0.02438;
  const dvec3 toSun = directionOf({settings.sunAzimuth, settings.sunElevation}), pole = poleAt(settings.place.y);
  const double hourAngle = glm::degrees(std::atan2(-toSun.x, toSun.z * pole.y - toSun.y * pole.z));
  const auto days = world::daysSinceEpoch(settings.timeOfSun(), settings.place.x);
  const glm::dmat3 axes = days ? world::worldFromEcliptic(settings.place, *days)
                               : world::worldFromEcliptic({hourAngle, settings.place.y}, kEquinoxDays);
  const double centuries = days.value_or(0) / 36525;
  const dvec3 equinox = axes * dvec3(std::cos(kPrecession * centuries), std::sin(kPrecession * centuries), 0);
  return {.toSun = toSun,
          .toMoon = days ? glm::normalize(axes * moonOnEcliptic(centuries) - dvec3(0, 1, 0)) : -toSun,
          .worldFromStars = glm::dmat3(equinox, glm::cross(axes[2], equinox), axes[2]),
          .solarHour = float(12 + hourAngle / 15)};
}

}  // namespace farfield::lighting
