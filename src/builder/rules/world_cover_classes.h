#pragma once

#include <cmath>
#include <filesystem>

#include "import/letter_case.h"

/// ESA WorldCover is a map of the Earth's land in eleven classes.
namespace farfield::builder {

constexpr int kNoData = 0, kTrees = 10, kShrubs = 20, kGrassland = 30, kCropland = 40, kBuiltUp = 50, kBareGround = 60,
              kSnowAndIce = 70, kOpenWater = 80, kWetland = 90, kMangroves = 95, kMossAndLichen = 100;

inline bool isWorldCoverClass(float code) {
  return code == kMangroves || (code >= kTrees && code <= kMossAndLichen && std::fmod(code, 10.0f) == 0);
}

inline bool isNamedAsWorldCover(const std::filesystem::path& file) {
  return import::lowerCase(file.filename().string()).find("worldcover") != std::string::npos;
}

}  // namespace farfield::builder
