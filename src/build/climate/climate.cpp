#include "build/climate/climate.h"

#include "build/climate/panorama.h"
#include "core/native/file.h"
#include "core/native/webp.h"
#include "import/image_file.h"

namespace farfield::build {
namespace {

Result<SplitPanorama> storePanorama(std::span<const uint8_t> file, SiteWriter& writer) {
  // A small panorama is magnified so much that lossy blocks would show.
  constexpr int kWidestLossless = 1024;
  FF_TRY(const Raster<vec4> radiances, import::decodeImageFile(file));
  FF_TRY(SplitPanorama panorama, splitPanorama(radiances));
  const auto quality = panorama.picture.size.x > kWidestLossless ? std::optional(97.0f) : std::nullopt;
  FF_TRY(const Bytes picture, encodeWebp(panorama.picture, quality));
  FF_TRY(panorama.light.picture, writer.add(picture));
  return panorama;
}

}  // namespace

Result<world::Climate> buildClimate(const ClimateRecipe& recipe, const std::optional<world::Georeference>& georeference,
                                    SiteWriter& writer, const Progress& progress) {
  world::Climate climate{.haze = recipe.haze, .clouds = recipe.clouds, .waterLevel = recipe.waterLevel};
  world::SunPosition sun{climate.sunAzimuth, climate.sunElevation};
  if (recipe.time && (recipe.sunAzimuth || recipe.sunElevation || recipe.sky)) {
    return fail("`time` places the sun, and so do sun_azimuth, sun_elevation and sky. Remove either it or them.");
  }
  if (recipe.time) {
    FF_TRY(sun, world::sunPosition(georeference ? georeference->centre : world::kNowhereInParticular, *recipe.time));
    if (!georeference) progress.note("the world has no georeference, so the sun is placed as at 45 degrees north");
    if (sun.elevation < 0) progress.note(concat("at ", *recipe.time, " the sun is below the horizon"));
  }
  if (recipe.sky) {
    FF_TRY(const Bytes file, readFile(*recipe.sky));
    const auto panorama = storePanorama(file, writer);
    if (!panorama) return panorama.error().in(recipe.sky->string());
    climate.skyImage = panorama->light;
    sun = panorama->sun;
    progress.note(concat(recipe.sky->filename().string(), ": the sun is at azimuth ", std::round(sun.azimuth),
                         " and elevation ", std::round(sun.elevation)));
  }
  climate.sunAzimuth = recipe.sunAzimuth.value_or(sun.azimuth);
  climate.sunElevation = recipe.sunElevation.value_or(sun.elevation);
  FF_CHECK(climate.check());
  return climate;
}

}  // namespace farfield::build
