#include "builder/edits/build_edits.h"
#include "builder/project.h"
#include "editing/edited_world.h"
#include "world/edits/edit_codec.h"

namespace farfield::test {
namespace {

using testing::ElementsAre;

class BuiltEdits : public Project {
 protected:
  BuiltEdits() {
    writeGround(30, [](int x, int y) { return 1000 + (x * x + 3 * y) % 17; });
  }

  /// With the names that `randomEdits` uses.
  Result<world::Manifest> buildWith(const std::string& lines, const std::string& site = "site",
                                    const std::string& more = "") {
    write("edits.jsonl", lines);
    std::string text = "edits = 'edits.jsonl'\n[terrain]\nsource = 'ground.asc'\n";
    for (const char* name : {"grass", "rock", "cobbles"})
      text += concat("[[materials]]\nsource = '", plainMaterial(name).string(), "'\n",
                     name[0] == 'g' ? "" : "placed = false\n");
    for (const char* name : {"fir", "birch", "boulder"})
      text += concat(kPine, "spacing = 9\ndensity = 0.2\nname = '", name, "'\n");
    return buildFrom(text + more, site);
  }

  Result<world::Manifest> buildFrom(const std::string& text, const std::string& site) {
    write("world.toml", text);
    builder::Recipe recipe = must(builder::readRecipe(folder / "world.toml"));
    recipe.viewer = false;
    notes.clear();
    return builder::buildSite(recipe, folder / site, {.note = [&](std::string_view line) { notes += line; }});
  }

