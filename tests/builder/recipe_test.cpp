#include "builder/project.h"

namespace farfield::test {
namespace {

using WorldToml = Project;

TEST_F(WorldToml, KeysReachTheRecipeWithPathsRelativeToTheFile) {
  write("world.toml",
        "\xEF\xBB\xBFtitle = 'Vall'\r\n[terrain]\r\nsource = ['a.hgt', 'tiles\\b.hgt']\r\n"
        "[[materials]]\r\nsource = 'rock'\r\ntile_size = 4\r\nslope = [35, 90]\r\nmask = 'roads.png'\r\n"
        "[[species]]\r\nmodel = 'pine.glb'\r\nheight = 15\r\nmask = { source = 'cover.tif', classes = [10, 20] }\r\n"
        "[climate]\r\ntime = 2026-06-21T18:30:00\r\n[start]\r\neye = [1, 2.5, 3]\r\nat = [0, 0, 0]\r\n");
  const builder::Recipe read = must(builder::readRecipe(folder / "world.toml"));
  EXPECT_EQ(read.title, "Vall");
  EXPECT_THAT(read.terrain.sources, testing::ElementsAre(folder / "a.hgt", folder / "tiles/b.hgt"));
  EXPECT_EQ(read.materials[0].material.tileSize, 4);
  EXPECT_EQ(read.materials[0].rule.slope, vec2(35, 90));
  EXPECT_EQ(read.materials[0].rule.mask->source, folder / "roads.png");
  EXPECT_EQ(read.species[0].stance.height, 15);
  EXPECT_THAT(read.species[0].rule.mask->classes, testing::ElementsAre(10, 20));
  EXPECT_EQ(read.climate.time, "2026-06-21T18:30:00");
  EXPECT_EQ(read.start->eye.metres, dvec3(1, 2.5, 3));
}

TEST_F(WorldToml, ABackslashInAPathIsNeverAnEscape) {
  EXPECT_EQ(must(recipe(R"(drape = "maps\north\true.tif")")).terrain.drape, folder / "maps/north/true.tif");
}

TEST_F(WorldToml, MistakesAreReportedWithTheirLine) {
  const std::vector<std::array<const char*, 3>> mistakes = {
      {"[[species]]\nmodel = 'a'\nspaceing = 6", "line 5", "Did you mean \"spacing\""},
      {"\n[[material]]\nsource = 'a'", "line 4", "Did you mean \"materials\""},
      {"encoding = 'terarium'", "line 3", "Did you mean \"terrarium\""},
      {"[[species]]\nmodel = 'a'\nheight = '15'", "line 5", "must be a number"},
      {"[[species]]\nmodel = 'a'\nspacing = 0", "line 5", "must be from"},
      {"[[species]]\nmodel = 'a'\nspacing = nan", "line 5", "must be from"},
      {"[[species]]\nmodel = 'a'\nslope = [40, 10]", "line 5", "lower end first"},
      {"[[species]]\nmodel = 'a'\naltitude = 2200", "line 5", "a list of 2 numbers"},
      {"[[species]]\nheight = 15", "line 3", "needs the key \"model\""},
      {"drape = \u201Ca.png\u201D", "line 3", "straight quotes"},
      {"detail = 0,5", "line 3", "with a point"},
      {"drape = \"C:\\maps\\a.png\"", "line 3", "single quotes"}};
  for (const auto& [text, line, cause] : mistakes) {
    EXPECT_THAT(errorOf(recipe(text)), AllOf(HasSubstr("world.toml"), HasSubstr(line), HasSubstr(cause)));
  }
}

TEST_F(WorldToml, EndlessNestingIsRefused) {
  std::string key = "a";
  for (int i = 0; i < 200'000; ++i) key += ".a";
  EXPECT_THAT(errorOf(recipe(key + " = 1")), HasSubstr("limit"));
  EXPECT_THAT(errorOf(recipe(key.substr(0, 19'001) + " = 1")), HasSubstr("unknown key"));
  EXPECT_THAT(errorOf(recipe("a = " + std::string(100'000, '['))), HasSubstr("line 3"));
}

}  // namespace
}  // namespace farfield::test
