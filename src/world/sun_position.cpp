#include "world/sun_position.h"

#include <algorithm>
#include <cctype>
#include <chrono>

namespace farfield::world {
namespace {

/// Takes the start of `text` if it has the form of `pattern`, whose zeros stand for digits, and gives its numbers.
std::optional<glm::ivec4> takeFields(std::string_view& text, std::string_view pattern) {
  if (text.size() < pattern.size()) return std::nullopt;
  glm::ivec4 numbers(0);
  for (int i = 0, field = 0; i < int(pattern.size()); ++i) {
    const char found = text[size_t(i)], wanted = pattern[size_t(i)];
    if (wanted == '0' ? std::isdigit(static_cast<unsigned char>(found)) == 0 : found != wanted) return std::nullopt;
    if (wanted == '0') numbers[field] = numbers[field] * 10 + (found - '0');
    if (wanted != '0' && i > 0) ++field;
  }
  text.remove_prefix(pattern.size());
  return numbers;
}

/// In hours ahead of UTC.
std::optional<double> zoneOffset(std::string_view zone, double longitude) {
  if (zone.empty()) return longitude / 15;
  if (zone == "Z") return 0;
  const bool west = zone.starts_with('-');
  const auto offset = takeFields(zone, west ? "-00:00" : "+00:00");
  if (!offset || !zone.empty() || offset->x > 14 || offset->y > 59) return std::nullopt;
  return (west ? -1 : 1) * (offset->x + offset->y / 60.0);
}

/// Since noon UTC on 1 January 2000.
std::optional<double> daysSinceEpoch(std::string_view text, double longitude) {
  using namespace std::chrono;
  const auto date = takeFields(text, "0000-00-00");
  auto clock = takeFields(text, "T00:00");
  if (!clock) clock = takeFields(text, " 00:00");
  const int second = takeFields(text, ":00").value_or(glm::ivec4(0)).x;
  const auto offset = zoneOffset(text, longitude);
  if (!date || !clock || !offset || clock->x > 23 || clock->y > 59 || second > 60) return std::nullopt;
  const year_month_day calendar = year(date->x) / date->y / date->z;
  if (!calendar.ok()) return std::nullopt;
  const auto whole = (sys_days(calendar) - sys_days(year(2000) / 1 / 1)).count();
  return double(whole) + (clock->x + clock->y / 60.0 + second / 3600.0 - *offset - 12) / 24;
}

}  // namespace

// The Astronomical Almanac's short formulas, good to a hundredth of a degree for decades around 2000.
Result<SunPosition> sunPosition(dvec2 lonLat, std::string_view time) {
  using glm::radians, std::cos, std::sin;
  const auto days = daysSinceEpoch(time, lonLat.x);
  if (!days)
    return fail("'", time, "' is not a date and time. Write it as 2026-06-21T18:30 or 2026-06-21T18:30+02:00.");
  const double anomaly = radians(357.528 + 0.9856003 * *days);
  const double alongEcliptic = radians(280.460 + 0.9856474 * *days + 1.915 * sin(anomaly) + 0.020 * sin(2 * anomaly));
  const double tilt = radians(23.439 - 4e-7 * *days);
  const double rightAscension = std::atan2(cos(tilt) * sin(alongEcliptic), cos(alongEcliptic));
  const double declination = std::asin(sin(tilt) * sin(alongEcliptic));
  const double hourAngle = radians(280.46061837 + 360.98564736629 * *days + lonLat.x) - rightAscension;

  const double latitude = radians(lonLat.y);
  const double east = -cos(declination) * sin(hourAngle);
  const double north = sin(declination) * cos(latitude) - cos(declination) * cos(hourAngle) * sin(latitude);
  const double up = sin(declination) * sin(latitude) + cos(declination) * cos(hourAngle) * cos(latitude);
  return SunPosition{float(180 + glm::degrees(std::atan2(-east, -north))),
                     float(glm::degrees(std::asin(std::clamp(up, -1.0, 1.0))))};
}

}  // namespace farfield::world
