#include <cpl_conv.h>
#include <cpl_vsi.h>
#include <gdal_priv.h>
#include <gmock/gmock.h>

#include "builder/material/material.h"
#include "core/native/file.h"
#include "import/image_file.h"
#include "import/material/material_files.h"
#include "import/native/gdal.h"
#include "material/sample_maps.h"
#include "support/folders.h"
#include "support/results.h"
#include "world/ground/native/map_files.h"

namespace farfield::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

Bytes pngOf(ivec2 size, const std::function<vec3(vec2)>& colorAt) {
  return must(import::encodePng(rasterOf(size, [&](vec2 uv) { return Rgba(glm::round(255.0f * colorAt(uv)), 255); })));
}

Bytes greyPng(ivec2 size, const std::function<float(vec2)>& valueAt) {
  return pngOf(size, [&](vec2 uv) { return vec3(valueAt(uv)); });
}

/// Of `bumps`. `greenDown` is 1 for DirectX and -1 for OpenGL.
Bytes bumpNormalsPng(float greenDown) {
  return pngOf({64, 64}, [&](vec2 uv) {
    const auto fall = [&](vec2 along) { return 25 * (bumps(uv - 0.001f * along) - bumps(uv + 0.001f * along)); };
    return 0.5f + 0.5f * glm::normalize(vec3(fall({1, 0}), greenDown * fall({0, 1}), 1));
  });
}

std::vector<std::string> chosenNames(const std::vector<std::string>& names) {
  std::vector<std::string> chosen;
  for (const auto& map : must(world::chooseMaps(names, 1024))) chosen.push_back(names[map.file]);
  return chosen;
}

class MaterialImportTest : public testing::Test {
 protected:
  using Files = std::vector<std::pair<std::string, Bytes>>;

  std::filesystem::path folderOf(const Files& files) {
    const auto folder = scratch / concat("matériau ", ++sources_);
    std::filesystem::create_directories(folder);
    for (const auto& [name, content] : files) must(writeFile(folder / name, content));
    return folder;
  }

  std::filesystem::path zipOf(const Files& files) {
    const auto path = scratch / concat("download", ++sources_, ".zip");
    void* zip = CPLCreateZip(path.c_str(), nullptr);
    for (const auto& [name, content] : files) {
      CPLCreateFileInZip(zip, name.c_str(), nullptr);
      CPLWriteFileInZip(zip, content.data(), int(content.size()));
      CPLCloseFileInZip(zip);
    }
    CPLCloseZip(zip);
    return path;
  }

  world::GroundLayer layerOf(const builder::MaterialRecipe& recipe) {
    return must(builder::buildMaterial(recipe, *site)).layer;
  }

  world::GroundMaps mapsIn(const world::GroundLayer& layer) {
    return must(world::readGroundMaps(layer.maps.back(), [&](const world::FileRef& file) { return site->read(file); }));
  }

  ScratchFolder scratch;
  std::unique_ptr<builder::SiteWriter> site = must(builder::SiteWriter::open(scratch / "site"));
  const Bytes color = pngOf({64, 64}, [](vec2) { return vec3(0.5f, 0.4f, 0.2f); });
  const Bytes height = greyPng({64, 64}, bumps);

 private:
  int sources_ = 0;
};

TEST(MapNames, AreRecognisedAsTheLibrariesShipThem) {
  EXPECT_THAT(
      chosenNames({"textures/rough_metal_nor_gl_1k.exr", "textures/rough_metal_metal_1k.png", "rough_metal_1k.blend",
                   "textures/rough_metal_diff_4k.jpg", "textures/rough_metal_diff_1k.jpg",
                   "textures/rough_metal_disp_1k.jpg", "textures/rough_metal_disp_1k.png",
                   "textures/rough_metal_arm_1k.jpg", "__MACOSX/._rough_metal_rough_1k.jpg"}),
      ElementsAre("textures/rough_metal_diff_1k.jpg", "textures/rough_metal_disp_1k.png",
                  "textures/rough_metal_nor_gl_1k.exr", "textures/rough_metal_arm_1k.jpg"));
  EXPECT_THAT(chosenNames({"Rock030.png", "Rock030_2K-JPG_AmbientOcclusion.jpg", "Rock030_2K-JPG_Color.jpg",
                           "Rock030_2K-JPG_Displacement.jpg", "Rock030_2K-JPG_NormalDX.jpg", "Rock030_2K-JPG.usdc",
                           "Rock030_2K-JPG_Roughness.jpg"}),
              ElementsAre("Rock030_2K-JPG_Color.jpg", "Rock030_2K-JPG_Displacement.jpg", "Rock030_2K-JPG_NormalDX.jpg",
                          "Rock030_2K-JPG_Roughness.jpg", "Rock030_2K-JPG_AmbientOcclusion.jpg"));
  EXPECT_THAT(chosenNames({"Mud BaseColor.PNG", "Mud_Height.tif"}), ElementsAre("Mud BaseColor.PNG", "Mud_Height.tif"));
  EXPECT_THAT(chosenNames({"lawn.jpg", "lawn_normal.jpg"}), ElementsAre("lawn.jpg", "lawn_normal.jpg"));
}

