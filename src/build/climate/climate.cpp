#include "build/climate/climate.h"

namespace farfield::build {

Result<world::Climate> buildClimate(const ClimateRecipe& recipe,
                                    const std::optional<world::Georeference>& /*georeference*/, SiteWriter& /*writer*/,
                                    const Progress& /*progress*/) {
  world::Climate climate{.haze = recipe.haze, .clouds = recipe.clouds, .waterLevel = recipe.waterLevel};
  climate.sunAzimuth = recipe.sunAzimuth.value_or(climate.sunAzimuth);
  climate.sunElevation = recipe.sunElevation.value_or(climate.sunElevation);
  return climate;
}

}  // namespace farfield::build
