#include "builder/sources/identify.h"
#include "editor/list/lines.h"
#include "vectors/map_project.h"

namespace farfield::test {
namespace {

using testing::ElementsAre, testing::Field, testing::FieldsAre, testing::SizeIs;

class VectorFeatures : public MapProject {
 protected:
  VectorFeatures() {
    writeFeatures("ways.geojson",
                  {feature("LineString", through({{-90, -60}, {90, -60}}), R"("kind": "lane", "w": "6,5 m")"),
                   feature("LineString", through({{-90, 0}, {300, 0}}), R"("kind": "lane", "w": "wide")"),
                   feature("LineString", through({{-90, 60}, {90, 60}}), R"("kind": "fence", "w": "1")"),
                   feature("LineString", through({{500, 0}, {600, 0}}), R"("kind": "lane")"),
                   feature("Point", at({5, 5}), R"("kind": "lane")")});
  }

  /// With no trees but those of `keys`, which come before [terrain].
  Result<world::Manifest> buildWith(const std::string& keys) {
    write("world.toml", keys + "\n[terrain]\nsource = 'ground.asc'\nlakes = false\nstreams = false\n");
    FF_TRY(builder::Recipe recipe, builder::readRecipe(folder / "world.toml"));
    recipe.trees = !recipe.species.empty();
    recipe.viewer = false;
    return build(std::move(recipe));
  }

  template <class Feature>
  std::vector<Feature> built(const std::string& keys) {
    const world::Manifest manifest = must(buildWith(keys));
    const Bytes text = must(must(stream::SiteFolder::open(folder / "site"))->read(manifest.edits.features));
    std::vector<Feature> found;
    const editor::EditList list = must(editor::readEdits(std::string(text.begin(), text.end()), manifest.terrain));
    for (const edits::Edit& edit : list.edits) {
      if (const auto* own = std::get_if<Feature>(&edit.action)) found.push_back(*own);
    }
    return found;
  }

  static bool isAt(const edits::Place& place, dvec2 position) {
    return glm::distance(editor::toGlm(place), position) < 0.03;
  }

