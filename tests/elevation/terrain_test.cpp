#include "elevation/terrain_test.h"

#include <gdal_priv.h>

#include "core/native/file.h"
#include "import/native/gdal.h"

namespace farfield::test {

RasterSketch utmRaster(Values heights, ivec2 size) {
  return {.size = size,
          .bands = {std::move(heights)},
          .crs = "EPSG:32631",
          .transform = {{400000, 10, 0, 4700000, 0, -10}}};
}

double hills(int x, int y) { return 500 + 0.7 * x - 0.3 * y + 30 * std::sin(x / 9.0) * std::cos(y / 13.0); }

std::filesystem::path TerrainTest::write(const RasterSketch& sketch) {
  import::startGdal();
  GDALDriverManager& drivers = *GetGDALDriverManager();
  const GDALDatasetUniquePtr memory(drivers.GetDriverByName("MEM")->Create(
      "", sketch.size.x, sketch.size.y, int(sketch.bands.size()), GDALGetDataTypeByName(sketch.type.c_str()), nullptr));
  for (int number = 0; const Values& values : sketch.bands) {
    std::vector<double> samples(size_t(sketch.size.x) * size_t(sketch.size.y));
    for (size_t i = 0; i < samples.size(); ++i) samples[i] = values(int(i) % sketch.size.x, int(i) / sketch.size.x);
    GDALRasterBand& band = *memory->GetRasterBand(++number);
    EXPECT_EQ(band.RasterIO(GF_Write, 0, 0, sketch.size.x, sketch.size.y, samples.data(), sketch.size.x, sketch.size.y,
                            GDT_Float64, 0, 0),
              CE_None);
    if (sketch.nodata) band.SetNoDataValue(*sketch.nodata);
    if (sketch.scale != 1) band.SetScale(sketch.scale);
    if (sketch.offset != 0) band.SetOffset(sketch.offset);
  }
  for (int number = 0; const std::string& text : sketch.descriptions)
    memory->GetRasterBand(++number)->SetDescription(text.c_str());
  for (int number = 0; const std::string& role : sketch.roles) {
    memory->GetRasterBand(++number)->SetColorInterpretation(GDALGetColorInterpretationByName(role.c_str()));
  }
  GDALColorTable table;
  for (const int grey : sketch.palette) {
    const GDALColorEntry entry{short(grey), short(grey), short(grey), 255};
    table.SetColorEntry(table.GetColorEntryCount(), &entry);
  }
  if (!sketch.palette.empty()) memory->GetRasterBand(1)->SetColorTable(&table);
  if (sketch.transform) memory->SetGeoTransform(GDALGeoTransform(sketch.transform->data()));
  if (OGRSpatialReference crs; !sketch.crs.empty() && crs.SetFromUserInput(sketch.crs.c_str()) == OGRERR_NONE) {
    crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    memory->SetSpatialRef(&crs);
  }
  auto path = folder / sketch.name;
  std::filesystem::create_directories(path.parent_path());
  const std::map<std::filesystem::path, const char*> formats{
      {".png", "PNG"}, {".jpg", "JPEG"}, {".asc", "AAIGrid"}, {".tif", "GTiff"}};
  const char* format = formats.at(path.extension());
  const GDALDatasetUniquePtr file(drivers.GetDriverByName(format)->CreateCopy(
      path.string().c_str(), memory.get(), FALSE, CPLStringList(sketch.options).List(), nullptr, nullptr));
  EXPECT_TRUE(file) << import::gdalMessage();
  return path;
}

std::filesystem::path TerrainTest::write(const std::string& name, std::string_view content) {
  std::filesystem::create_directories((folder / name).parent_path());
  must(writeFile(folder / name, content));
  return folder / name;
}

Status TerrainTest::tryBuild(const builder::TerrainRecipe& recipe, std::span<const builder::MaskRecipe> masks) {
  notes.clear();
  const Progress progress{.note = [this](std::string_view line) { notes += concat(line, "\n"); }};
  FF_TRY(const auto writer, builder::SiteWriter::open(folder / "site", progress));
  world::Manifest manifest;
  FF_TRY(manifest.terrain, builder::buildTerrain(recipe, masks, *writer, progress));
  FF_CHECK(writer->commit(manifest));
  FF_TRY(site, stream::SiteFolder::open(folder / "site"));
  return {};
}

void TerrainTest::build(const std::filesystem::path& source, const import::ElevationOptions& options) {
  must(tryBuild({{source}, options}));
}

std::string TerrainTest::refusal(const std::filesystem::path& source, const import::ElevationOptions& options) {
  return errorOf(tryBuild({{source}, options}));
}

dvec2 TerrainTest::positionOf(ivec2 sample) const {
  return terrain().heights.origin + dvec2(sample) * terrain().heights.spacing;
}

double TerrainTest::worstMiss(const Values& expected, int stride) const {
  world::Surface surface = site->surface();
  double worst = 0;
  for (int y = 0; y < terrain().heights.samples.y; y += stride) {
    for (int x = 0; x < terrain().heights.samples.x; x += stride) {
      worst = std::max(worst, std::abs(surface.height(positionOf({x, y})).value() - expected(x, y)));
    }
  }
  return worst;
}

}  // namespace farfield::test
