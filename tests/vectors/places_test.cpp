#include "vectors/map_project.h"

namespace farfield::test {
namespace {

/// Masks, bounds and views that are stated in a map's terms.
class Places : public MapProject {
 protected:
  Result<world::Manifest> buildBare(const std::string& tables) {
    FF_TRY(builder::Recipe bare, recipe(tables));
    bare.trees = bare.viewer = false;
    return build(std::move(bare));
  }

  Status buildMask(const std::string& mask) {
    const auto table = [&](const char* name) {
      return concat("[[materials]]\nsource = '", plainMaterial(name).generic_string(), "'\n");
    };
    FF_CHECK(buildBare(concat(table("grass"), table("rock"), "mask = ", mask)));
    FF_TRY(site, stream::SiteFolder::open(folder / "site"));
    return {};
  }

  float maskAt(dvec2 position) { return *site->surface().mask(site->manifest().layers[1].rule.mask, position); }

  void writeShapes() const {
    writeFeatures(
        "cover.geojson",
        {feature("Polygon", concat("[", square({-100, -100}, {300, 0}), ",", square({-80, -80}, {-40, -40}), "]"),
                 R"("use": "wood")"),
         feature("LineString", through({{50, -110}, {50, 100}}), R"("use": "path")")});
    convert("cover.geojson", "cover.gpkg", "-t_srs EPSG:3035");
  }

  std::shared_ptr<stream::SiteFolder> site;
};

TEST_F(Places, AVectorMaskCoversItsPolygonsAndLines) {
  writeShapes();
  must(buildMask("'cover.gpkg'"));
  for (const dvec2 in : {dvec2(-99, -99), dvec2(120, -1), dvec2(-39, -60), dvec2(52, 50)}) EXPECT_EQ(maskAt(in), 1);
  for (const dvec2 out : {dvec2(-101, -99), dvec2(0, 1), dvec2(-41, -60), dvec2(54, 50)}) EXPECT_EQ(maskAt(out), 0);
  EXPECT_NEAR(maskAt({0, 0}), 0.5, 0.01);
}

TEST_F(Places, AllMasksOfAListMustHold) {
  writeShapes();
  Image east({2, 2}, Rgba(255));
  east.at(0, 0) = east.at(0, 1) = Rgba(0, 0, 0, 255);
  must(import::writePng(folder / "east.png", east));
  must(buildMask(R"([{ source = 'cover.gpkg', where = "use = 'wood'", buffer = 10 }, 'east.png',
                     { source = 'cover.geojson', where = "use = 'path'", width = 20, invert = true }])"));
  EXPECT_NEAR(maskAt({0, 9}), 0.5, 0.01);
  EXPECT_NEAR(maskAt({96, -50}), 0.9, 0.01);
  EXPECT_EQ(maskAt({0, 11}), 0);
  EXPECT_EQ(maskAt({59, -50}), 0);
}

TEST_F(Places, AChangedVectorMaskIsLaidAgain) {
  for (const double side : {-1.0, 1.0}) {
    writeFeatures("plot.geojson", {feature("Polygon", concat("[", square({0, 0}, dvec2(50 * side)), "]"))});
    must(buildMask("'plot.geojson'"));
    EXPECT_EQ(maskAt(dvec2(20 * side)), 1);
  }
}

TEST_F(Places, KeysOfTheOtherKindOfMaskAreRefused) {
  writeShapes();
  EXPECT_THAT(errorOf(buildMask("{ source = 'cover.gpkg', classes = [1] }")), HasSubstr("`where`"));
  EXPECT_THAT(errorOf(buildMask("{ source = 'ground.asc', buffer = 3 }")), HasSubstr("for vector files"));
  EXPECT_THAT(errorOf(buildMask("['cover.gpkg', 'gone.shp']")), HasSubstr("gone.shp"));
}

TEST_F(Places, BoundsKeepTheSamplesThatCoverThem) {
  writeGround(10, [](int x, int y) { return 100 + x + 30 * y; });
  const dvec2 low = lonLatAt({15, 85}), high = lonLatAt({65, 25});
  for (const std::string& bounds : {concat(digits(low.x), ",", digits(low.y), ",", digits(high.x), ",", digits(high.y)),
                                    std::string("400010, 4699910, 400070, 4699980")}) {
    const world::Terrain terrain = must(buildBare(concat("bounds = [", bounds, "]"))).terrain;
    EXPECT_EQ(terrain.heights.samples, ivec2(7, 8));
    EXPECT_LT(glm::length(terrain.georeference->positionOf(lonLatAt({40, 55}))), 0.01);
    EXPECT_EQ(must(stream::SiteFolder::open(folder / "site"))->surface().height({-30, -35}), 100 + 13 + 30 * 14);
  }
}

TEST_F(Places, BoundsThatMissAreAnErrorWithBothExtents) {
  EXPECT_THAT(errorOf(buildBare("bounds = [42.4, 1.7, 42.5, 1.8]")),
              AllOf(HasSubstr("longitude 42.4 to 42.5"), HasSubstr("latitude 42.4")));
  EXPECT_THAT(errorOf(buildBare("bounds = [1.8, 42.4, 1.7, 42.5]")), HasSubstr("west, south, east and north"));
}

TEST_F(Places, ViewsMayBeLongitudesAndLatitudes) {
  const auto place = [](dvec2 position, std::string_view more) {
    return concat("{ lon = ", digits(lonLatAt(position).x), ", lat = ", digits(lonLatAt(position).y), more, " }\n");
  };
  const world::Manifest built =
      must(buildBare(concat("[start]\neye = ", place({10, 20}, ""), "at = ", place({-30, 0}, ""),
                            "[[tour]]\neye = ", place({0, 200}, ", above = 50"),
                            "at = [1, 2, 3]\n[[tour]]\neye = ", place({5, 5}, ", y = 900"), "at = [0, 0, 0]")));
  EXPECT_LT(glm::distance(built.start.eye, dvec3(10, 101.7, 20)), 0.01);
  EXPECT_LT(glm::distance(built.start.at, dvec3(-30, 100, 0)), 0.01);
  EXPECT_LT(glm::distance(built.tour.at(0).eye, dvec3(0, 150, 200)), 0.01);
  EXPECT_EQ(built.tour.at(0).at, dvec3(1, 2, 3));
  EXPECT_LT(glm::distance(built.tour.at(1).eye, dvec3(5, 900, 5)), 0.01);
  EXPECT_THAT(errorOf(buildBare("[start]\neye = { lon = 42.4, lat = 1.8 }\nat = [0, 0, 0]")),
              AllOf(HasSubstr("[start]: eye"), HasSubstr("far from the world")));
  EXPECT_THAT(errorOf(buildBare("[start]\neye = { lon = 1.8 }\nat = [0, 0, 0]")), HasSubstr("needs the key \"lat\""));
}

}  // namespace
}  // namespace farfield::test