TEST_F(MaterialImportTest, BumpsFaceOutUnderEveryNormalConvention) {
  const std::vector<std::pair<std::string, float>> maps{{"nor_gl", -1},  {"nor_dx", 1},  {"NormalGL", -1},
                                                        {"NormalDX", 1}, {"normal", -1}, {"normal", 1}};
  for (const bool withHeight : {true, false}) {
    for (const auto& [name, greenDown] : maps) {
      Files files{{"a_diff.png", color}, {concat("a_", name, ".png"), bumpNormalsPng(greenDown)}};
      if (withHeight) files.emplace_back("a_disp.png", height);
      const Image finish = mapsIn(layerOf({.source = folderOf(files)})).finish;
      // A bump's top is at (8, 8).
      EXPECT_GT(finish.at(12, 8).g, 170) << name;
      EXPECT_GT(finish.at(8, 64 + 12).g, 170) << name << greenDown << withHeight;
    }
  }
}

TEST_F(MaterialImportTest, ReliefIsFromHollowToPeakWhateverRangeTheMapUses) {
  const auto folder = folderOf(
      {{"a_diff.png", color}, {"a_disp.png", greyPng({64, 64}, [](vec2 uv) { return 0.6f + 0.2f * bricks(uv); })}});
  const world::GroundLayer layer = layerOf({.source = folder, .relief = 0.1f});
  EXPECT_EQ(layer.relief, 0.1f);
  EXPECT_EQ(layer.datum, 0.5f);
  EXPECT_EQ(mapsIn(layer).relief.at(0, 0).x, 0);
  EXPECT_EQ(mapsIn(layer).relief.at(8, 4).x, 255);

  const world::GroundLayer raw = layerOf({.source = folder, .relief = 0.1f, .rawHeights = true});
  EXPECT_NEAR(raw.relief * (0 - raw.datum), 0.01, 1e-6);
  EXPECT_NEAR(raw.relief * (1 - raw.datum), 0.03, 1e-6);
}

TEST_F(MaterialImportTest, AConstantOrMissingHeightMapIsFlat) {
  const Bytes constant = greyPng({50, 50}, [](vec2) { return 0.9f; });
  EXPECT_EQ(layerOf({.source = folderOf({{"a_diff.png", color}, {"a_disp.png", constant}})}).relief, 0);
  const world::GroundLayer layer = layerOf({.source = folderOf({{"photo.png", color}}) / "photo.png"});
  EXPECT_EQ(layer.relief, 0);
  EXPECT_NEAR(layer.meanColor.r, linearFromSrgb(0.5f), 0.005);
}

