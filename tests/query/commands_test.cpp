#include <cstring>
#include <sstream>

#include <gdal_priv.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/native/file.h"
#include "support/folders.h"
#include "support/memory_site.h"
#include "support/results.h"

namespace farfield::test {
namespace {

using nlohmann::json, testing::HasSubstr;

/// A cubic spline reproduces it exactly.
double bowl(dvec2 p) { return 100 + p.x / 4 + p.y * p.y / 256; }

double sampleOf(GDALDataset& file, ivec2 at) {
  double value = NAN;
  EXPECT_EQ(file.GetRasterBand(1)->RasterIO(GF_Read, at.x, at.y, 1, 1, &value, 1, 1, GDT_Float64, 0, 0), CE_None);
  return value;
}

class Commands : public testing::Test {
 protected:
  Commands() { site.writeTo(folder / "site"); }

  /// Runs `farfield COMMAND SITE OPTIONS`, and says whether it succeeded.
  bool run(const std::string& command, const std::string& options = "", const std::string& input = "") {
    must(writeFile(folder / "in", input));
    const std::string line = concat("cd \"", folder.path().string(), "\" && \"" FARFIELD_COMMAND "\" ", command,
                                    " site ", options, " <in >out 2>err");
    const bool succeeded = std::system(line.c_str()) == 0;
    out = textOf("out");
    err = textOf("err");
    return succeeded;
  }

  std::string textOf(const std::string& name) {
    const Bytes bytes = must(readFile(folder / name));
    return {bytes.begin(), bytes.end()};
  }

  ScratchFolder folder;
  MemorySite site{{.height = bowl, .samples = {129, 65}}};
  std::string out, err;
};

TEST_F(Commands, InfoGivesTheSizeTheHeightsAndTheBytes) {
  ASSERT_TRUE(run("info", "--json")) << err;
  const json facts = json::parse(out);
  EXPECT_EQ(facts["size_m"], json({512, 256}));
  EXPECT_EQ(facts["height_m"], json({36, 228}));
  EXPECT_EQ(facts["trees"], 0);
  EXPECT_EQ(facts["format_version"], 1);
  uint64_t bytes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "site")) {
    bytes += entry.is_regular_file() ? entry.file_size() : 0;
  }
  EXPECT_EQ(facts["bytes"], bytes);

  const std::string missing = site.files.begin()->first;
  std::filesystem::remove(folder / "site" / missing);
  EXPECT_FALSE(run("info"));
  EXPECT_THAT(err, HasSubstr(missing));
}

TEST_F(Commands, HeightAnswersInOrderHoweverTheLinesAreWritten) {
  ASSERT_TRUE(run("height", "", "\xEF\xBB\xBFx,z\r\n200,16\r\n\r\n-200 0\n2,0;-32\n9999,0\n+4, 0")) << err;
  EXPECT_EQ(out, "151.0000\n50.0000\n104.5000\nnan\n101.0000\n");
  EXPECT_THAT(err, HasSubstr("1 of the points lie outside"));
  ASSERT_TRUE(run("height", "--normals", "0,0\n"));
  EXPECT_EQ(out, "100.0000,-0.24254,0.97014,0.00000\n");
}

TEST_F(Commands, HeightGivesTheLevelOfAnyWater) {
  site.manifest.climate.waterLevel = 90;
  site.writeTo(folder / "site");
  ASSERT_TRUE(run("height", "--water", "-200,0\n0,0\n")) << err;
  EXPECT_EQ(out, "50.0000,90.0000\n100.0000,nan\n");
}

TEST_F(Commands, HeightNamesTheLineThatItCannotRead) {
  EXPECT_FALSE(run("height", "", "0,0\n1,2,3\n"));
  EXPECT_THAT(err, HasSubstr("line 2"));
  EXPECT_FALSE(run("height", "--lonlat", "0,0\n"));
  EXPECT_THAT(err, HasSubstr("without a georeference"));
}

TEST_F(Commands, HeightTakesLongitudeAndLatitude) {
  site.manifest.terrain.georeference = world::Georeference{.centre = {10, 60}};
  site.writeTo(folder / "site");
  ASSERT_TRUE(run("height", "--lonlat", "10.002,60\n")) << err;
  EXPECT_NEAR(std::stod(out), bowl({glm::radians(0.002) * kEarthRadius / 2, 0}), 0.01);
}

