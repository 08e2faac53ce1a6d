#include "builder/convert_vectors.h"
#include "builder/project.h"
#include "import/trees/inventory.h"

namespace farfield::test {
namespace {

/// Tree lists as cities, foresters and GIS programs publish them.
class TreeForms : public Project {
 protected:
  // gdaltransform gives these degrees for (400030, 4700040) in EPSG:32631, which is (30, -40) in the world.
  static constexpr const char *kLon = "1.784367696", *kLat = "42.446244731";

  TreeForms() { georeference(); }

  /// Without the viewer, whose still picture would take most of the time.
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): no test here is to use the other.
  Result<world::Manifest> build(const std::string& tables) {
    builder::Recipe bare = must(recipe(tables));
    bare.viewer = false;
    return Project::build(bare);
  }

  /// Each row as "x y height species", or the error.
  std::string rowsIn(const std::string& name, const import::InventoryOptions& options = {}) {
    std::string rows;
    const auto add = [&](const auto&, const auto& batch) {
      for (const auto& row : batch)
        rows += concat(row.x, " ", row.y, " ", std::round(row.height * 100) / 100, " ", row.species, "|");
      return Status();
    };
    const auto faults = import::readInventory(folder / name, add, options);
    return faults ? rows : errorOf(faults);
  }

  std::string rowsOfCsv(const std::string& text, const import::ColumnNames& columns = {}) {
    write("trees.csv", text);
    return rowsIn("trees.csv", {.columns = columns});
  }

  static std::string collectionOf(const std::vector<std::string>& geometries,
                                  const std::string& properties = R"("height": 25)") {
    std::string features;
    for (const std::string& geometry : geometries) {
      features += concat(features.empty() ? "" : ",", R"({"type": "Feature", "properties": {)", properties,
                         R"(}, "geometry": )", geometry, "}");
    }
    return concat(R"({"type": "FeatureCollection", "features": [)", features, "]}");
  }
  static std::string theSpot() { return concat(R"({"type": "Point", "coordinates": [)", kLon, ",", kLat, "]}"); }

  void convert(const std::string& geoJson, const std::string& name, const std::string& options = "") const {
    write("source.geojson", geoJson);
    convertVectors(folder / "source.geojson", folder / name, options);
  }

  void expectOneTreeAtTheSpot(const std::string& name, float scale, const std::string& keys = "") {
    ASSERT_EQ(errorOf(build(concat(kPine, "points = '", name, "'\n", keys))), "no error");
    const auto planted = trees();
    ASSERT_EQ(planted.size(), 1) << name;
    EXPECT_LT(glm::distance(xz(planted[0].position), dvec2(30, -40)), 0.03) << name;
    EXPECT_NEAR(planted[0].scale, scale, 0.01) << name;
  }