  static constexpr const char* kRoads = "[[features]]\nsource = 'ways.geojson'\ntype = 'road'\n";
};

TEST_F(VectorFeatures, TakeConstantsAndAttributesAndCountWhatTheyCannotUse) {
  const auto roads = built<edits::Road>(concat(
      kRoads, "where = \"kind = 'lane'\"\nmaterial = 'grass'\nwidth = { attribute = 'W', default = 3, times = 2 }"));
  ASSERT_THAT(roads, ElementsAre(Field(&edits::Road::id, "road ways/0"), Field(&edits::Road::id, "road ways/1")));
  EXPECT_EQ(roads[0].width, 13);
  EXPECT_EQ(roads[1].width, 3);
  EXPECT_EQ(roads[0].material, "grass");
  EXPECT_TRUE(isAt(roads[1].path.front(), {-90, 0}) && isAt(roads[1].path.back(), {120, 0}));
  EXPECT_THAT(notes, AllOf(HasSubstr("ways.geojson gives 2 roads"), HasSubstr("left out 1 outside the world"),
                           HasSubstr("default width to 1"), HasSubstr("left out 1 whose shape suits no road")));
}

TEST_F(VectorFeatures, AreReplacedAndRemovedByLaterEdits) {
  write("edits.jsonl", R"({"type":"remove","id":"road ways/0"})"
                       "\n"
                       R"({"type":"road","id":"road ways/1","path":[[0,0],[9,9]],"width":7})");
  EXPECT_THAT(built<edits::Road>(concat("edits = 'edits.jsonl'\n", kRoads)),
              ElementsAre(Field(&edits::Road::width, 7), Field(&edits::Road::id, "road ways/2")));
}

TEST_F(VectorFeatures, TextNamesAnAttributeOnlyIfTheFileHasIt) {
  write("places.csv", concat("name,lon,lat\n<b>Top</b>,", digits(lonLatAt({7, 9}).x), ",", digits(lonLatAt({7, 9}).y)));
  const std::string table = "[[features]]\nsource = 'places.csv'\ntype = 'label'\n";
  const auto labels =
      built<edits::Label>(table + table + "text = 'Summit'\n" + table + "text = { value = 'name' }\nid = 'name'\n");
  ASSERT_THAT(labels, ElementsAre(Field(&edits::Label::text, "<b>Top</b>"), Field(&edits::Label::text, "Summit"),
                                  Field(&edits::Label::text, "name")));
  EXPECT_TRUE(isAt(labels[0].at, {7, 9}));
  EXPECT_NE(labels[0].id, labels[1].id);
  EXPECT_EQ(labels[2].id, "<b>Top</b>");
}

TEST_F(VectorFeatures, AWoodKeepsItsHoleAndTreesStandAtTheirPoints) {
  writeFeatures(
      "wood.geojson",
      {feature("Polygon", concat("[", square({-100, -100}, {-20, -20}), ",", square({-80, -80}, {-40, -40}), "]"))});
  writeFeatures("trees.geojson", {feature("Point", at({60, 70}), R"("feet": 50, "sort": "pine")"),
                                  feature("Point", at({80, 70}), R"("feet": 50, "sort": "baobab")")});
  must(buildWith(concat(kPine, "placed = false\nspacing = 5\n[[species]]\nmodel = 'starter:bush'\ndensity = 0\n",
                        "[[features]]\nsource = 'wood.geojson'\ntype = 'area'\nspecies = 'pine'\ndensity = 1\n",
                        "[[features]]\nsource = 'trees.geojson'\ntype = 'tree'\nspecies = 'sort'\n",
                        "height = { attribute = 'feet', times = 0.3048 }")));
  std::vector<world::Tree> all = trees();
  ASSERT_GT(all.size(), 100);
  EXPECT_LT(glm::distance(xz(all.back().position), dvec2(60, 70)), 0.03);
  all.pop_back();
  for (const world::Tree& tree : all) {
    const dvec2 off = glm::abs(xz(tree.position) + 60.0);
    EXPECT_NEAR(std::max(off.x, off.y), 30, 10.5);
  }
  EXPECT_THAT(notes, AllOf(HasSubstr("left out: 1"), HasSubstr("baobab")));
}

TEST_F(VectorFeatures, ARiverThatIsDrawnUphillIsTurned) {
  writeGround(10, [](int x, int /*y*/) { return 100 + x; });
  const auto rivers = built<edits::River>("[[features]]\nsource = 'ways.geojson'\ntype = 'river'\nwhere = 'w = 1'");
  ASSERT_THAT(rivers, SizeIs(1));
  EXPECT_TRUE(isAt(rivers[0].path.front(), {90, 60}));
  EXPECT_THAT(notes, HasSubstr("turned 1"));
}

TEST_F(VectorFeatures, AClosedLineIsAnOutline) {
  writeFeatures("plan.geojson", {feature("LineString", square({0, 0}, {12, 8}), R"("h": "9")")});
  const std::string table = "[[features]]\nsource = 'plan.geojson'\n";
  EXPECT_THAT(built<edits::Building>(table + "type = 'building'\nheight = 'h'"),
              ElementsAre(AllOf(Field(&edits::Building::height, 9), Field(&edits::Building::polygon, SizeIs(4)))));
  EXPECT_THAT(built<edits::Lake>(table + "type = 'lake'\nlevel = 99"), ElementsAre(Field(&edits::Lake::level, 99)));
}

TEST_F(VectorFeatures, MistakesInATableAreErrorsThatNameTheirCause) {
  for (const auto& [keys, cause] : std::vector<std::pair<std::string, std::string>>{
           {"type = 'raod'", "Did you mean \"road\""},
           {"type = 'road'\nwidth = 900", "line 4: features.width: it must be from 0.25 to 200"},
           {"type = 'road'\nroof = 'flat'", "a road has no \"roof\""},
           {"type = 'road'\nwidth = 'breadth'", "It has: kind, w"},
           {"type = 'road'\nwidth = { attribute = 'w', fallback = 2 }", "attribute, default"},
           {"type = 'road'\nmaterial = 'gras'", "line 4: material"},
           {"type = 'track'\ncolor = 'red'", "#e8412c"},
           {"type = 'tree'", "\"species\""},
           {"type = 'label'", "\"name\", which it lacks"},
           {"type = 'building'", "none of its shapes can be a building"},
           {"type = 'prop'\nmodel = '../hut.glb'", "must lie in its folder"}}) {
    EXPECT_THAT(errorOf(buildWith("[[features]]\nsource = 'ways.geojson'\n" + keys)), HasSubstr(cause));
  }
}

TEST_F(VectorFeatures, ARecordingIsOneTrackWithoutItsJumps) {
  writeGround(100, [](int, int) { return 100; });
  std::string points;
  for (int i = 0; i < 40; ++i) {
    points += concat("<trkpt ", lonAndLat({5 * i, 0}), "/>");
    if (i == 10) points += "<trkpt lon='0' lat='0'/>";
    if (i == 20) points += "</trkseg><trkseg>";
    if (i == 30) points += concat("<trkpt ", lonAndLat({150, 700}), "/>");
  }
  write("walk.gpx", concat("<gpx version='1.1'><wpt ", lonAndLat({9, 9}), "><name>Hut</name></wpt><trk><trkseg>",
                           points, "</trkseg></trk></gpx>"));
  const auto tracks = built<edits::Track>("track = 'walk.gpx'");
  ASSERT_THAT(tracks, ElementsAre(FieldsAre("track walk/tracks/0", SizeIs(40), "", "walk")));
  for (int i = 0; i < 40; ++i) EXPECT_TRUE(isAt(tracks[0].path[size_t(i)], {5 * i, 0})) << i;
  EXPECT_THAT(notes, HasSubstr("walk.gpx gives 1 track and 1 label; left out 2 points"));
}

TEST_F(VectorFeatures, ATrackOfAnotherPlaceIsAnErrorWithBothExtents) {
  write("far.gpx", "<gpx version='1.1'><rte><rtept lon='7' lat='46'/><rtept lon='7.1' lat='46.1'/></rte></gpx>");
  EXPECT_THAT(errorOf(buildWith("track = 'far.gpx'")),
              AllOf(HasSubstr("longitude 7 to 7.1"), HasSubstr("latitude 42.4")));
}

TEST_F(VectorFeatures, DroppedFilesAreKnownByTheirShapesAndNames) {
  using enum builder::SourceKind;
  writeFeatures("plots.geojson", {feature("Polygon", concat("[", square({0, 0}, {9, 9}), "]"))});
  convert("plots.geojson", "Lakes.shp.zip");
  convert("ways.geojson", "streams.shp", "-where kind='fence'");
  convert("ways.geojson", "river walk.gpx",
          "-where kind='fence' -select kind -dsco GPX_USE_EXTENSIONS=YES -nlt LINESTRING");
  write("town.osm", concat("<osm version='0.6'><node id='1' ", lonAndLat({0, 0}), "/></osm>"));
  write("broken.geojson", "{\"type\": \"FeatureCollection\", \"features\": [{");
  std::map<std::string, builder::FoundSource> found;
  for (const builder::FoundSource& source : builder::identifySources(folder / "")) found[source.path] = source;
  for (const auto& [path, kind] : std::map<std::string, builder::SourceKind>{{"plots.geojson", Areas},
                                                                             {"Lakes.shp.zip", Lakes},
                                                                             {"streams.shp", Rivers},
                                                                             {"ways.geojson", Roads},
                                                                             {"river walk.gpx", Track},
                                                                             {"town.osm", Map}}) {
    ASSERT_FALSE(found[path].kinds.empty()) << path << found[path].problem;
    EXPECT_EQ(found[path].kinds[0], kind) << path;
  }
  EXPECT_THAT(found["streams.shp"].files, ElementsAre("streams.dbf", "streams.prj", "streams.shp", "streams.shx"));
  EXPECT_THAT(found["broken.geojson"].problem, HasSubstr("damaged"));
}

}  // namespace
}  // namespace farfield::test