  EditedWorld opened(const std::string& site = "site") const {
    return EditedWorld(folderSource((folder / site).string()));
  }
};

TEST_F(BuiltEdits, TheBuilderMakesTheWorldThatLiveEditsDo) {
  const std::string lines = joined(randomEdits(11, 50, 250));
  EXPECT_EQ(must(buildWith("", "bare")).formatVersion(), 1);
  EXPECT_EQ(must(buildWith(lines)).formatVersion(), 2);
  EditedWorld live = opened("bare"), built = opened();
  live.edit(lines);
  EXPECT_EQ(built.fingerprint(), live.fingerprint());
  EXPECT_EQ(built.trees({0, 0}, 300), live.trees({0, 0}, 300));
}

TEST_F(BuiltEdits, PropsComeFromTablesListsAndFilesAndOneThatCannotBeReadIsLeftOut) {
  write("huts.csv", "x,z,yaw,scale\n-200,0,0,1\n200,100,90,2\n9000,0,0,1\n");
  write("broken.glb", "glTF");
  const world::Manifest built =
      must(buildWith(R"({"type":"prop","model":"pine.obj","at":[0,0],"scale":3}
      {"type":"prop","model":"broken.glb","at":[50,0]}
      {"type":"clear","at":[0,0],"radius":500})",
                     "site", "[[props]]\nmodel = 'pine.obj'\nname = 'spire'\nheight = 20\npoints = 'huts.csv'\n"));
  EXPECT_THAT(notes, AllOf(HasSubstr("huts.csv: 2 props"), HasSubstr("The prop 'broken.glb' is left out")));
  EditedWorld world = opened();
  for (const auto& [at, height] : {std::pair{dvec2(0, 0), 30}, {{-200, 0}, 20}, {{200, 100}, 40}, {{50, 0}, 0}})
    EXPECT_NEAR(world.hit({at.x, 2000, at.y}, {0, -1, 0}).position.y - world.height(at), height, 0.02) << at.x;
  EXPECT_THAT(errorOf(buildWith(R"({"type":"prop","model":"../pine.obj","at":[0,0]})")),
              HasSubstr("line 1: model: ../pine.obj must lie in the folder of the list"));
}

TEST_F(BuiltEdits, LabelsAndTracksAreStoredApartAsTheyEndedUp) {
  EXPECT_FALSE(must(buildWith(R"({"type":"raise","at":[0,0],"radius":50,"amount":1})")).edits.annotations);
  const world::Manifest built = must(buildWith(R"({"type":"label","id":"a","at":[5,5],"text":"Draft"}
      {"type":"label","id":"b","at":[5,5],"text":"Gone"}
      {"type":"label","id":"a","at":[1,-2],"text":"<b>Pic</b>\n","rank":7,"kind":"peak"}
      {"type":"remove","id":"b"}
      {"type":"track","path":[[0,0],[20,0]],"color":"#08f"})"));
  const Bytes stored = must(readFile(folder / "site" / built.edits.annotations.name()));
  EXPECT_EQ(std::string(stored.begin(), stored.end()),
            R"([0,{"type":"label","id":"a","at":[1.0,-2.0],"text":"<b>Pic</b>\n","rank":7.0,"kind":"peak"}]
[1,{"type":"track","path":[[0.0,0.0],[20.0,0.0]],"color":"#08f"}]
)");
  EXPECT_THAT(built.edits.counts, ElementsAre(testing::FieldsAre("label", 1), testing::FieldsAre("track", 1)));
  opened().edit(R"({"type":"remove","id":"a"})");
}

TEST_F(BuiltEdits, LabelsAndTracksPutNothingInTilesAndBadOnesAreRefused) {
  const world::Manifest built = must(buildWith(R"({"type":"label","at":[0,0],"text":"Here"})"));
  EXPECT_EQ(built.edits.packs.size(), 0);
  EXPECT_EQ(built.formatVersion(), 2);
  EditedWorld world = opened();
  const uint64_t untouched = world.fingerprint();
  world.edit(R"({"type":"road","id":"a","path":[[0,0],[90,0]]}
                {"type":"track","id":"a","path":[[0,0],[90,0]]})");
  EXPECT_EQ(world.fingerprint(), untouched);
  for (const auto& [line, error] : {std::pair{R"({"type":"label","at":[0,0],"text":""})", "text: it is empty"},
                                    {R"({"type":"label","at":[0,0],"text":"a","rank":11})", "rank: it must be"},
                                    {R"({"type":"label","at":[0,0],"text":"a","kind":"inn"})", "kind: it must be"},
                                    {R"({"type":"track","path":[[0,0],[9,0]],"color":"red"})", "color: it must be"},
                                    {R"({"type":"track","path":[[0,0],[0,0]]})", "two different points"}})
    EXPECT_THAT(errorOf(world.tryEdit(line)), HasSubstr(error));
}

constexpr const char* kLayeredEdits = R"({"type":"label","id":"wood","at":[0,0],"text":"Old wood"}
    {"type":"raise","at":[-150,0],"radius":50,"amount":5}
    {"type":"raise","at":[100,0],"radius":50,"amount":9,"layer":"dam"}
    {"type":"remove","id":"wood","layer":"dam"}
    {"type":"layer","name":"dam","hidden":true}
    {"type":"label","at":[9,9],"text":"Secret","layer":"draft"}
    {"type":"prop","id":"hut","model":"secret.glb","at":[9,9],"layer":"draft"}
    {"type":"layer","name":"draft","hidden":true})";

TEST_F(BuiltEdits, EachScenarioIsTheSiteOfItsLayersAndNoneHoldsAHiddenOne) {
  const world::Manifest site = must(buildWith(
      kLayeredEdits, "site", "[[scenarios]]\nname = 'Now'\n[[scenarios]]\nname = 'Planned'\nlayers = ['dam']\n"));
  const std::string raise = R"({"type":"raise","at":[-150,0],"radius":50,"amount":5})";
  const world::Manifest now =
      must(buildWith(raise + "\n" + R"({"type":"label","id":"wood","at":[0,0],"text":"Old wood"})", "now"));
  const world::Manifest planned =
      must(buildWith(raise + "\n" + R"({"type":"raise","at":[100,0],"radius":50,"amount":9})", "planned"));
  ASSERT_EQ(site.scenarios.size(), 2);
  const auto second = must(world::decodeManifest(must(readFile(folder / "site" / site.scenarios[1].manifest.name()))));
  EXPECT_EQ(world::encodeRecord(site.edits), world::encodeRecord(now.edits));
  EXPECT_EQ(world::encodeRecord(second.edits), world::encodeRecord(planned.edits));
  for (const world::FileRef& file : world::filesOf(second)) EXPECT_TRUE(readFile(folder / "site" / file.name()));
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "site")) {
    const Bytes bytes = entry.is_regular_file() ? must(readFile(entry.path())) : Bytes();
    EXPECT_THAT(std::string(bytes.begin(), bytes.end()), testing::Not(HasSubstr("ecret"))) << entry.path();
  }
}

