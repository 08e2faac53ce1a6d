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

constexpr std::chrono::sys_days kEpochDay(std::chrono::year(2000) / 1 / 1);

}  // namespace

std::optional<double> daysSinceEpoch(std::string_view time, double longitude) {
  using namespace std::chrono;
  std::string_view text = time;
  const auto date = takeFields(text, "0000-00-00");
  auto clock = takeFields(text, "T00:00");
  if (!clock) clock = takeFields(text, " 00:00");
  const int second = takeFields(text, ":00").value_or(glm::ivec4(0)).x;
  const auto offset = zoneOffset(text, longitude);
  if (!date || !clock || !offset || clock->x > 23 || clock->y > 59 || second > 60) return std::nullopt;
  const year_month_day calendar = year(date->x) / date->y / date->z;
  if (!calendar.ok()) return std::nullopt;
  const auto whole = (sys_days(calendar) - kEpochDay).count();
  return double(whole) + (clock->x + clock->y / 60.0 + second / 3600.0 - *offset - 12) / 24;
}

std::string timeLater(std::string_view time, int seconds) {
  using namespace std::chrono;
  constexpr double kSecondsPerDay = 86400;
  const size_t zone = std::min(time.find_first_of("Z+-", 10), time.size());
  const double local =
      std::round((daysSinceEpoch(time.substr(0, zone), 0).value_or(0) + 0.5) * kSecondsPerDay) + seconds;
  const double whole = std::floor(local / kSecondsPerDay);
  const year_month_day date(kEpochDay + days(int(whole)));
  const auto second = unsigned(local - whole * kSecondsPerDay), years = unsigned(int(date.year()));
  const auto two = [](unsigned number) { return std::string{char('0' + number / 10 % 10), char('0' + number % 10)}; };
  return concat(two(years / 100), two(years), "-", two(unsigned(date.month())), "-", two(unsigned(date.day())), "T",
                two(second / 3600), ":", two(second / 60 % 60), ":", two(second % 60), time.substr(zone));
}

// These two are the Astronomical Almanac's short formulas, good to a hundredth of a degree for decades around 2000.
glm::dmat3 worldFromEcliptic(dvec2 lonLat, double days) {
  using glm::radians, std::cos, std::sin;
  const double sidereal = radians(280.46061837 + 360.98564736629 * days + lonLat.x);
  const double latitude = radians(lonLat.y), tilt = radians(23.439 - 4e-7 * days);
  const dvec3 pole(0, sin(latitude), -cos(latitude)), meridian(0, cos(latitude), sin(latitude));
  const dvec3 equinox = cos(sidereal) * meridian - dvec3(sin(sidereal), 0, 0);
  const dvec3 solstice = cos(tilt) * glm::cross(pole, equinox) + sin(tilt) * pole;
  return {equinox, solstice, glm::cross(equinox, solstice)};
}

dvec3 sunOnEcliptic(double days) {
  const double anomaly = glm::radians(357.528 + 0.9856003 * days);
  const double longitude =
      glm::radians(280.460 + 0.9856474 * days + 1.915 * std::sin(anomaly) + 0.020 * std::sin(2 * anomaly));
  return {std::cos(longitude), std::sin(longitude), 0};
}

SunPosition anglesOf(dvec3 direction) {
  return {float(180 + glm::degrees(std::atan2(-direction.x, direction.z))),
          float(glm::degrees(std::asin(std::clamp(direction.y, -1.0, 1.0))))};
}

Result<SunPosition> sunPosition(dvec2 lonLat, std::string_view time) {
  const auto days = daysSinceEpoch(time, lonLat.x);
  if (!days)
    return fail("'", time, "' is not a date and time. Write it as 2026-06-21T18:30 or 2026-06-21T18:30+02:00.");
  return anglesOf(worldFromEcliptic(lonLat, *days) * sunOnEcliptic(*days));
}

}  // namespace farfield::world
