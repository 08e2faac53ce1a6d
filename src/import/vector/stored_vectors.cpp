#include "import/vector/stored_vectors.h"

#include <numeric>

#include "core/name_words.h"
#include "import/packed_files.h"
#include "import/raster/raster_names.h"
#include "import/text_encoding.h"
#include "import/trees/cells.h"

namespace farfield::import {
namespace {

constexpr std::string_view kVectorExtensions =
    "shp gdbtable geojson geojsonl topojson json fgb kml kmz gml gpx tab mif dxf dgn sqlite osm pbf";

bool isVectorName(const std::string& name) {
  const bool isPacked = extensionOf(name) == "gz";
  return isAmong(kVectorExtensions, extensionOf(isPacked ? name.substr(0, name.size() - 3) : name)) ||
         lowerCase(name).find(".osm.xml") != std::string::npos;
}

/// The one dataset in an archive. All Shapefiles of a folder are one, with a layer each.
Result<std::string> datasetInZip(const std::string& path) {
  const auto entries = openZip(path);
  if (!entries) return fail("this archive is damaged.");
  std::vector<std::string> names;
  for (const std::string& entry : *entries) {
    if (entry.find("__MACOSX") != std::string::npos) continue;
    std::string name = concat(zipFolder(path), "/", entry);
    const std::string extension = extensionOf(name);
    if (isAmong("shp gdbtable", extension)) name.resize(name.rfind('/'));
    const bool isDataset = isAmong(kVectorExtensions, extension) || isAmong("gpkg xlsx ods", extension);
    if (isDataset && std::ranges::count(names, name) == 0) names.push_back(name);
  }
  if (names.size() != 1) return fail("this archive holds ", names.size(), " vector files. Unpack it, and name one.");
  return names[0];
}

/// Of PostgreSQL's hstore: "name"=>"value", with commas between and backslashes before quotation marks.
Attributes tagsIn(std::string_view text) {
  Attributes tags;
  bool isValue = false;
  for (size_t at = text.find('"'); at < text.size(); at = text.find('"', at + 1)) {
    std::string& into = isValue ? tags.all.back().second : tags.all.emplace_back().first;
    for (++at; at < text.size() && text[at] != '"'; ++at) {
      if (text[at] == '\\' && at + 1 < text.size()) ++at;
      into += text[at];
    }
    isValue = !isValue;
  }
  return tags;
}

}  // namespace

std::string StoredVectors::namesOf(std::span<const size_t> some) const {
  std::string names;
  for (const size_t layer : some) names += concat(names.empty() ? "" : ", ", layers[layer].name);
  return names;
}

std::vector<size_t> StoredVectors::allLayers() const {
  std::vector<size_t> all(layers.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::vector<size_t> StoredVectors::layersWithShapes() const {
  std::vector<size_t> some = allLayers();
  std::erase_if(some, [&](size_t layer) {
    return !layers[layer].hasShapes ||
           isAmong("GPX:route_points GPX:track_points OSM:multilinestrings OSM:other_relations DXF:blocks",
                   concat(format, ":", layers[layer].name));
  });
  return some;
}

Result<size_t> StoredVectors::layerNamed(std::string_view name) const {
  auto found = std::ranges::find(layers, name, &StoredLayer::name);
  if (found == layers.end())
    found = std::ranges::find_if(layers, [&](const StoredLayer& layer) { return sameLetters(layer.name, name); });
  if (found == layers.end()) return fail("it has no layer \"", name, "\". Its layers are: ", namesOf(allLayers()), ".");
  return size_t(found - layers.begin());
}

Attributes StoredVectors::takeAttributes(StoredFeature& feature) const {
  Attributes attributes;
  if (isOpenStreetMap()) {
    attributes = tagsIn(feature.cells.back());
  } else {
    for (size_t i = 0; i < feature.cells.size(); ++i)
      attributes.all.emplace_back(layers[feature.layer].fields[i], trimmed(feature.cells[i]));
  }
  std::erase_if(attributes.all, [](const auto& attribute) { return attribute.second.empty(); });
  for (auto& [name, value] : attributes.all) {
    name = asUtf8(std::move(name));
    value = asUtf8(std::move(value));
  }
  return attributes;
}

Result<std::optional<StoredVectors>> openVectors(const std::filesystem::path& path) {
  // An absolute path of something that exists cannot be taken for one of GDAL's connection strings.
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored) && !std::filesystem::is_directory(path, ignored))
    return fail("there is no such file. Only files on this computer are read.");
  std::string name = std::filesystem::absolute(path, ignored).string();
  const std::string extension = extensionOf(name);
  if (extension == "zip") {
    FF_TRY(name, datasetInZip(name));
  } else if (extension == "kmz") {
    // The browser's GDAL reads only plain KML.
    if (const auto document = datasetInZip(name)) name = *document;
  } else if (extension == "gz") {
    FF_CHECK(openGzip(name));
    name = gzipName(name);
  } else if (isAmong("bz2 xz 7z rar", extension)) {
    return fail("of archives, only .zip and .gz are read. Unpack it.");
  }
  auto decoded = decodeVectors(name);
  if (extension == "shp" && !(decoded && *decoded))
    return fail("it is damaged, or lacks its companions. A Shapefile needs its .shx, .dbf and .prj files beside it.");
  return decoded;
}

std::vector<std::filesystem::path> filesOfVectors(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  constexpr std::string_view kCompanions = "shp shx dbf prj cpg dat map id mid xsd gfs gpkg-wal sqlite-wal";
  std::error_code ignored;
  const bool isFolder = fs::is_directory(path, ignored);
  const bool standsAlone = isAmong("geojson json kml kmz gpx fgb osm pbf gz zip", extensionOf(path.string()));
  std::vector<fs::path> files;
  for (const auto& entry :
       fs::directory_iterator(isFolder ? path : fs::absolute(path, ignored).parent_path(), ignored)) {
    const fs::path& file = entry.path();
    const bool isCompanion =
        !standsAlone && file.stem() == path.stem() && isAmong(kCompanions, extensionOf(file.string()));
    if (entry.is_regular_file(ignored) &&
        (isFolder || isCompanion || file.filename() == path.filename() || fs::equivalent(file, path, ignored)))
      files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

bool isVectorFile(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::string name = std::filesystem::absolute(path, ignored).string(), extension = extensionOf(name);
  if (extension == "gpkg") {
    const auto file = openVectors(path);
    return file && *file && std::ranges::any_of((*file)->layers, &StoredLayer::hasShapes);
  }
  if (isVectorName(name) || extension == "csv") return true;
  std::vector<std::string> names = extension == "zip" ? openZip(name).value_or(Words()) : Words();
  for (const auto& entry : std::filesystem::directory_iterator(path, ignored)) names.push_back(entry.path().string());
  // Rasters come with their footprints and descriptions.
  const auto isRaster = [](const std::string& own) {
    return isAmong("tif tiff png jpg jp2 asc hgt img bil", extensionOf(own));
  };
  return std::ranges::none_of(names, isRaster) && std::ranges::any_of(names, [](const std::string& own) {
           return isVectorName(own) || extensionOf(own) == "gpkg";
         });
}

Error unknownVectorFormat() {
  return fail("it is damaged, or of no vector format that Farfield reads. Save it as GeoPackage, GeoJSON, a ",
              "Shapefile, KML, GPX or OpenStreetMap's XML or PBF.");
}

Error cutShort(std::string_view cause) {
  return fail("it is damaged or cut short (", cause.substr(0, 300), "). Export it again.");
}

std::vector<std::string> vectorOpenOptions() {
  // Sheets come as plain rows, since a title may be above the header; a block of DXF is the point where it is inserted;
  // GML writes nothing beside its file; and OpenStreetMap's nodes may be in any order, as editors and Overpass save
  // them.
  return {"@HEADERS=DISABLE",
          "@FIELD_TYPES=STRING",
          "@INLINE_BLOCKS=NO",
          "@WRITE_GFS=NO",
          "@DOWNLOAD_SCHEMA=NO",
          "@USE_CUSTOM_INDEXING=NO",
          "@X_POSSIBLE_NAMES=lon,long,lng,longitude,x,east,easting",
          "@Y_POSSIBLE_NAMES=lat,latitude,y,north,northing",
          "@GEOM_POSSIBLE_NAMES=wkt,geom,geometry,the_geom"};
}

std::string osmConfiguration() {
  std::string text =
      "report_all_tags=yes\n"
      "closed_ways_are_polygons=aeroway,amenity,boundary,building,building:part,craft,geological,historic,landcover,"
      "landuse,leisure,military,natural,office,place,shop,tourism,water,wetland,waterway=riverbank,waterway=dock,"
      "highway=platform,public_transport=platform\n";
  for (const char* layer : {"points", "lines", "multipolygons", "multilinestrings", "other_relations"})
    text += concat("[", layer, "]\nosm_id=yes\nall_tags=yes\nunsignificant=created_by,converted_by,source,time\n");
  return text;
}

}  // namespace farfield::import
