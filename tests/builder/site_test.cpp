#include <cstdlib>
#include <sstream>

#include "builder/lock/folder_lock.h"
#include "builder/project.h"

namespace farfield::test {
namespace {

using Site = Project;

TEST_F(Site, StatedSpacingFillsEveryCell) {
  must(build(concat(kPine, "spacing = 6")));
  EXPECT_EQ(trees().size(), 40 * 40);
}

TEST_F(Site, DefaultForestKeepsOffCliffsAndSummitsAndOutOfTheStartView) {
  // A plain in the west, a cliff, then a ramp of 31 degrees to 3000 m.
  writeGround(200, [](int x, int) { return x < 8 ? 400 : 1200 + 120 * (x - 9); });
  write("pine.obj", "v -12 0 -12\nv 12 0 -12\nv 0 0 12\nv 0 80 0\nf 1 4 2\nf 2 4 3\nf 3 4 1\n");
  builder::Recipe world = must(recipe(kPine));
  world.species[0].placement = builder::Placement::Automatic;
  const world::Manifest manifest = must(build(world));

  const auto all = trees();
  EXPECT_GT(all.size(), 4000);
  for (const world::Tree& tree : all) {
    ASSERT_LT(tree.position.y, 2600);
    ASSERT_FALSE(tree.position.x > -970 && tree.position.x < -830) << "on the cliff";
    ASSERT_GT(glm::distance(xz(tree.position), xz(manifest.start.eye)), 12 * tree.scale);
  }
  const auto site = must(stream::SiteFolder::open(folder / "site"));
  EXPECT_NEAR(manifest.start.eye.y - site->surface().at(xz(manifest.start.eye))->height, 1.7, 0.01);
}

TEST_F(Site, LevelWorldIsForestedAtAnyAltitude) {
  writeGround(10, [](int, int) { return 4500; });
  builder::Recipe world = must(recipe(kPine));
  world.species[0].placement = builder::Placement::Automatic;
  must(build(world));
  EXPECT_GT(trees().size(), 500);
}

TEST_F(Site, RockLiesOnSlopesWhateverTheOrderOfMaterials) {
  builder::Recipe world = must(recipe(kPine));
  for (const char* name : {"rock_face", "Grass008"}) world.materials.push_back({{.source = plainMaterial(name)}});
  const auto layers = must(build(world)).layers;
  EXPECT_THAT(layers[0].name, HasSubstr("Grass"));
  EXPECT_EQ(layers[0].rule.slope, vec2(0, 90));
  EXPECT_GT(layers[1].rule.slope.x, 25);
}

TEST_F(Site, ModelOfAbsurdSizeNeedsAHeight) {
  write("pine.obj", "v -200 0 0\nv 200 0 0\nv 0 1500 0\nf 1 2 3\n");
  EXPECT_THAT(errorOf(build(kPine)),
              AllOf(HasSubstr("pine.obj"), HasSubstr("1500 m tall"), HasSubstr("--tree-height")));
  EXPECT_NEAR(must(build(concat(kPine, "height = 15"))).species[0].radius, 2, 0.01);
}

TEST_F(Site, ChangedModelIsNotTakenFromTheEarlierBuild) {
  EXPECT_NEAR(must(build(kPine)).species[0].height, 10, 0.01);
  write("pine.obj", "v -2 0 0\nv 2 0 0\nv 0 7 0\nf 1 2 3\n");
  EXPECT_NEAR(must(build(kPine)).species[0].height, 7, 0.01);
}

TEST_F(Site, HoldsCreditsButNoLocalPath) {
  write("trees.csv", "x,z\n1,2\n");
  const auto credits = must(build(concat(kPine, "points = 'trees.csv'\n[[credits]]\nauthor = 'NASA'"))).credits;
  EXPECT_THAT(credits, testing::Contains(testing::Field(&world::Credit::author, "NASA")));
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "site")) {
    if (!entry.is_regular_file()) continue;
    const Bytes bytes = must(readFile(entry.path()));
    EXPECT_TRUE(std::ranges::search(bytes, folder.path().filename().string()).empty()) << entry.path();
  }
}

