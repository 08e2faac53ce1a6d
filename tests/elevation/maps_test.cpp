#include <cpl_string.h>
#include <cpl_vsi.h>

#include "core/native/file.h"
#include "elevation/terrain_test.h"
#include "import/raster/locate.h"

namespace farfield::test {
namespace {

using testing::HasSubstr;
using Maps = TerrainTest;

double plane(int x, int y) { return -40 + 0.5 * x + 0.25 * y; }

/// On the WGS 84 ellipsoid, east and north.
dvec2 metresPerDegree(double latitude) {
  const double radians = glm::radians(latitude), w = std::sqrt(1 - 0.00669438 * std::pow(std::sin(radians), 2));
  return glm::radians(6378137.0) * dvec2(std::cos(radians) / w, (1 - 0.00669438) / (w * w * w));
}

double roundHill(dvec2 metres, double radius) { return 1000 * std::exp(-glm::dot(metres, metres) / (radius * radius)); }

TEST_F(Maps, AnyShapeKeepsItsExtentAndItsSamples) {
  for (const ivec2 size : {ivec2(2), ivec2(257), ivec2(258, 3), ivec2(700, 300), ivec2(5, 1030)}) {
    build(write(utmRaster(hills, size)));
    EXPECT_EQ(terrain().heights.extent().high, 5.0 * dvec2(size - 1));
    EXPECT_LT(worstMiss(hills), 0.01);
  }
}

TEST_F(Maps, APlaneStaysAPlaneUpToItsEdge) {
  build(write(utmRaster(plane, {2, 2})));
  EXPECT_NEAR(heightAt({-2.5, 2.5}), -40 + 0.5 * 0.25 + 0.25 * 0.75, 1e-3);
}

TEST_F(Maps, CodecsPredictorsScaleAndOffsetGiveTheHeightsThatGdalReads) {
  for (const char* codec : {"COMPRESS=LZW", "COMPRESS=DEFLATE", "COMPRESS=ZSTD"}) {
    RasterSketch sketch = utmRaster([](int x, int y) { return (hills(x, y) - 300) / 0.02; });
    sketch.type = "Int16";
    sketch.scale = 0.02;
    sketch.offset = 300;
    sketch.options = {codec, "PREDICTOR=2", "TILED=YES"};
    build(write(sketch));
    EXPECT_LT(worstMiss(hills), 0.011) << codec;
  }
}

TEST_F(Maps, EveryKindOfNodataIsCountedAndFilledWithoutAPit) {
  for (const double nodata : {double(NAN), -9999.0, -32768.0, 32767.0, -3.4028234663852886e38, -3.4e38}) {
    for (const bool declared : {true, false}) {
      RasterSketch sketch =
          utmRaster([&](int x, int y) { return x >= 21 && x < 44 && y >= 9 && y < 30 ? nodata : plane(x, y); });
      if (declared) sketch.nodata = nodata;
      build(write(sketch));
      EXPECT_EQ(terrain().voids, 23U * 21) << nodata;
      EXPECT_LT(worstMiss(plane), 0.05) << nodata;
    }
  }
}

TEST_F(Maps, AVoidAcrossManyTilesOfALargeGridHasNoSeam) {
  build(
      write(utmRaster([](int x, int y) { return glm::distance(vec2(x, y), vec2(1000, 900)) < 400 ? NAN : plane(x, y); },
                      {2100, 2100})));
  EXPECT_NEAR(double(terrain().voids), kPi * 400 * 400, 200);
  EXPECT_LT(worstMiss(plane, 7), 2);
  for (int i = 500; i < 1500; ++i) {
    for (const ivec2 sample : {ivec2(i, 1000), ivec2(1100, i)}) {
      ASSERT_LT(glm::distance(site->surface().at(positionOf(sample))->gradient, vec2(0.05, 0.025)), 0.02) << i;
    }
  }
}

TEST_F(Maps, NothingButNodataIsAnError) {
  EXPECT_THAT(refusal(write(utmRaster([](int, int) { return -9999; }))),
              HasSubstr("ground.tif: every sample is nodata"));
}

TEST_F(Maps, FlippedAndTurnedRastersComeOutNorthUp) {
  RasterSketch southUp = utmRaster([](int x, int y) { return hills(x, 39 - y); }, {65, 40});
  southUp.transform = {400000, 10, 0, 4699600, 0, 10};
  RasterSketch transposed = utmRaster([](int x, int y) { return hills(y, x); }, {40, 65});
  transposed.transform = {400000, 0, 10, 4700000, -10, 0};
  for (const RasterSketch& sketch : {southUp, transposed}) {
    build(write(sketch));
    EXPECT_EQ(terrain().heights.samples, ivec2(65, 40));
    EXPECT_LT(worstMiss(hills), 0.01);
  }
}

TEST_F(Maps, ARotatedRasterSlopesTheWayTheMapDoes) {
  const double c = 10 * std::cos(0.5), s = 10 * std::sin(0.5);
  RasterSketch sketch = utmRaster([&](int x, int y) { return 0.2 * (c * x + s * y); });
  sketch.transform = {400000, c, s, 4700000, s, -c};
  build(write(sketch));
  EXPECT_NEAR(heightAt({100, 0}) - heightAt({-100, 0}), 40, 0.05);
  EXPECT_NEAR(heightAt({0, 100}) - heightAt({0, -100}), 0, 0.05);
}

TEST_F(Maps, ARoundHillStaysRoundInDegreesWebMercatorAndFeet) {
  const auto hillOn = [](dvec2 cell, double unit) -> Values {
    return [=](int x, int y) { return roundHill(dvec2(x - 100, y - 100) * cell, 1000) / unit; };
  };
  const double mercatorNorth = 6378137 * std::asinh(std::tan(glm::radians(60.0)));
  const dvec2 perMercator = metresPerDegree(60) * dvec2(1, 0.5) / glm::radians(6378137.0);
  for (const RasterSketch& sketch : std::vector<RasterSketch>{{"a.tif",
                                                               ivec2(201),
                                                               "Float32",
                                                               {hillOn(metresPerDegree(60) * 5e-4, 1)},
                                                               "EPSG:4326",
                                                               {{9.94975, 5e-4, 0, 60.05025, 0, -5e-4}}},
                                                              {"a.tif",
                                                               ivec2(201),
                                                               "Float32",
                                                               {hillOn(perMercator * 60.0, 1)},
                                                               "EPSG:3857",
                                                               {{0, 60, 0, mercatorNorth + 6030, 0, -60}}},
                                                              {"a.tif",
                                                               ivec2(201),
                                                               "Float32",
                                                               {hillOn(dvec2(30.48), 0.3048)},
                                                               "EPSG:2229",
                                                               {{6.5e6, 100, 0, 1.9e6, 0, -100}}}}) {
    build(write(sketch));
    for (const dvec2 at : {dvec2(0), dvec2(800, 0), dvec2(0, 800), dvec2(-600, 500)}) {
      EXPECT_NEAR(heightAt(at), roundHill(at, 1000), 0.5) << sketch.crs;
    }
  }
}

TEST_F(Maps, AWideGridOfDegreesIsReprojectedAndKeepsItsPlaces) {
  const Values ground = [](int x, int y) { return 3.0 * x + y; };
  build(write({"a.tif", ivec2(201), "Float32", {ground}, "EPSG:4326", {{178.99, 0.02, 0, 72.01, 0, -0.02}}}));
  const world::Georeference& place = *terrain().georeference;
  for (const double latitude : {68.2, 71.8}) {
    const double distance = glm::distance(place.positionOf({179.5, latitude}), place.positionOf({-179.5, latitude}));
    EXPECT_NEAR(distance / metresPerDegree(latitude).x, 1, 0.001);
    EXPECT_NEAR(heightAt(place.positionOf({-179, latitude})), 300 + (72 - latitude) / 0.02, 0.1);
  }
}

TEST_F(Maps, CoordinatesOfAnySystemLandOnTheirSample) {
  RasterSketch sketch = utmRaster(hills, {101, 101});
  sketch.transform = {499500, 1000, 0, 100500, 0, -1000};
  build(write(sketch));
  // UTM zone 31 has its false easting of 500 km at 3 degrees east.
  EXPECT_LT(glm::distance(terrain().georeference->positionOf({3, 0}), dvec2(-50000, 50000)), 0.005);
  std::vector<dvec2> points{{531000, 88000}};
  must(import::locate(terrain(), "", points));
  EXPECT_LT(glm::distance(points[0], positionOf({31, 12})), 0.005);
  EXPECT_THAT(errorOf(import::locate(terrain(), "EPSG:none", points)), HasSubstr("not a known coordinate system"));
}

TEST_F(Maps, AGridWithoutASystemKeepsItsCellSizeAndItsCoordinates) {
  build(write("a.asc", "ncols 3\nnrows 2\nxllcorner 1000\nyllcorner 2000\ncellsize 4\n1 2 3\n4 5 6\n"));
  EXPECT_FALSE(terrain().georeference);
  std::vector<dvec2> points{{1010, 2006}};
  must(import::locate(terrain(), "", points));
  EXPECT_NEAR(heightAt(points[0]), 3, 1e-3);
}

class Tiles : public TerrainTest {
 protected:
  std::filesystem::path writeTile(ivec2 first, ivec2 size, int cell = 1) {
    RasterSketch sketch = utmRaster([=](int x, int y) { return hills(first.x + cell * x, first.y + cell * y); }, size);
    sketch.name = concat("tile", first.x, "_", first.y, ".tif");
    sketch.transform = {400005.0 + 10 * first.x - 5 * cell,  10.0 * cell, 0,
                        4699995.0 - 10 * first.y + 5 * cell, 0,           -10.0 * cell};
    return write(sketch);
  }