  std::vector<uint32_t> speciesOf(const std::string& text, const std::string& keys) {
    write("trees.csv", text);
    must(build(concat(kPine, "points = 'trees.csv'\ncodes = '*'\n", kPine, "points = 'trees.csv'\n", keys)));
    std::vector<uint32_t> species;
    for (const world::Tree& tree : trees()) species.push_back(tree.species);
    return species;
  }
};

TEST_F(TreeForms, EveryVectorFormatNamesTheSameSpot) {
  for (const auto& [name, options] :
       std::vector<std::pair<std::string, std::string>>{{"a.shp", "-t_srs EPSG:3035"},
                                                        {"b.gpkg", "-t_srs EPSG:3857"},
                                                        {"c.fgb", ""},
                                                        {"d.kmz", ""},
                                                        {"e.gml", "-t_srs EPSG:4258"},
                                                        {"f.gdb", "-f OpenFileGDB -t_srs EPSG:25831"},
                                                        {"g.tab", "-t_srs EPSG:32631"},
                                                        {"h.geojsonl", ""},
                                                        {"i.sqlite", ""},
                                                        {"j.shp.zip", ""}}) {
    convert(collectionOf({theSpot()}), name, options);
    expectOneTreeAtTheSpot(name, 2.5f);
  }
  convert(collectionOf({theSpot()}, ""), "k.gpx");
  expectOneTreeAtTheSpot("k.gpx", 1);
  convert(collectionOf({theSpot()}, ""), "l.dxf", "-t_srs EPSG:32631");
  expectOneTreeAtTheSpot("l.dxf", 1);
  for (const char* name : {"m.xlsx", "n.ods"}) {
    convert(collectionOf({"null"}, concat(R"("lon": )", kLon, R"(, "lat": )", kLat, R"(, "height": 25)")), name);
    expectOneTreeAtTheSpot(name, 2.5f);
  }
  write("o.osm", concat("<osm version='0.6'><node id='1' lon='", kLon, "' lat='", kLat,
                        "'><tag k='natural' v='tree'/><tag k='height' v='25 m'/></node>",
                        "<node id='2' lon='1.784' lat='42.446'><tag k='amenity' v='bench'/></node></osm>"));
  expectOneTreeAtTheSpot("o.osm", 2.5f);
}

TEST_F(TreeForms, ARebuildSeesAChangeInAShapefilesTable) {
  convert(collectionOf({theSpot()}, R"("tree_height": 25)"), "a.shp");
  expectOneTreeAtTheSpot("a.shp", 2.5f);
  convert(collectionOf({theSpot()}, R"("tree_height": 15)"), "a.shp");
  expectOneTreeAtTheSpot("a.shp", 1.5f);
}

TEST_F(TreeForms, OfSeveralLayersTheOneOfPointsIsReadOrTheUserIsAsked) {
  convert(collectionOf({R"({"type": "LineString", "coordinates": [[1, 2], [3, 4]]})"}), "a.gpkg", "-nln roads");
  EXPECT_THAT(rowsIn("a.gpkg"), HasSubstr("not a point"));
  convert(collectionOf({theSpot()}), "a.gpkg", "-update -nln trees");
  expectOneTreeAtTheSpot("a.gpkg", 2.5f);
  convert(collectionOf({theSpot(), theSpot()}), "a.gpkg", "-update -nln lamps");
  EXPECT_THAT(rowsIn("a.gpkg"), AllOf(HasSubstr("lamps"), HasSubstr("`layer`")));
  expectOneTreeAtTheSpot("a.gpkg", 2.5f, "layer = 'trees'");
}

TEST_F(TreeForms, APositionInOneCellIsReadInEveryNotation) {
  for (const std::string& text : {
           concat("the_geom,height\nPOINT (", kLon, " ", kLat, "),25"),
           concat("Location\nWKT,height\nSRID=32631;POINT Z(400030 4700040 100),25"),
           concat("height;geo_point_2d\n25;", kLat, ", ", kLon),
           concat("location,coordinates,height\n1 Main St,\"(", kLon, ", ", kLat, ")\",25"),
           concat("geo_shape;height\n{\"type\": \"Point\", \"coordinates\": [", kLon, ", ", kLat, "]};25"),
           std::string("Koordinaten;Höhe\n400030,0 4700040,0;25"),
           std::string("geom,height\n010100000000000000786A184100000000E2ED5141,25"),
       }) {
    write("trees.csv", text);
    SCOPED_TRACE(text);
    expectOneTreeAtTheSpot("trees.csv", 2.5f);
  }
  EXPECT_EQ(rowsOfCsv("latlon\n30.5, 31.5"), "31.5 30.5 nan |");
  EXPECT_EQ(rowsOfCsv("lonlat\n30.5, 31.5"), "30.5 31.5 nan |");
}

TEST_F(TreeForms, HeadingsAreKnownInTheMainEuropeanLanguagesAndWithUnits) {
  for (const char* headings :
       {"Rechtswert;Hochwert;Baumhöhe (m);Baumart", "LÄNGE;BREITE;HOEHE;ART",
        "L\xE4ngengrad;Breitengrad;H\xF6he in m;Gattung", "X_L93;Y_L93;Hauteur en m;Espèce",
        "Longitud;Latitud;Altura [m];Nombre científico", "Longitudine;Latitudine;Altezza;Specie",
        "Lengtegraad;Breedtegraad;Boomhoogte;Boomsoort", "E;N;Höjd;Trädslag", "x;y;Wysokość;Gatunek",
        "Долгота;Широта;Высота, м;Порода", "lon_wgs84;lat_wgs84;TOTAL_HEIG;SCIENTIFIC_NAME"}) {
    EXPECT_EQ(rowsOfCsv(concat(headings, "\n7,5;46,5;12,5;oak\n")), "7.5 46.5 12.5 oak|") << headings;
  }
  EXPECT_EQ(rowsOfCsv("x;y;Breite;Länge;Height in feet\n1;2;3;4;100\n"), "1 2 30.48 |");
}

TEST_F(TreeForms, HeightsMayHaveUnitsOrBeRanges) {
  EXPECT_EQ(
      rowsOfCsv("x;y;height\n1;1;20 m\n1;1;10-15\n1;1;100ft\n1;1;2,5 \u2013 7,5 m\n1;1;150 cm\n1;1;-1\n1;1;<Null>\n"),
      "1 1 20 |1 1 12.5 |1 1 30.48 |1 1 5 |1 1 1.5 |1 1 nan |1 1 nan |");
}

TEST_F(TreeForms, KeysNameTheColumns) {
  EXPECT_EQ(rowsOfCsv("lon,lat,a,b,size_ft,height,kind\n0,0,1,2,100,540,oak",
                      {.x = "A", .y = "b", .species = "kind", .height = "size_ft"}),
            "1 2 30.48 oak|");
  EXPECT_EQ(rowsOfCsv("x,y,height\n1,2,540", {.height = ""}), "1 2 nan |");
  EXPECT_THAT(rowsOfCsv("x,y,size\n1,2,3", {.height = "hgt"}),
              AllOf(HasSubstr("no column \"hgt\""), HasSubstr("x, y, size")));
  write("trees.csv", "where,size\n400030 4700040,2500");
  expectOneTreeAtTheSpot("trees.csv", 2.5f, "columns = { position = 'where', height = 'size', height_unit = 'cm' }");
}

TEST_F(TreeForms, TheSpeciesIsFoundInAnyColumnThatNamesItOrTheColumnIsAskedFor) {
  using testing::ElementsAre;
  const std::string list = "x,z,genre,espece,nom commun\n1,0,Pinus,nigra,Pin\n2,0,Fagus,sylvatica,Hêtre\n";
  for (const char* code : {"'Pinus nigra'", "'pinus'", "'Pin'"})
    EXPECT_THAT(speciesOf(list, concat("codes = ", code)), ElementsAre(1, 0));
  EXPECT_THAT(speciesOf("x,z,kind\n1,0,a\n2,0,b\n", "codes = 'b'\ncolumns.species = 'kind'"), ElementsAre(0, 1));
  EXPECT_THAT(
      errorOf(build(concat(kPine, "points = 'trees.csv'\ncodes = '*'\n", kPine, "points = 'trees.csv'\ncodes = 'b'"))),
      AllOf(HasSubstr("x, z, kind"), HasSubstr("columns = { species")));
}

TEST_F(TreeForms, BadRowsAreCountedWithTheirLine) {
  write("trees.csv", "x,z,height\n1,1,20\n,,10\n2,2,tall\n3,3,999\nTotal,3\n4,4,20\n5,5,-1\n");
  must(build(concat(kPine, "points = 'trees.csv'")));
  EXPECT_EQ(trees().size(), 5);
  EXPECT_THAT(notes, AllOf(HasSubstr("left out 2 that cannot be placed, the first at line 3: it has no position"),
                           HasSubstr("of 2, the first at line 4: height: \"tall\""),
                           HasSubstr("model's height to 3 with none, the first at line 4")));
  write("trees.geojson", collectionOf({theSpot(), "null"}));
  expectOneTreeAtTheSpot("trees.geojson", 2.5f);
  EXPECT_THAT(notes, HasSubstr("left out 1 that cannot be placed, the first at feature 2"));
}

TEST_F(TreeForms, MostRowsBeingBadOrADamagedFileIsAnError) {
  EXPECT_THAT(rowsOfCsv("x,y\n1,1\n2,\nthree,3\n"), AllOf(HasSubstr("2 of its 3 rows"), HasSubstr("line 3")));
  EXPECT_THAT(rowsOfCsv("x,y,height\n1,1,150\n1,1,180\n1,1,250\n"), HasSubstr("height_unit"));
  const std::string whole = collectionOf({theSpot(), theSpot()});
  write("cut.geojson", whole.substr(0, whole.size() - 20));
  EXPECT_THAT(rowsIn("cut.geojson"), AllOf(HasSubstr("cut.geojson"), HasSubstr("Export it again")));
}

}  // namespace
}  // namespace farfield::test
