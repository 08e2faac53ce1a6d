#include "world/climate.h"

#include <algorithm>

namespace farfield::world {

Status Climate::check() const {
  const auto within = [](const char* name, float value, float low, float high) -> Status {
    if (value >= low && value <= high) return {};
    return fail(name, " is ", value, ". Give a number from ", low, " to ", high, ".");
  };
  FF_CHECK(within("sun_azimuth", sunAzimuth, -360, 360));
  FF_CHECK(within("sun_elevation", sunElevation, -90, 90));
  FF_CHECK(within("haze", haze, 0, kThickestHaze));
  FF_CHECK(within("clouds", clouds, 0, 1));
  FF_CHECK(within("water_level", waterLevel.value_or(0), -kHighestWater, kHighestWater));
  FF_CHECK(within("cloud_base", cloudBase.value_or(0), -kHighestWater, kHighestWater));
  FF_CHECK(within("mist", mist.value_or(0), 0, 1));
  if (!skyImage) return {};

  const auto isLight = [](vec3 c) { return std::min({c.r, c.g, c.b}) >= 0 && std::max({c.r, c.g, c.b}) <= 1e4f; };
  const bool whole = skyImage->dome.size() == size_t(SkyImage::kDomeSize.x) * SkyImage::kDomeSize.y;
  if (!whole || !isLight(skyImage->sun) || !std::ranges::all_of(skyImage->dome, isLight)) {
    return fail("its sky image is damaged");
  }
  return {};
}

}  // namespace farfield::world