TEST_F(BuiltEdits, ScenariosThatCannotBeSwitchedAreRefused) {
  const std::string first = "[[scenarios]]\nname = 'Now'\n";
  for (const auto& [more, error] : {std::pair{"", "nothing to switch to"},
                                    {"[[scenarios]]\nname = 'Now'", "two scenarios are named 'Now'"},
                                    {"[[scenarios]]\nlayers = ['dam']", "has no name"},
                                    {"[[scenarios]]\nname = 'B'\nlayers = ['damn']", "The layers are 'dam', 'draft'."}})
    EXPECT_THAT(errorOf(buildWith(kLayeredEdits, "site", first + more)), HasSubstr(error));
}

TEST_F(BuiltEdits, RebuildingAfterAnyChangeToTheListGivesTheSiteOfAFreshBuild) {
  const std::vector<std::string> lines = randomEdits(12, 40, 250);
  for (const size_t count : {25, 26, 33, 40, 31}) {
    const std::string text = joined(std::span(lines).first(count));
    EXPECT_EQ(world::encodeManifest(must(buildWith(text))),
              world::encodeManifest(must(buildWith(text, concat("fresh", count)))))
        << count;
  }
}

TEST_F(BuiltEdits, ChangedRulesGiveTheWorldThatSetRuleDoes) {
  must(buildWith("", "bare"));
  EditedWorld live = opened("bare");
  const auto before = live.trees({0, 0}, 300);
  must(live.world->setRule(Ruled::Species, 1, {.highest = 1008, .steepest = 20, .density = 0.5, .treeLine = 3}));
  const world::Manifest manifest = must(buildWith("", "site", R"([[rules]]
      species = "birch"
      altitude = [-1e6, 1008]
      slope = [0, 20]
      density = 0.5
      tree_line = 3
      [[rules]]
      material = "rock"
      slope = [30, 90])"));
  EXPECT_EQ(opened().trees({0, 0}, 300), live.trees({0, 0}, 300));
  EXPECT_NE(opened().trees({0, 0}, 300), before);
  EXPECT_EQ(manifest.layers[1].rule.slope, vec2(30, 90));
  EXPECT_FALSE(manifest.layers[1].spare);
  EXPECT_THAT(errorOf(buildWith("", "site", "[[rules]]\nspecies = 'oak'")),
              HasSubstr("[[rules]] number 1: this world has no 'oak'"));
}

TEST_F(BuiltEdits, AWorldThatGoesOnFromASiteIsThatSiteEditedLive) {
  const std::string road = R"({"type":"road","id":"lane","path":[[-90,9],[90,0]]})"
                           "\n";
  const world::Manifest first =
      must(buildWith(road + joined(randomEdits(13, 30, 250)), "first", "[climate]\nsun_elevation = 9\nhaze = 3"));
  EXPECT_EQ(world::encodeManifest(must(buildFrom("site = 'first'", "copy"))), world::encodeManifest(first));

  EditedWorld live = opened("first");
  std::string lines;
  for (const std::string more : {R"({"type":"raise","at":[0,0],"radius":60,"amount":5})",
                                 R"({"type":"remove","id":"lane"})", R"({"type":"road","path":[[0,-90],[9,90]]})"}) {
    live.edit(more);
    write("more.jsonl", lines += more + "\n");
    must(buildFrom("site = 'first'\nedits = 'more.jsonl'", "site"));
    for (int step = -20; step <= 20; ++step) ASSERT_EQ(opened().height(dvec2(step)), live.height(dvec2(step))) << more;
    EXPECT_EQ(opened().trees({0, 0}, 300), live.trees({0, 0}, 300));
  }
}

TEST_F(BuiltEdits, ASiteTakesNewMembersButNothingThatNeedsItsSources) {
  must(buildWith("", "first"));
  write("more.jsonl", R"({"type":"tree","species":"starter:larch","at":[0,40]})");
  const world::Manifest grown =
      must(buildFrom("site = 'first'\nedits = 'more.jsonl'\n[[materials]]\nsource = 'starter:snow'", "site"));
  EXPECT_THAT(opened().world->info().species, ElementsAre("fir", "birch", "boulder", "larch"));
  EXPECT_TRUE(grown.layers.back().spare);
  EXPECT_THAT(errorOf(buildFrom("site = 'first'\nterrain = 'ground.asc'", "site")),
              HasSubstr("has that site's terrain"));
  EXPECT_THAT(errorOf(buildFrom("site = 'first'", "first")), HasSubstr("Name another folder"));
}

TEST_F(BuiltEdits, OnlyAStrokeInSightOfTheStartCallsForANewStillPicture) {
  world::Manifest manifest = must(buildWith(""));
  manifest.start = {{0, 1020, 0}, {0, 1020, -100}};
  const auto hashWith = [&](double x, double z, double radius) {
    return builder::hashOfEditsInSight(std::array{edits::Edit{edits::Raise{{{{x, z}}, radius}, 1}}}, manifest);
  };
  const uint64_t none = builder::hashOfEditsInSight({}, manifest);
  EXPECT_NE(hashWith(200, -200, 5), none);
  EXPECT_NE(hashWith(0, 250, 300), none);
  EXPECT_EQ(hashWith(0, 250, 20), none);
  EXPECT_EQ(hashWith(0, -9000, 1), none);
}

TEST_F(BuiltEdits, ABadEditNamesItsFileLineAndFieldAndLeavesTheSiteWhole) {
  const std::string good = R"({"type":"raise","at":[0,0],"radius":30,"amount":5})"
                           "\n";
  must(buildWith(good));
  const double height = opened().height({0, 0});
  EXPECT_THAT(errorOf(buildWith(good + R"({"type":"paint","at":[0,0],"radius":3,"material":"starter:lava"})")),
              HasSubstr("edits.jsonl: line 2: material: "));
  EXPECT_EQ(opened().height({0, 0}), height);
  must(buildWith(good + good.substr(0, 30)));
  EXPECT_THAT(notes, HasSubstr("line 2 is cut off"));
  EXPECT_EQ(opened().height({0, 0}), height);
}

TEST_F(BuiltEdits, StarterMembersThatEditsNameAreAddedAndLieNowhereElse) {
  must(buildWith(R"({"type":"road","path":[[-90,0],[90,0]],"material":"starter:cobblestone"}
                    {"type":"tree","species":"starter:larch","at":[0,40]})"));
  EditedWorld built = opened();
  EXPECT_THAT(built.world->info().materials, ElementsAre("grass", "rock", "cobbles", "cobblestone"));
  EXPECT_EQ(built.paint({0, 0}).road.road->material, 3);
  EXPECT_EQ(std::ranges::count(built.trees({0, 0}, 300), 3U, &PlacedTree::species), 1);
}

TEST_F(BuiltEdits, AStampReadsAPictureBesideTheList) {
  must(import::writePng(folder / "mesa.png", Image({8, 8}, Rgba(51, 51, 51, 255))));
  must(buildWith("", "bare"));
  must(buildWith(R"({"type":"stamp","at":[0,0],"radius":30,"amount":10,"image":"mesa.png"})"));
  EXPECT_NEAR(opened().height({3, 4}) - opened("bare").height({3, 4}), 2, 0.002);
  EXPECT_THAT(errorOf(buildWith(R"({"type":"stamp","at":[0,0],"radius":30,"amount":10,"image":"gone.png"})")),
              AllOf(HasSubstr("line 1: image: "), HasSubstr("gone.png")));
}

TEST_F(BuiltEdits, ListedTreesCanBeClearedAndTheirSpeciesSown) {
  write("trees.csv", "x,z\n0,0\n4,0\n200,200\n");
  write("edits.jsonl", R"({"type":"clear","at":[4,0],"radius":1}
                          {"type":"tree","species":"pine","at":[-50,0]})");
  builder::Recipe world = must(recipe(concat(kPine, "points = 'trees.csv'")));
  world.viewer = false;
  world.edits = folder / "edits.jsonl";
  must(build(world));
  std::vector<double> places;
  for (const world::Tree& tree : trees()) places.push_back(tree.position.x);
  EXPECT_THAT(places, ElementsAre(-50, 0, 200));
}

}  // namespace
}  // namespace farfield::test
