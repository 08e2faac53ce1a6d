#pragma once

#include <gmock/gmock.h>

#include "builder/terrain/build_terrain.h"
#include "stream/native/site_folder.h"
#include "support/folders.h"
#include "support/results.h"

namespace farfield::test {

using Values = std::function<double(int x, int y)>;

/// A raster file for GDAL to write. Its name's extension picks the format.
struct RasterSketch {
  std::string name = "ground.tif";
  ivec2 size{65};
  std::string type = "Float32";
  std::vector<Values> bands;
  std::string crs;
  /// As in GDAL: of the first pixel's corner.
  std::optional<std::array<double, 6>> transform;
  std::optional<double> nodata;
  double scale = 1, offset = 0;
  std::vector<std::string> options;
  /// Of the first bands.
  std::vector<std::string> descriptions, roles;
  /// The greys of a palette.
  std::vector<int> palette;
};

/// A north-up raster in UTM zone 31N with cells of 10 m.
RasterSketch utmRaster(Values heights, ivec2 size = ivec2(65));

/// Uneven ground that differs under any flip or turn.
double hills(int x, int y);

/// Writes inputs, builds a terrain of them, and reads it back as a site.
class TerrainTest : public testing::Test {
 protected:
  std::filesystem::path write(const RasterSketch& sketch);
  std::filesystem::path write(const std::string& name, std::string_view content);

  Status tryBuild(const builder::TerrainRecipe& recipe, std::span<const builder::MaskRecipe> masks = {});
  void build(const std::filesystem::path& source, const import::ElevationOptions& options = {});
  std::string refusal(const std::filesystem::path& source, const import::ElevationOptions& options = {});

  [[nodiscard]] const world::Terrain& terrain() const { return site->manifest().terrain; }
  [[nodiscard]] double heightAt(dvec2 position) const { return site->surface().at(position).value().height; }
  [[nodiscard]] dvec2 positionOf(ivec2 sample) const;
  /// Over the world's samples.
  [[nodiscard]] double worstMiss(const Values& expected, int stride = 1) const;

  ScratchFolder folder;
  std::string notes;
  std::shared_ptr<stream::SiteFolder> site;
};

}  // namespace farfield::test