TEST_F(Site, UnknownNamesAndOversizedSkiesAreRefusedBeforeAnyWork) {
  write("trees.csv", "x,y\n1,2\n");
  write("sky.hdr", "#?RADIANCE\n\n-Y 8192 +X 16384\n" + std::string(9 << 20, 0));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[[materials]]\nsource = 'starter:granite'", "starter"},
      {"[[materials]]\nsource = 'polyhaven:no such'", "Poly Haven ID"},
      {"drape = 'gone.tif'", "gone.tif"},
      {concat(kPine, "mask = 'gone.png'"), "gone.png"},
      {concat(kPine, "mask = { source = 'ground.asc', band = 2 }"), "no band '2'"},
      {concat(kPine, "mask = { source = 'ground.asc', channel = 'alpha' }"), "no alpha"},
      {concat(kPine, "points = 'gone.csv'"), "gone.csv"},
      {concat(kPine, "points = 'trees.csv'\ncrs = 'EPSG:1'"), "EPSG:1"},
      {"[climate]\ntime = 'noon'", "noon"},
      {"[climate]\nsky = 'sky.hdr'", "16384 x 8192"}};
  for (const auto& [tables, cause] : cases) {
    builder::Recipe world = must(recipe(tables));
    world.trees = !world.species.empty();
    EXPECT_THAT(errorOf(build(world)), HasSubstr(cause));
    EXPECT_FALSE(std::filesystem::exists(folder / "site")) << tables;
  }
}

TEST_F(Site, BandsAndEncodingsMayBeWrittenAsNumbers) {
  const auto options = must(recipe("band = 2\nencoding = [256, 1, 0.00390625, -32768]")).terrain.elevation;
  EXPECT_EQ(options.band, "2");
  EXPECT_EQ(options.encoding, "256,1,0.00390625,-32768");
}

class Program : public Project {
 protected:
  /// Runs `farfield` in the project's folder and gives its exit status.
  int run(const std::string& arguments) {
    const std::string line =
        concat("cd '", folder.path().string(), "' && '" FARFIELD_PROGRAM "' ", arguments, " 2>messages");
    const int status = std::system(line.c_str());
    messages = textOf("messages");
    return WEXITSTATUS(status);
  }

  [[nodiscard]] std::string textOf(const std::string& name) const {
    const Bytes bytes = must(readFile(folder / name));
    return {bytes.begin(), bytes.end()};
  }

  const std::string bare = concat(" --no-trees --material ", plainMaterial("grass").filename().string());
  std::string messages;
};

TEST_F(Program, BadUsageExitsWithTwoAndBadInputWithOne) {
  EXPECT_EQ(run("build ground.asc"), 2);
  EXPECT_EQ(run("build ground.asc --shard 3/2 -o site"), 2);
  EXPECT_EQ(run("build ground.asc --no-trees --tree pine.obj -o site"), 2);
  EXPECT_EQ(run("build ground.asc --detail -1 -o site"), 2);
  EXPECT_EQ(run("render site -o view.jpg"), 2);
  EXPECT_EQ(run("build gone.tif -o site"), 1);
  EXPECT_THAT(messages, HasSubstr("gone.tif"));
  EXPECT_EQ(run("build ground.asc --tree gone.glb -o site"), 1);
  EXPECT_THAT(messages, HasSubstr("gone.glb"));
  EXPECT_EQ(run("build ground.asc --no-trees --material moss -o site"), 1);
  EXPECT_THAT(messages, AllOf(HasSubstr("moss"), HasSubstr("no such folder")));
  EXPECT_FALSE(std::filesystem::exists(folder / "site"));
}

TEST_F(Program, AMissingOutputFolderIsNamedBeforeAnyWork) {
  for (const char* command : {"render nowhere -o gone/view.png", "compare nowhere -o gone/view.png",
                              "export nowhere -o gone/ground.glb", "bench nowhere --plot gone/times.svg"}) {
    EXPECT_EQ(run(command), 1);
    EXPECT_THAT(messages, HasSubstr("there is no folder gone"));
  }
}

TEST_F(Program, FailedBuildLeavesTheSiteWhole) {
  ASSERT_EQ(run("build ground.asc -o site" + bare), 0) << messages;
  writeGround(10, [](int, int) { return 300; });
  // A folder without maps is refused only after the new terrain has been written.
  std::filesystem::create_directory(folder / "empty");
  EXPECT_EQ(run("build ground.asc --no-trees --material empty -o site"), 1);
  EXPECT_NEAR(must(stream::SiteFolder::open(folder / "site"))->surface().at({5, 5})->height, 100, 0.01);
}

