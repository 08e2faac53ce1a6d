#include "builder/project.h"
#include "builder/sources/identify.h"

namespace farfield::test {
namespace {

using testing::Contains, testing::ElementsAre, testing::FieldsAre, testing::IsEmpty, testing::_;
using enum builder::SourceKind;

using Sources = Project;

TEST_F(Sources, AreToldApartWithTheFilesThatBelongToThem) {
  georeference();
  write("pine.obj", "mtllib pine.mtl\nusemtl bark\nv 0 0 0\nv 1 0 0\nv 0 9 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  write("pine.mtl", "newmtl bark\nmap_Kd bark.png\n");
  must(import::writePng(folder / "bark.png", Image({4, 4}, Rgba(90, 60, 30, 255))));
  must(import::writePng(plainMaterial("moss") / "normal.png", Image({4, 4}, Rgba(128, 128, 255, 255))));
  must(import::writePng(folder / "roads.png", Image({9, 5}, Rgba(255))));
  write("trees.csv", "x,y\n1,2\n");
  write("notes.txt", "hello");
  write(".DS_Store", "hidden");
  EXPECT_THAT(
      builder::identifySources(folder / ""),
      ElementsAre(FieldsAre("ground.asc", ElementsAre(Elevation, Mask), ElementsAre("ground.asc", "ground.prj"), ""),
                  FieldsAre("moss", ElementsAre(Material), ElementsAre("moss/color.png", "moss/normal.png"), ""),
                  FieldsAre("notes.txt", IsEmpty(), _, HasSubstr("notes.txt")),
                  FieldsAre("pine.obj", ElementsAre(Model), ElementsAre("bark.png", "pine.mtl", "pine.obj"), ""),
                  FieldsAre("roads.png", ElementsAre(Mask, Elevation), _, ""),
                  FieldsAre("trees.csv", ElementsAre(TreeList), _, "")));
}

TEST_F(Sources, AFolderOfMapTilesIsOne) {
  std::filesystem::create_directory(folder / "tiles");
  for (const char* name : {"tiles/a.asc", "tiles/b.asc"}) std::filesystem::copy(folder / "ground.asc", folder / name);
  EXPECT_THAT(builder::identifySources(folder / ""),
              Contains(FieldsAre("tiles", Contains(Elevation), testing::SizeIs(2), "")));
}

TEST_F(Sources, OutsideTheProjectAreRefusedWhereItIsConfined) {
  for (const char* path : {"../ground.asc", "/ground.asc", "maps/../../ground.asc", "..\\ground.asc"}) {
    write("world.toml", concat("[terrain]\nsource = '", path, "'"));
    EXPECT_TRUE(builder::readRecipe(folder / "world.toml"));
    const auto confined = builder::readRecipe(folder / "world.toml", import::Reach::OwnFolder);
    ASSERT_FALSE(confined) << path;
    EXPECT_THAT(confined.error().message, AllOf(HasSubstr("line 2"), HasSubstr("outside the project")));
  }
}

TEST_F(Sources, AssumptionsNameTheirKeysInARebuildToo) {
  // Land that falls to a shore in the west, with no data beyond.
  writeGround(10, [](int x, int /*y*/) { return x < 8 ? -9999 : 1 + 4 * (x - 8); });
  builder::Recipe world =
      must(recipe(concat("[[materials]]\nsource = '", plainMaterial("grass").generic_string(), "'")));
  world.trees = world.viewer = false;
  for (int run = 0; run < 2; ++run) {
    std::vector<std::string> keys;
    const auto keep = [&](std::string_view /*line*/, const std::vector<std::string>& more) {
      keys.push_back(more.at(0));
    };
    must(builder::buildSite(world, folder / "site", {.advice = keep}));
    EXPECT_THAT(keys, ElementsAre("terrain.spacing", "terrain.voids", "climate.water_level")) << run;
  }
}

}  // namespace

}  // namespace farfield::test