TEST_F(Commands, RayMeetsTheGroundOrMisses) {
  ASSERT_TRUE(run("ray", "", "-100,120,0,2,0,0\n0,500,0,0,1,0\n0,500,0,0,0,0\n")) << err;
  EXPECT_NEAR(std::stod(out), 180, 0.01);
  EXPECT_THAT(out, testing::EndsWith("\nmiss\nmiss\n"));
}

/// Three corners for each triangle of an exported .glb.
std::vector<dvec3> cornersIn(const std::string& file) {
  const auto read = [&]<class T>(size_t at, T value) { return std::memcpy(&value, &file.at(at), sizeof value), value; };
  EXPECT_EQ(read(8, 0U), file.size());
  const size_t jsonBytes = read(12, 0U), buffer = 28 + jsonBytes;
  const json gltf = json::parse(file.substr(20, jsonBytes));
  const size_t indices = buffer + size_t(gltf["bufferViews"][2]["byteOffset"]);
  std::vector<dvec3> corners(gltf["accessors"][2]["count"].get<size_t>());
  for (size_t i = 0; i < corners.size(); ++i)
    corners[i] = read(buffer + sizeof(vec3) * read(indices + 4 * i, 0U), vec3());
  return corners;
}

TEST_F(Commands, AnExportedMeshFacesUpAndLiesWithinACentimetreOfTheGround) {
  ASSERT_TRUE(run("export", "--region 50,30,-21,-7 -o ground.glb")) << err;
  const std::vector<dvec3> corners = cornersIn(textOf("ground.glb"));
  double area = 0;
  for (size_t i = 0; i < corners.size(); i += 3) {
    const dvec3 centre = (corners[i] + corners[i + 1] + corners[i + 2]) / 3.0;
    ASSERT_NEAR(centre.y, bowl(xz(centre)), 0.01);
    area += glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]).y / 2;
  }
  EXPECT_NEAR(area, 71 * 37, 0.01);
}

TEST_F(Commands, AnExportedMeshLacksJustTheRockThatWasDug) {
  // Its area as seen from above, which any gap would change, and the rock that it has over a height of 100 m.
  const auto areaAndVolume = [&] {
    EXPECT_TRUE(run("export", "--region -20,-20,20,20 -o ground.glb")) << err;
    const std::vector<dvec3> corners = cornersIn(textOf("ground.glb"));
    dvec2 sums(0);
    for (size_t i = 0; i < corners.size(); i += 3) {
      const double area = glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]).y / 2;
      sums += area * dvec2(1, (corners[i].y + corners[i + 1].y + corners[i + 2].y) / 3 - 100);
    }
    return sums;
  };
  const dvec2 whole = areaAndVolume();
  // Half a ball at the surface, and a whole one deep down.
  must(writeFile(folder / "dig.jsonl", R"({"type":"dig","at":[0,100,0],"radius":5}
                                          {"type":"dig","at":[8,80,8],"radius":4})"));
  ASSERT_TRUE(run("build", "--edits dig.jsonl -o dug")) << err;
  std::filesystem::remove_all(folder / "site");
  std::filesystem::rename(folder / "dug", folder / "site");
  const dvec2 dug = areaAndVolume();
  EXPECT_NEAR(dug.x, whole.x, 0.05);
  EXPECT_NEAR(whole.y - dug.y, 4 * kPi / 3 * (125.0 / 2 + 64), 12);
}

TEST_F(Commands, ExportedHeightsAreTheGroundsAndLieWhereItDoesOnEarth) {
  const world::Georeference earth{.centre = {10, 60}};
  site.manifest.terrain.georeference = earth;
  site.writeTo(folder / "site");
  ASSERT_TRUE(run("export", "--region -40,-20,60,30 --spacing 2.5 -o ground.tif")) << err;
  GDALAllRegister();
  const GDALDatasetUniquePtr tiff(GDALDataset::Open((folder / "ground.tif").c_str()));
  ASSERT_EQ(ivec2(tiff->GetRasterXSize(), tiff->GetRasterYSize()), ivec2(41, 21));
  EXPECT_NEAR(sampleOf(*tiff, {7, 18}), bowl({-22.5, 25}), 1e-3);

  std::array<double, 6> transform{};
  ASSERT_EQ(GDALGetGeoTransform(tiff.get(), transform.data()), CE_None);
  dvec2 place;
  GDALApplyGeoTransform(transform.data(), 7.5, 18.5, &place.x, &place.y);
  OGRSpatialReference lonLat;
  lonLat.SetFromUserInput("OGC:CRS84");
  ASSERT_TRUE(
      std::unique_ptr<OGRCoordinateTransformation>(OGRCreateCoordinateTransformation(tiff->GetSpatialRef(), &lonLat))
          ->Transform(1, &place.x, &place.y));
  EXPECT_LT(glm::distance(earth.positionOf(place), dvec2(-22.5, 25)), 0.01);
}

