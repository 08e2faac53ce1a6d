#pragma once

#include <array>
#include <string_view>

#include "core/season.h"

namespace farfield::world {

struct Manifest;

enum class SeasonName { Date, Spring, Summer, Autumn, Winter };
inline constexpr std::array<std::string_view, 5> kSeasonNames{"date", "spring", "summer", "autumn", "winter"};

/// At the world's latitude, or at one that suits its biome. SeasonName::Date takes the day from `time`, which is
/// written as for sunPosition, and is summer if that is empty.
Season seasonOf(const Manifest& manifest, SeasonName name, std::string_view time);

}  // namespace farfield::world
