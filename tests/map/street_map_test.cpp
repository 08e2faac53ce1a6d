#include "builder/map/street_map.h"

#include <map>

#include "builder/water/give_way.h"
#include "editor/list/lines.h"
#include "editor/strokes/footprint.h"
#include "vectors/map_project.h"

namespace farfield::test {
namespace {

using import::Line;
using Tags = std::vector<std::pair<std::string, std::string>>;

class StreetMap : public MapProject {
 protected:
  static std::string written(const Tags& tags) {
    std::string text;
    for (const auto& [key, value] : tags) text += concat("<tag k='", key, "' v='", value, "'/>");
    return text;
  }
  size_t node(dvec2 at, const Tags& tags = {}) {
    const auto [known, isNew] = numbers_.try_emplace({at.x, at.y}, numbers_.size() + 1);
    if (isNew) nodes_ += concat("<node id='", known->second, "' ", lonAndLat(at), ">", written(tags), "</node>");
    return known->second;
  }
  /// They are numbered from 1.
  void way(const Line& points, const Tags& tags) {
    ways_ += concat("<way id='", ++wayCount_, "'>");
    for (const dvec2 point : points) ways_ += concat("<nd ref='", node(point), "'/>");
    ways_ += written(tags) + "</way>";
  }
  void box(dvec2 low, dvec2 high, const Tags& tags) { way({low, {high.x, low.y}, high, {low.x, high.y}, low}, tags); }

  Result<world::Manifest> buildMap(const std::string& keys = "") {
    write("map.osm", concat("<osm version='0.6'>", nodes_, ways_, relations, "</osm>"));
    write("world.toml", concat("map = 'map.osm'\n", keys, "[terrain]\nsource = 'ground.asc'\nlakes = false\n"));
    builder::Recipe recipe = must(builder::readRecipe(folder / "world.toml"));
    recipe.viewer = false;
    return build(recipe);
  }

  template <class Feature>
  std::vector<Feature> built() {
    const auto site = must(stream::SiteFolder::open(folder / "site"));
    const Bytes lines = must(readFile(folder / "site" / site->manifest().edits.features.name()));
    std::vector<Feature> found;
    for (const auto& edit :
         must(editor::readEdits(std::string(lines.begin(), lines.end()), site->manifest().terrain)).edits) {
      if (const auto* own = std::get_if<Feature>(&edit.action)) found.push_back(*own);
    }
    return found;
  }

  std::string relations;

