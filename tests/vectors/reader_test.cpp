#include <cpl_vsi.h>

#include "import/vector/vector_file.h"
#include "vectors/map_project.h"

namespace farfield::test {
namespace {

using import::VectorFeature;

class VectorReader : public MapProject {
 protected:
  VectorReader() {
    terrain.heights = {.samples = ivec2(25), .origin = dvec2(-120), .spacing = dvec2(10)};
    terrain.georeference = world::Georeference::fit(dvec2(120), lonLatAt);
    terrain.georeference->crs = "EPSG:32631";
    writeFeatures("road.geojson",
                  {feature("LineString", through({{-50, 10}, {0, 10}, {300, 10}}), R"("name": "Camí", "w": 4)")});
  }

  Result<import::VectorSummary> read(const std::string& name, const import::VectorQuery& query = {}) {
    features.clear();
    return import::readVectorFile(folder / name, terrain, query, [&](VectorFeature& one) {
      features.push_back(std::move(one));
      return Status();
    });
  }

  void expectTheRoad(const std::string& name, const import::VectorQuery& query = {}) {
    ASSERT_EQ(errorOf(read(name, query)), "no error");
    ASSERT_EQ(features.size(), 1) << name;
    ASSERT_EQ(features[0].shape.lines.size(), 1) << name;
    EXPECT_LT(glm::distance(features[0].shape.lines[0].front(), dvec2(-50, 10)), 0.03) << name;
    EXPECT_LT(glm::distance(features[0].shape.lines[0].back(), dvec2(120, 10)), 0.03) << name;
    EXPECT_EQ(features[0].attributes["name"], "Camí") << name;
  }

  void gzip(const std::string& name) const {
    ASSERT_EQ(CPLCopyFile(concat("/vsigzip/", (folder / name).string(), ".gz").c_str(), (folder / name).c_str()), 0);
  }

  void cutShort(const std::string& name) const {
    std::filesystem::resize_file(folder / name, std::filesystem::file_size(folder / name) - 30);
  }

  static std::string node(int id, dvec2 position, std::string_view tags = "") {
    return concat("<node id='", id, "' ", lonAndLat(position), ">", tags, "</node>\n");
  }
  static std::string way(int id, const std::vector<int>& nodes, std::string_view tags = "") {
    std::string text = concat("<way id='", id, "'>");
    for (const int ref : nodes) text += concat("<nd ref='", ref, "'/>");
    return concat(text, tags, "</way>\n");
  }

