#include "builder/climate/climate.h"

#include "core/native/file.h"
#include "core/native/webp.h"
#include "import/image_file.h"

namespace farfield::builder {
namespace {

Result<SplitPanorama> readPanorama(const std::filesystem::path& path) {
  FF_TRY(const Bytes file, readFile(path));
  const Result<Raster<vec4>> radiances = import::decodeImageFile(file);
  Result<SplitPanorama> panorama = radiances ? splitPanorama(*radiances) : radiances.error();
  if (!panorama) return panorama.error().in(path.string());
  return panorama;
}

Result<world::SkyImage> storePanorama(const SplitPanorama& panorama, SiteWriter& writer) {
  // A small panorama is magnified so much that lossy blocks would show.
  constexpr int kWidestLossless = 1024;
  const auto quality = panorama.picture.size.x > kWidestLossless ? std::optional(97.0f) : std::nullopt;
  FF_TRY(const Bytes picture, encodeWebp(panorama.picture, quality));
  world::SkyImage image = panorama.light;
  FF_TRY(image.picture, writer.add(picture));
  return image;
}

world::Climate statedClimate(const ClimateRecipe& recipe) {
  return {.sunAzimuth = recipe.sunAzimuth.value_or(world::Climate().sunAzimuth),
          .sunElevation = recipe.sunElevation.value_or(world::Climate().sunElevation),
          .time = recipe.time,
          .haze = recipe.haze,
          .clouds = recipe.clouds,
          .cloudBase = recipe.cloudBase,
          .mist = recipe.mist,
          .waterLevel = recipe.waterLevel};
}

}  // namespace

Result<CheckedClimate> checkClimate(const ClimateRecipe& recipe) {
  if (recipe.time && (recipe.sunAzimuth || recipe.sunElevation || recipe.sky)) {
    return fail("`time` places the sun, and so do sun_azimuth, sun_elevation and sky. Remove either it or them.");
  }
  if (recipe.time) FF_CHECK(world::sunPosition(world::kNowhereInParticular, *recipe.time));
  FF_CHECK(statedClimate(recipe).check());
  CheckedClimate checked{recipe};
  if (recipe.sky) {
    FF_TRY(checked.panorama, readPanorama(*recipe.sky));
  }
  return checked;
}

Result<world::Climate> buildClimate(const CheckedClimate& checked,
                                    const std::optional<world::Georeference>& georeference, SiteWriter& writer,
                                    const Progress& progress) {
  const ClimateRecipe& recipe = checked.recipe;
  world::Climate climate = statedClimate(recipe);
  climate.season =
      world::SeasonName(std::ranges::find(world::kSeasonNames, recipe.season) - world::kSeasonNames.begin());
  world::SunPosition sun{climate.sunAzimuth, climate.sunElevation};
  if (recipe.time) {
    FF_TRY(sun, world::sunPosition(georeference ? georeference->centre : world::kNowhereInParticular, *recipe.time));
    if (!georeference) progress.note("the world has no georeference, so the sun is placed as at 45 degrees north");
    if (sun.elevation < 0) progress.note(concat("at ", *recipe.time, " the sun is below the horizon"));
  }
  if (checked.panorama) {
    FF_TRY(climate.skyImage, storePanorama(*checked.panorama, writer));
    sun = checked.panorama->sun;
    progress.note(concat(recipe.sky->filename().string(), ": the sun is at azimuth ", std::round(sun.azimuth),
                         " and elevation ", std::round(sun.elevation)));
  }
  climate.sunAzimuth = recipe.sunAzimuth.value_or(sun.azimuth);
  climate.sunElevation = recipe.sunElevation.value_or(sun.elevation);
  FF_CHECK(climate.check());
  return climate;
}

}  // namespace farfield::builder