TEST_F(Program, OnlyShardsShareAFolder) {
  auto shard = must(builder::FolderLock::take(folder / "site", builder::FolderLock::Kind::Shared));
  EXPECT_EQ(run("build ground.asc --shard 1/2 -o site"), 0) << messages;
  EXPECT_EQ(run("build ground.asc -o site" + bare), 1);
  EXPECT_THAT(messages, HasSubstr("another build is writing to site"));
  shard.reset();
  EXPECT_EQ(run("build ground.asc -o site" + bare), 0) << messages;
}

TEST_F(Program, BakeQuestionsAnAbsurdHeightUntilItIsStated) {
  write("giant.obj", "v -200 0 0\nv 200 0 0\nv 0 2000 0\nf 1 2 3\n");
  const std::string bake = "bake giant.obj -o atlas --frames 3 --tile-size 16 >report";
  EXPECT_EQ(run(bake), 1);
  EXPECT_THAT(messages, AllOf(HasSubstr("giant.obj"), HasSubstr("2000 m tall"), HasSubstr("--height")));
  EXPECT_FALSE(std::filesystem::exists(folder / "atlas"));
  EXPECT_EQ(run(bake + " --height 20"), 0) << messages;
}

TEST_F(Program, BakeWritesWhatDrawsTheAtlasInGodotAndUnity) {
  const std::string bake = "bake pine.obj --layout octahedral --frames 3 --tile-size 16 >report --convention ";
  ASSERT_EQ(run(bake + "godot -o godot"), 0) << messages;
  // The model's box is 4 x 10 x 4 m.
  EXPECT_THAT(textOf("godot/impostor.tscn"),
              AllOf(HasSubstr("atlas_frames = 3.0"), HasSubstr("full_sphere = true"),
                    HasSubstr("Vector3(0.000000, 5.000000, 0.000000)"), HasSubstr("radius = 5.7445")));
  EXPECT_THAT(textOf("godot/impostor.gdshader"), HasSubstr("CardTexel readCard("));

  ASSERT_EQ(run(bake + "unity -o unity"), 0) << messages;
  for (const char* name : {"impostor.shader", "albedo.png", "normal.png", "depth.png", "orm.png"}) {
    const std::string meta = textOf(concat("unity/", name, ".meta"));
    EXPECT_THAT(textOf("unity/impostor.mat"), HasSubstr(meta.substr(meta.find("guid: "), 38) + ",")) << name;
    EXPECT_EQ(meta.find("sRGBTexture: 1") != std::string::npos, name == std::string("albedo.png"));
  }
  EXPECT_EQ(textOf("unity/normal.png"), textOf("godot/normal.png"));
}

TEST_F(Program, ADashIsNeverAFileName) {
  ASSERT_EQ(run("init ground.asc -o - >printed"), 0) << messages;
  EXPECT_THAT(textOf("printed"), HasSubstr("ground.asc"));
  EXPECT_EQ(run("build ground.asc -o -"), 2);
  EXPECT_FALSE(std::filesystem::exists(folder / "-"));
}

TEST_F(Program, MergedShardsAreTheWholeBuild) {
  writeGround(10, [](int x, int y) { return x * y; });
  ASSERT_EQ(run("build ground.asc -o whole" + bare), 0) << messages;
  ASSERT_EQ(run("build ground.asc --shard 1/2 -o one"), 0) << messages;
  ASSERT_EQ(run("build ground.asc --shard 2/2 -o two"), 0) << messages;
  ASSERT_EQ(run("merge ground.asc --from one --from two -o merged" + bare), 0) << messages;
  EXPECT_EQ(textOf("merged/world.farfield"), textOf("whole/world.farfield"));
}

TEST_F(Program, InitWritesAValidRecipeAndNeverOverAnother) {
  ASSERT_EQ(run("init ground.asc"), 0) << messages;
  EXPECT_THAT(must(builder::readRecipe(folder / "world.toml")).terrain.sources,
              testing::ElementsAre(folder / "ground.asc"));

  std::string uncommented;
  std::istringstream lines(textOf("world.toml"));
  for (std::string line; std::getline(lines, line);) {
    uncommented += line.substr(line.starts_with("# ") && std::isupper(line[2]) == 0 ? 2 : 0) + "\n";
  }
  write("world.toml", uncommented);
  EXPECT_EQ(must(builder::readRecipe(folder / "world.toml")).species.size(), 1);

  EXPECT_EQ(run("init"), 1);
  EXPECT_EQ(textOf("world.toml"), uncommented);
}

}  // namespace
}  // namespace farfield::test