 private:
  std::map<std::pair<double, double>, size_t> numbers_;
  std::string nodes_, ways_;
  int wayCount_ = 0;
};

double lengthOfPath(const std::vector<edits::Place>& path) { return editor::lengthOf(editor::cornersOf(path, false)); }

TEST_F(StreetMap, WaysJoinIntoRoadsByClassAndALesserOneStopsAtTheEdge) {
  way({{-300, 0}, {-50, 0}}, {{"highway", "primary"}});
  way({{60, 0}, {0, 0}, {-50, 0}}, {{"highway", "primary"}, {"name", "Turned"}});
  way({{0, 0}, {0, 100}}, {{"highway", "path"}, {"width", "6 ft"}});
  way({{60, 0}, {110, 0}}, {{"highway", "primary"}, {"tunnel", "yes"}});
  way({{-100, -60}, {100, -60}}, {{"railway", "rail"}, {"bridge", "viaduct"}});
  way({{-100, -90}, {100, -90}}, {{"highway", "proposed"}});
  const world::Manifest manifest = must(buildMap());
  const auto roads = built<edits::Road>();
  ASSERT_EQ(roads.size(), 4);
  EXPECT_EQ(std::tuple(roads[0].id, roads[0].material), std::tuple("osm way/1", "starter:asphalt"));
  EXPECT_NEAR(lengthOfPath(roads[0].path), 180, 0.2) << "it is cut at the world's edge";
  EXPECT_EQ(roads[1].material, "starter:gravel");
  EXPECT_NEAR(roads[1].width, 1.83, 0.01);
  EXPECT_NEAR(lengthOfPath(roads[1].path), 100 - roads[0].width / 2, 0.2);
  EXPECT_EQ(std::tuple(roads[2].material, roads[2].bridge), std::tuple("starter:railway", true));
  EXPECT_TRUE(roads[3].tunnel);
  EXPECT_NEAR(manifest.start.eye.z, 0, 0.1) << "it starts on the road";
  EXPECT_THAT(manifest.credits.back().author, HasSubstr("OpenStreetMap contributors"));
}

TEST_F(StreetMap, AViaductOfSeveralWaysStaysWholeAndAWayCanBeTwoThings) {
  way({{-100, 0}, {-10, 0}}, {{"highway", "primary"}, {"bridge", "yes"}, {"lanes", "2"}});
  way({{-10, 0}, {10, 0}}, {{"highway", "primary"}, {"bridge", "yes"}, {"lanes", "3"}});
  way({{10, 0}, {100, 0}}, {{"highway", "primary"}, {"bridge", "viaduct"}});
  way({{-100, 60}, {100, 60}}, {{"highway", "track"}, {"waterway", "stream"}});
  must(buildMap());
  const auto roads = built<edits::Road>();
  ASSERT_EQ(roads.size(), 2);
  EXPECT_TRUE(roads[1].bridge);
  EXPECT_NEAR(lengthOfPath(roads[1].path), 200, 0.2);
  EXPECT_EQ(built<edits::River>().size(), 1);
}

TEST_F(StreetMap, AClosedWayIsARoadWhateverElseItIsUnlessItIsAnArea) {
  box({-90, -90}, {-10, -10}, {{"highway", "raceway"}, {"sport", "motor"}});
  box({10, 10}, {90, 90}, {{"highway", "raceway"}, {"leisure", "track"}});
  box({10, -90}, {90, -10}, {{"highway", "raceway"}, {"area", "yes"}});
  must(buildMap());
  const auto roads = built<edits::Road>();
  ASSERT_EQ(roads.size(), 2);
  for (const edits::Road& road : roads) EXPECT_NEAR(lengthOfPath(road.path), 320, 0.5);
}

TEST_F(StreetMap, AnOverpassTakesItsRampsFromItsApproachesAsFarAsAJunction) {
  way({{0, -100}, {0, 100}}, {{"highway", "primary"}});
  way({{-100, 0}, {-10, 0}}, {{"highway", "tertiary"}});
  way({{-10, 0}, {10, 0}}, {{"highway", "tertiary"}, {"bridge", "yes"}});
  way({{100, 0}, {68, 0}, {10, 0}}, {{"highway", "tertiary"}});
  way({{68, 0}, {68, 90}}, {{"highway", "path"}});
  must(buildMap());
  const edits::Road bridge = built<edits::Road>().back();
  EXPECT_TRUE(bridge.bridge);
  EXPECT_NEAR(editor::toGlm(bridge.path.front()).x, -80, 0.2);
  EXPECT_NEAR(editor::toGlm(bridge.path.back()).x, 60, 0.2);
}

TEST_F(StreetMap, HiddenImportsLeaveNoModelAndNoViewInTheSite) {
  writeFeatures("plan.geojson",
                {feature("LineString", through({{-100, 77}, {0, 77}, {100, 77}})), feature("Point", at({0, 0}))});
  write("edits.jsonl", R"({"type":"layer","name":"plan","hidden":true})");
  node({40, 0}, {{"natural", "peak"}, {"name", "Pic"}});
  const world::Manifest manifest = must(buildMap(R"(edits = 'edits.jsonl'
    features = [{ source = 'plan.geojson', type = 'road', edit_layer = 'plan' },
                { source = 'plan.geojson', type = 'prop', model = 'pine.obj', edit_layer = 'plan' }]
  )"));
  EXPECT_TRUE(manifest.props.empty());
  EXPECT_GT(std::abs(manifest.start.eye.z - 77), 0.1);
}

TEST_F(StreetMap, AWoodKeepsItsClearingAndAHouseItsGarden) {
  box({-100, -100}, {0, 0}, {});
  box({-70, -70}, {-30, -30}, {});
  relations = concat("<relation id='1'><member type='way' ref='1' role='outer'/><member type='way' ref='2' ",
                     "role='inner'/>", written({{"type", "multipolygon"}, {"landuse", "forest"}}), "</relation>");
  box({-60, -60}, {-40, -40}, {{"landuse", "farmland"}});
  box({50, 50}, {70, 62}, {{"building", "yes"}, {"building:levels", "4"}, {"roof:shape", "flat"}});
  must(buildMap());
  const auto houses = built<edits::Building>();
  ASSERT_EQ(houses.size(), 1);
  EXPECT_NEAR(houses[0].height, 12, 1);
  EXPECT_EQ(houses[0].roof, "flat");
  double wooded = 0, gardens = 0;
  const auto areas = built<edits::Area>();
  for (const edits::Area& area : areas) {
    if (area.material == "starter:crops") continue;
    (area.id.starts_with("gardens") ? gardens : wooded) += areaOf(editor::cornersOf(area.polygon, true));
  }
  EXPECT_NEAR(wooded, 100 * 100 - 40 * 40, 30);
  EXPECT_NEAR(gardens, kPi * 38 * 38, 1000);
  EXPECT_EQ(areas.back().material, "starter:crops") << "the smallest lies on top";
  const auto isWithin = [](const world::Tree& tree) { return tree.position.x < -75 && tree.position.z < -20; };
  EXPECT_GT(std::ranges::count_if(trees(), isWithin), 15);
}

TEST_F(StreetMap, ARiverFlowsDownhillAndCutsNoTrenchThroughAHill) {
  writeGround(10, [](int x, int) { return 150 - 2 * x + (x >= 11 && x <= 14 ? 25 : 0); });
  way({{110, 0}, {-110, 0}}, {{"waterway", "river"}});
  must(buildMap());
  EXPECT_THAT(notes, HasSubstr("1 turned to flow downhill, 1 interrupted at a rise"));
  const auto site = must(stream::SiteFolder::open(folder / "site"));
  world::Surface ground = site->surface();
  int dug = 0;
  for (double x = -105; x < 105; ++x) {
    const double cut = *ground.sourceHeight({x, 0}) - *ground.height({x, 0});
    ASSERT_LT(cut, 8) << x;
    dug += cut > 0.5 ? 1 : 0;
  }
  EXPECT_GT(dug, 150);
}

TEST_F(StreetMap, NamesStayTextAndEditsRemoveWhatWasMapped) {
  node({0, 0}, {{"place", "town"}, {"name", "&lt;b&gt;Sant Julià"}});
  node({40, 0}, {{"natural", "peak"}, {"name", "Pic"}});
  node({50, 0}, {{"natural", "peak"}});
  box({-90, -90}, {-40, -40}, {{"natural", "water"}, {"name", "Estany"}});
  box({50, 50}, {70, 62}, {{"building", "yes"}});
  write("edits.jsonl", R"({"type":"remove","id":"osm way/2"})");
  must(buildMap("edits = 'edits.jsonl'\n"));
  const auto labels = built<edits::Label>();
  ASSERT_EQ(labels.size(), 3);
  EXPECT_EQ(concat(labels[0].text, labels[1].kind, labels[2].kind), "<b>Sant Juliàpeakwater");
  EXPECT_GT(labels[0].rank, labels[1].rank);
  EXPECT_EQ(built<edits::Lake>().size(), 1);
  EXPECT_TRUE(built<edits::Building>().empty());
}

TEST_F(StreetMap, AMapOfAnotherPlaceIsAnErrorThatGivesBothExtents) {
  way({{50'000, 0}, {60'000, 0}}, {{"highway", "primary"}});
  EXPECT_THAT(errorOf(buildMap()),
              AllOf(HasSubstr("map.osm"), HasSubstr("longitude 2.39"), HasSubstr("longitude 1.78")));
}

TEST(FoundStreams, GiveWayToAMappedRiverAndJoinIt) {
  const std::vector<edits::Edit> mapped{{edits::River{.path = {{0, -500}, {0, 500}}}}};
  edits::River twin{.id = "twin"}, tributary{.id = "tributary"};
  for (double along = -400; along <= 0; along += 20) {
    twin.path.push_back({20, along});
    tributary.path.push_back({along + 20, 100});
  }
  builder::FoundWater water{{{twin}, {tributary}}};
  builder::giveWayTo(mapped, 30, water);
  ASSERT_EQ(water.edits.size(), 1);
  const auto& kept = std::get<edits::River>(water.edits[0].action);
  EXPECT_EQ(kept.path.front(), tributary.path.front());
  EXPECT_EQ(kept.path.back().x, 0);
  EXPECT_NEAR(kept.path.back().z, 100, 10);
}

}  // namespace
}  // namespace farfield::test