  world::Terrain terrain;
  std::vector<VectorFeature> features;
};

TEST_F(VectorReader, EveryFormatAndSystemGivesTheSameRoadCutToTheWorld) {
  expectTheRoad("road.geojson");
  for (const auto& [name, options] :
       std::vector<std::pair<std::string, std::string>>{{"a.shp", "-t_srs EPSG:3035 -dim XYZ"},
                                                        {"b.gpkg", "-t_srs EPSG:3857 -nlt MULTICURVE"},
                                                        {"c.kmz", ""},
                                                        {"d.kml", ""},
                                                        {"e.gml", "-t_srs EPSG:4258"},
                                                        {"f.shp.zip", "-t_srs EPSG:25831"},
                                                        {"legacy.geojson", "-t_srs EPSG:27563"},
                                                        {"route.gpx", "-select name"},
                                                        {"track.gpx", "-select name -nlt MULTILINESTRING"}}) {
    convert("road.geojson", name, options);
    expectTheRoad(name);
  }
  gzip("road.geojson");
  expectTheRoad("road.geojson.gz");
}

TEST_F(VectorReader, AShapefileWithoutItsSystemOrEncodingIsUnderstood) {
  for (const std::string system : {"32631", "4326", "3035"}) {
    convert("road.geojson", system + ".shp", "-lco ENCODING=ISO-8859-1 -t_srs EPSG:" + system);
    for (const char* companion : {".prj", ".cpg"}) std::filesystem::remove(folder / (system + companion));
  }
  expectTheRoad("32631.shp");
  expectTheRoad("4326.shp");
  EXPECT_THAT(must(read("4326.shp")).notes, testing::ElementsAre(HasSubstr("taken as longitude and latitude")));
  EXPECT_THAT(errorOf(read("3035.shp")), AllOf(HasSubstr("3035.shp"), HasSubstr(".prj"), HasSubstr("`crs`")));
  expectTheRoad("3035.shp", {.crs = "EPSG:3035"});
}

TEST_F(VectorReader, AFileOfAnotherPlaceIsAnErrorThatGivesBothExtents) {
  writeFeatures("far.geojson", {feature("LineString", "[[-70.5, -33.25], [-70.25, -33]]")});
  EXPECT_THAT(errorOf(read("far.geojson")),
              AllOf(HasSubstr("far.geojson"), HasSubstr("longitude -70.5 to -70.25 and latitude -33.25 to -33"),
                    HasSubstr("longitude 1.783 to 1.785 and latitude 42.445 to 42.447")));
}

TEST_F(VectorReader, BrokenShapesAreRepairedOrLeftOutAndCounted) {
  writeFeatures("dirty.geojson",
                {feature("Polygon", concat("[", square(dvec2(-9000), dvec2(9000)), ",", square({0, 0}, {10, 20}), "]")),
                 feature("Polygon", concat("[", through({{0, 0}, {10, 10}, {10, 0}, {0, 10}, {0, 0}}), "]")),
                 feature("Polygon", concat("[", through({{0, 0}, {10, 10}, {0, 0}}), "]")),
                 feature("LineString", through({{5, 5}})), feature("Point", at({500, 0})),
                 R"({"type": "Feature", "properties": {}, "geometry": null})"});
  const auto summary = must(read("dirty.geojson"));
  EXPECT_EQ(std::tuple(summary.given, summary.repaired, summary.broken, summary.outside), std::tuple(2, 1, 3, 1));
  const import::Polygon& all = features.at(0).shape.polygons.at(0);
  EXPECT_DOUBLE_EQ(signedArea(all.outline), 240 * 240);
  EXPECT_NEAR(signedArea(all.holes.at(0)), -200, 0.5);
}

TEST_F(VectorReader, AFilterOrALayerChoosesAndAWrongNameListsTheRightOnes) {
  EXPECT_EQ(must(read("road.geojson", {.where = "w > 4"})).filteredOut, 1);
  expectTheRoad("road.geojson", {.where = "w = 4"});
  EXPECT_THAT(errorOf(read("road.geojson", {.where = "width > 4"})), HasSubstr("It has: name, w."));
  convert("road.geojson", "a.gpkg", "-nln roads");
  convert("road.geojson", "a.gpkg", "-update -nln planned -where w=9");
  expectTheRoad("a.gpkg");
  EXPECT_EQ(must(read("a.gpkg", {.layer = "planned"})).inFile, 0);
  EXPECT_THAT(errorOf(read("a.gpkg", {.layer = "paths"})), AllOf(HasSubstr("roads"), HasSubstr("planned")));
}

TEST_F(VectorReader, AFileThatIsCutShortIsAnError) {
  write("a.osm", concat("<osm version='0.6'>", node(1, {0, 0}), node(2, {9, 0}), way(1, {1, 2}), "</osm>"));
  for (const char* name : {"a.shp", "a.kml", "a.gpx", "a.geojson", "a.gpkg", "a.shp.zip", "a.osm"}) {
    if (!std::filesystem::exists(folder / name)) convert("road.geojson", name, "-select name");
    cutShort(name);
    if (std::string_view(name) == "a.gpkg") std::filesystem::resize_file(folder / name, 9000);
    EXPECT_THAT(errorOf(read(name)), AllOf(HasSubstr(name), HasSubstr("damaged")));
  }
}

TEST_F(VectorReader, OpenStreetMapGivesAllTagsWhateverTheOrderOfIdsAndCountsWhatLacksNodes) {
  write("map.osm",
        concat("<osm version='0.6'>", node(9, {0, 0}, "<tag k='ele' v='2942'/><tag k='name' v='a \"b\" \\ c'/>"),
               node(-3, {50, 0}), node(5, {50, 50}), node(4, {0, 50}),
               way(7, {9, -3, 77}, "<tag k='highway' v='path'/><tag k='sac_scale' v='hiking'/>"),
               way(2, {78, 79}, "<tag k='highway' v='path'/>"),
               way(3, {9, -3, 5, 9}, "<tag k='building' v='yes'/><tag k='area' v='yes'/>"), way(4, {9, -3, 5}),
               way(5, {5, 4, 9}), "<relation id='1'><member type='way' ref='4' role='outer'/>",
               "<member type='way' ref='5' role='outer'/><tag k='type' v='multipolygon'/>",
               "<tag k='natural' v='wood'/></relation></osm>"));
  gzip("map.osm");
  for (const char* name : {"map.osm", "map.osm.gz"}) {
    const auto summary = must(read(name));
    EXPECT_EQ(std::tuple(summary.shortened, summary.incomplete), std::tuple(1, 1));
    std::ranges::sort(features, {}, &VectorFeature::id);
    ASSERT_EQ(features.size(), 4);
    EXPECT_EQ(concat(features[0].id, features[1].id, features[2].id, features[3].id), "node/9relation/1way/3way/7");
    EXPECT_EQ(features[0].attributes["ele"], "2942");
    EXPECT_EQ(features[0].attributes["name"], "a \"b\" \\ c");
    EXPECT_NEAR(signedArea(features[1].shape.polygons.at(0).outline), 2500, 2);
    EXPECT_EQ(features[2].attributes["area"], "yes");
    EXPECT_EQ(features[3].attributes["sac_scale"], "hiking");
  }
}

TEST_F(VectorReader, AWorldAcrossTheDateLineTakesBothSides) {
  terrain.georeference = world::Georeference{.centre = {180, 0}, .crs = import::kLonLat};
  writeFeatures("a.geojson", {feature("MultiPoint", "[[179.9995, 0], [-179.9995, 0], [0, 0]]")});
  must(read("a.geojson"));
  ASSERT_EQ(features.at(0).shape.points.size(), 2);
  EXPECT_NEAR(features[0].shape.points[1].x - features[0].shape.points[0].x, 111.3, 0.3);
}

}  // namespace
}  // namespace farfield::test
