#pragma once

#include <filesystem>

#include "builder/climate/panorama.h"
#include "builder/site_writer.h"
#include "core/progress.h"

namespace farfield::builder {

/// The [climate] table of a world.toml.
struct ClimateRecipe {
  /// Degrees. With `sky`, the azimuth turns the panorama.
  std::optional<float> sunAzimuth, sunElevation;
  /// Places the sun instead of the angles, such as "2026-06-21T18:30+02:00". Without an offset it is solar time.
  std::optional<std::string> time;
  /// One of world::kSeasonNames.
  std::string season{world::kSeasonNames.front()};
  /// An equirectangular .hdr or .exr.
  std::optional<std::filesystem::path> sky;
  float haze = world::Climate().haze, clouds = world::Climate().clouds;
  std::optional<float> cloudBase, mist;
  std::optional<float> waterLevel;
  /// All ground below that level is under water, and not only what the sea can reach.
  bool floodHollows = false;

  void fields(auto&& field) {
    field("sun_azimuth", sunAzimuth);
    field("sun_elevation", sunElevation);
    field("time", time);
    field("season", season);
    field("sky", sky);
    field("haze", haze);
    field("clouds", clouds);
    field("cloud_base", cloudBase);
    field("mist", mist);
    field("water_level", waterLevel);
    field("flood_hollows", floodHollows);
  }
};

struct CheckedClimate {
  ClimateRecipe recipe;
  std::optional<SplitPanorama> panorama;
};

/// Finds all that can be wrong with the recipe or its sky, which needs no terrain.
Result<CheckedClimate> checkClimate(const ClimateRecipe& recipe);

/// Places the sun, and adds the panorama to the site.
Result<world::Climate> buildClimate(const CheckedClimate& checked,
                                    const std::optional<world::Georeference>& georeference, SiteWriter& writer,
                                    const Progress& progress);

}  // namespace farfield::builder