TEST_F(Commands, AnExportedPngSpansSixteenBitsAndSaysWhatTheyMean) {
  ASSERT_TRUE(run("export", "--region -40,0,40,32 -o ground.png")) << err;
  EXPECT_THAT(err, HasSubstr("21 x 9 heights, 4 x 4 m apart. Black is 90 m and white is 114.01 m."));
  GDALAllRegister();
  const GDALDatasetUniquePtr png(GDALDataset::Open((folder / "ground.png").c_str()));
  EXPECT_EQ(png->GetRasterBand(1)->GetRasterDataType(), GDT_UInt16);
  EXPECT_NEAR(90 + 24.01 * sampleOf(*png, {13, 5}) / 65535, bowl({12, 20}), 1e-3);
  EXPECT_FALSE(run("export", "--spacing 0.001 -o ground.png"));
  EXPECT_THAT(err, HasSubstr("the limit is 16385 x 16385"));
}

TEST_F(Commands, ExportedTreesStandOnTheGroundAndTheirNamesStayText) {
  const world::FileRef file = site.add({1});
  site.manifest.species.push_back({.name = "=HYPERLINK(\"a\",1)", .model = file, .spacing = 8});
  world::Atlas& atlas = site.manifest.species[0].atlas;
  atlas.levels = {{world::kMinTilePixels, file, file, file}};
  atlas.outlines.resize(size_t(atlas.grid.tileCount()) * sizeof(world::TileOutline));
  atlas.silhouettes.resize(world::kSilhouetteRows);
  site.writeTo(folder / "site");
  ASSERT_TRUE(run("export", "-o trees.csv")) << err;

  std::istringstream table(textOf("trees.csv"));
  std::string row;
  std::getline(table, row);
  EXPECT_EQ(row, "x,y,z,species,height,yaw");
  int count = 0;
  dvec3 at{0};
  for (char comma = 0; table >> at.x >> comma >> at.y >> comma >> at.z && std::getline(table, row); ++count) {
    ASSERT_NEAR(at.y, bowl(xz(at)), 0.01);
    ASSERT_THAT(row, testing::StartsWith(",\"'=HYPERLINK(\"\"a\"\",1)\","));
  }
  EXPECT_NEAR(count, 512.0 * 256 / 64, 40);
  ASSERT_TRUE(run("info", "--json"));
  EXPECT_EQ(json::parse(out)["trees"], count);
}

TEST_F(Commands, CompareFindsNoErrorInTheReferenceItself) {
  const std::string view = "--eye -20,30,40 --at 0,0,0 --above-ground --size 48x32 --samples 2 ";
  ASSERT_TRUE(run("render", view + "--reference -o true.png")) << err;
  ASSERT_TRUE(run("compare", view + "--picture true.png --json")) << err;
  const auto figures = json::parse(out);
  EXPECT_EQ(figures["color_rmse"], 0);
  EXPECT_EQ(figures["luminance_ratio"], 1);
  EXPECT_TRUE(figures["terrain_error_px"].is_null());

  EXPECT_FALSE(run("compare", "--picture true.png"));
  EXPECT_THAT(err, HasSubstr("--size 48x32"));
}

TEST_F(Commands, RenderNamesTheSettingThatWasMeant) {
  EXPECT_FALSE(run("render", "--set pixel_eror=2 -o view.png"));
  EXPECT_THAT(err, HasSubstr("'pixel_error'"));
}

TEST_F(Commands, BenchTimesEveryFrameOfAPath) {
  ASSERT_TRUE(run("bench",
                  "--eye 0,9,0 --at 9,0,0 --above-ground --size 32x32 --set shadows=off --path turn --frames 5 "
                  "--json --plot times.svg"))
      << err;
  const auto turn = json::parse(out)["paths"].at(0);
  EXPECT_EQ(turn["frame_ms"].size(), 5);
  EXPECT_GE(turn["worst_ms"], turn["median_ms"]);
  EXPECT_GT(turn["triangles"], 0);
  EXPECT_THAT(textOf("times.svg"), HasSubstr("<polyline"));
}

}  // namespace
}  // namespace farfield::test