TEST_F(MaterialImportTest, SixteenBitHeightsKeepARangeThatEightBitsWouldLose) {
  const auto folder = folderOf({{"a_diff.png", color}});
  auto ramp = rasterOf({64, 64}, [](vec2 uv) { return uint16_t(30'000 + 64 * uv.x); });
  import::startGdal();
  GDALDataset* file = GetGDALDriverManager()->GetDriverByName("GTiff")->Create((folder / "a_disp.tif").c_str(), 64, 64,
                                                                               1, GDT_UInt16, nullptr);
  ASSERT_EQ(file->GetRasterBand(1)->RasterIO(GF_Write, 0, 0, 64, 64, ramp.pixels.data(), 64, 64, GDT_UInt16, 0, 0),
            CE_None);
  GDALClose(file);
  const auto relief = mapsIn(layerOf({.source = folder})).relief;
  for (int x = 0; x < 64; ++x) EXPECT_NEAR(relief.at(x, 5).x, 255.0 * x / 63, 0.6);
}

TEST_F(MaterialImportTest, MapsOfDifferentSizesLineUpAndKeepTheirShape) {
  const auto layer = layerOf(
      {.source = folderOf({{"a_diff.png", greyPng({100, 50}, bumps)}, {"a_disp.png", greyPng({60, 30}, bumps)}})});
  EXPECT_EQ(layer.tileSize, vec2(2, 1));
  const world::GroundMaps maps = mapsIn(layer);
  for (size_t i = 0; i < maps.color.pixels.size(); ++i)
    ASSERT_NEAR(maps.color.pixels[i].g, maps.relief.pixels[i].x, 24);
}

TEST_F(MaterialImportTest, AZipGivesWhatItsFolderGivesAndItsNamesCannotEscape) {
  const auto zip =
      zipOf({{"a_1k/textures/a_diff.png", color}, {"a_1k/textures/a_disp.png", height}, {"../b_diff.png", height}});
  EXPECT_EQ(layerOf({.source = zip}).maps[0].relief,
            layerOf({.source = folderOf({{"a_diff.png", color}, {"a_disp.png", height}})}).maps[0].relief);
  EXPECT_FALSE(std::filesystem::exists(scratch / "../b_diff.png"));
}

TEST_F(MaterialImportTest, APreviewBesideItsDownloadIsNotTakenForTheColourMap) {
  const Bytes zip = must(readFile(zipOf({{"Grass_Color.png", color}, {"Grass_Displacement.png", height}})));
  const auto downloads = folderOf({{"Grass.png", color}, {"Grass_1K.ZIP", zip}});
  EXPECT_THAT(errorOf(import::readMapFiles(downloads, 64)), HasSubstr("Grass_1K.ZIP"));
  EXPECT_EQ(must(import::readMapFiles(downloads / "Grass_1K.ZIP", 64)).maps.size(), 2);
  EXPECT_EQ(must(import::readMapFiles(downloads / "Grass.png", 64)).maps.size(), 1);

  const auto unpacked = folderOf({{"Grass_Color.png", color}, {"Grass.zip", zip}});
  EXPECT_EQ(must(import::readMapFiles(unpacked, 64)).maps.size(), 1);
}

TEST_F(MaterialImportTest, ErrorsNameTheFileAndTheCause) {
  const auto errorFor = [&](const builder::MaterialRecipe& recipe) {
    return errorOf(builder::buildMaterial(recipe, *site));
  };
  EXPECT_THAT(errorFor({.source = scratch / "absent"}), AllOf(HasSubstr("absent"), HasSubstr("no such folder")));
  EXPECT_THAT(errorFor({.source = folderOf({{"a_disp.png", height}})}), HasSubstr("no colour map"));
  EXPECT_THAT(errorFor({.source = folderOf({{"a_diff.png", color}, {"b_diff.png", color}})}),
              HasSubstr("more than one material"));
  EXPECT_THAT(errorFor({.source = folderOf({{"a_diff.png", Bytes(color.begin(), color.begin() + 60)}})}),
              HasSubstr("a_diff.png"));
  EXPECT_THAT(errorFor({.source = folderOf({{"cut.zip", {'P', 'K', 3, 4}}}) / "cut.zip"}), HasSubstr("damaged"));
  EXPECT_THAT(errorFor({.source = folderOf({{"a_diff.png", color}}), .tileSize = 0}), HasSubstr("tile_size"));

  const auto huge = folderOf({{"a_diff.png", color}});
  std::filesystem::resize_file(huge / "a_diff.png", import::kMaxMapFileBytes + 1);
  EXPECT_THAT(errorFor({.source = huge}), HasSubstr("larger than"));
}

TEST_F(MaterialImportTest, ASecondBuildReusesTheMapsAndTakesNewOptions) {
  int made = 0;
  const auto make = [&] { return ++made, mapsOf(gravel(16)); };
  must(builder::buildMaterial({}, 7, make, *site));
  EXPECT_TRUE(must(builder::buildMaterial({.paving = true}, 7, make, *site)).paving);
  EXPECT_EQ(made, 1);
  EXPECT_EQ(must(builder::buildMaterial({.relief = 0.3f}, 7, make, *site)).relief, 0.3f);
}

TEST(RealMaterials, HaveTheConventionThatTheirNamesState) {
  if (!realData()) GTEST_SKIP();
  for (const auto& folder : std::filesystem::directory_iterator(*realData() / "materials")) {
    world::SourceMaps maps = must(import::decodeMapFiles(must(import::readMapFiles(folder, 512)).maps, 512));
    EXPECT_EQ(world::detectConvention(maps), maps.convention) << folder;
    maps.height = {};
    EXPECT_EQ(world::detectConvention(maps), maps.convention) << folder;
  }
}

}  // namespace
}  // namespace farfield::test