  void moveIntoZip(const std::filesystem::path& file, const std::string& zipAndEntry) {
    const Bytes bytes = must(readFile(file));
    VSILFILE* entry = VSIFOpenL(concat("/vsizip/", (folder / zipAndEntry).string()).c_str(), "wb");
    ASSERT_EQ(VSIFWriteL(bytes.data(), 1, bytes.size(), entry), bytes.size());
    VSIFCloseL(entry);
    std::filesystem::remove(file);
  }

  std::filesystem::path writeVrt(const std::string& name, const std::string& source, const std::string& band = "") {
    return write(name,
                 concat(R"(<VRTDataset rasterXSize="40" rasterYSize="40"><GeoTransform>0,10,0,0,0,-10</GeoTransform>)",
                        R"(<VRTRasterBand dataType="Float32" band="1" )", band,
                        R"(><SimpleSource><SourceFilename relativeToVRT="1">)", source,
                        "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>"));
  }
};

TEST_F(Tiles, AdjacentTilesJoinWithoutASeamInAnyOrder) {
  must(tryBuild({{writeTile({40, 30}, {25, 20}), writeTile({0, 0}, {41, 30}), writeTile({40, 0}, {25, 30}),
                  writeTile({0, 30}, {40, 20})}}));
  EXPECT_EQ(terrain().heights.samples, ivec2(65, 50));
  EXPECT_EQ(terrain().voids, 0U);
  EXPECT_LT(worstMiss(hills), 0.01);
}

TEST_F(Tiles, ACoarserTileIsResampledToTheFinest) {
  must(tryBuild({{writeTile({40, 0}, {20, 21}, 2), writeTile({0, 0}, {40, 41})}}));
  EXPECT_EQ(terrain().heights.samples, ivec2(79, 41));
  EXPECT_LT(worstMiss(hills), 0.2);
}

TEST_F(Tiles, AFolderStandsForItsTiles) {
  writeTile({0, 0}, {40, 40});
  writeTile({40, 0}, {40, 40});
  write("readme.txt", "Two tiles");
  build(folder.path());
  EXPECT_EQ(terrain().heights.samples, ivec2(80, 40));
}

TEST_F(Tiles, DistantTilesAreRefused) {
  EXPECT_THAT(errorOf(tryBuild({{writeTile({0, 0}, {40, 40}), writeTile({4000, 0}, {40, 40})}})),
              HasSubstr("not adjacent"));
}

TEST_F(Tiles, AZipIsReadInPlace) {
  moveIntoZip(writeTile({0, 0}, {40, 40}), "tile.zip/inner/a.tif");
  build(folder / "tile.zip");
  EXPECT_LT(worstMiss(hills), 0.01);
  EXPECT_FALSE(std::filesystem::exists(folder / "inner"));
}

TEST_F(Tiles, AFolderOfDownloadsGivesItsHeightsAlone) {
  std::filesystem::create_directories(folder / "downloads/east");
  moveIntoZip(writeTile({0, 0}, {40, 40}), "downloads/west.ZIP/W_dem.tif");
  moveIntoZip(write(utmRaster([](int, int) { return 7; }, {40, 40})), "downloads/west.ZIP/W_num.tif");
  moveIntoZip(write("fork", "not a raster"), "downloads/west.ZIP/__MACOSX/._W_dem.tif");
  std::filesystem::rename(writeTile({40, 0}, {40, 40}), folder / "downloads/east/E.TIF");
  std::filesystem::create_directories(folder / "downloads/quality");
  std::filesystem::rename(write(utmRaster([](int, int) { return 7; }, {40, 40})),
                          folder / "downloads/quality/W_WBM.tif");
  build(folder / "downloads");
  EXPECT_EQ(terrain().heights.samples, ivec2(80, 40));
  EXPECT_LT(worstMiss(hills), 0.01);
}

TEST_F(Tiles, AnotherMapOfTheSameGroundInAFolderIsNotTakenForATile) {
  const auto heights = writeTile({0, 0}, {40, 40});
  std::filesystem::copy(heights, folder / "copy.tif");
  build(folder.path());
  write(utmRaster([](int, int) { return -20; }, {40, 40}));
  EXPECT_THAT(refusal(folder.path()), HasSubstr("ground.tif cover the same ground"));
}

TEST_F(Tiles, AMessageGivesTheWholePathOfATileInAFolder) {
  std::filesystem::create_directories(folder / "downloads/west");
  std::filesystem::rename(writeTile({0, 0}, {40, 40}), folder / "downloads/west/a.tif");
  moveIntoZip(write(utmRaster([](int, int) { return -20; }, {40, 40})), "downloads/shade.zip/b.tif");
  const std::string message = refusal(folder / "downloads");
  EXPECT_THAT(message, HasSubstr("downloads/west/a.tif"));
  EXPECT_THAT(message, HasSubstr("downloads/shade.zip/b.tif"));
}

TEST_F(Tiles, AVrtReachesOnlyRastersInItsOwnFolder) {
  const auto tile = writeTile({0, 0}, {40, 40});
  build(writeVrt("all.vrt", "tile0_0.tif"));
  EXPECT_LT(worstMiss(hills), 0.01);
  for (const std::string& source : {std::string("../tile0_0.tif"), tile.string(), "/vsisubfile/0," + tile.string()}) {
    EXPECT_THAT(refusal(writeVrt("inner/a.vrt", source)), HasSubstr("not a file in or below its folder"));
  }
  EXPECT_THAT(refusal(writeVrt("raw.vrt", "tile0_0.tif", R"(subClass="VRTRawRasterBand")")),
              HasSubstr("more than a mosaic"));
  EXPECT_THAT(refusal(writeVrt("inner/disguised.tif", "../tile0_0.tif")), HasSubstr("is no .tif file"));
}

TEST_F(Tiles, OnlyLocalFilesAreRead) {
  EXPECT_THAT(refusal("/vsisubfile/0," + writeTile({0, 0}, {40, 40}).string()),
              HasSubstr("Only files on this computer"));
  const CPLStringList systems(VSIGetFileSystemsPrefixes());
  for (const std::string system : systems) {
    EXPECT_THAT(system, testing::AnyOf("/vsimem/", "/vsizip/", "/vsigzip/", "/vsisubfile/"));
  }
}

TEST_F(Maps, BrokenAndOversizedFilesAreNamedWithTheCause) {
  const auto whole = write(utmRaster(hills, {200, 200}));
  std::filesystem::resize_file(whole, std::filesystem::file_size(whole) / 2);
  EXPECT_THAT(refusal(whole), HasSubstr("ground.tif: the file is damaged"));
  EXPECT_THAT(refusal(write("empty.png", "")), HasSubstr("empty.png: the file is empty"));
  EXPECT_THAT(refusal(write("N42E001.hgt", "short")), HasSubstr("cut short"));
  EXPECT_THAT(refusal(write("a.zip", "PK")), HasSubstr("archive"));
  EXPECT_THAT(refusal(write(utmRaster(hills, {1, 50}))), HasSubstr("at least 2 x 2"));
  EXPECT_THAT(refusal(write(utmRaster(hills, {140000, 2}))), HasSubstr("The limit is"));
  EXPECT_THAT(refusal(write(utmRaster(hills)), {.spacing = 0.001}), HasSubstr("The limit is"));
  EXPECT_FALSE(std::filesystem::exists(folder / "site"));
}

TEST_F(Maps, RealFilesHaveTheExtentsAndHeightsThatTheirSourcesState) {
  if (!realData()) GTEST_SKIP() << "FARFIELD_TEST_DATA is not set";
  struct Known {
    const char* file;
    vec2 heights;
    double width, voidShare;
  };
  for (const Known& known : std::vector<Known>{{"N42E001.hgt", {349, 3100}, 1200 * 68.4, 0.0053},
                                               {"bigtujunga.tif", {315, 2295}, 1196 * 30, 0},
                                               {"AST_L1A_00303182012144228_Z_test.tif", {2002, 3741}, 164 * 30, 0.1683},
                                               {"converted/bigtujunga_crop.asc", {818, 1529}, 199 * 30, 0},
                                               {"converted/pyrenees_cog.tif", {717, 3100}, 599 * 68.3, 0.006},
                                               {"converted/bigtujunga_feet.tif", {318.8, 2286.6}, 394 * 91.44, 0.024},
                                               {"converted/pyrenees_257.r16", {0, 2766}, 0, 0},
                                               {"fuji.png", {13.7, 3751}, 0, 0},
                                               {"terrarium.png", {852.1, 2475.1}, 0, 0}}) {
    build(*realData() / "elevation" / known.file);
    EXPECT_LT(glm::distance(terrain().heightRange(), known.heights), 1) << known.file;
    if (known.width > 0) EXPECT_NEAR(terrain().heights.extent().size().x / known.width, 1, 0.003) << known.file;
    const ivec2 samples = terrain().heights.samples;
    EXPECT_NEAR(double(terrain().voids) / samples.x / samples.y, known.voidShare, 1e-4) << known.file;
  }
}

}  // namespace
}  // namespace farfield::test
