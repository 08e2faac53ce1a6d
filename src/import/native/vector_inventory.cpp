#include "import/trees/vector_inventory.h"

#include <algorithm>
#include <map>

#include <ogr_p.h>
#include <ogrsf_frmts.h>

#include "core/name_words.h"
#include "import/letter_case.h"
#include "import/native/crs.h"
#include "import/native/gdal.h"
#include "import/packed_files.h"
#include "import/trees/cells.h"
#include "import/trees/position_cell.h"

namespace farfield::import {
namespace {

using Layers = std::vector<OGRLayer*>;

std::unique_ptr<OGRGeometry> geometryIn(const std::string& text) {
  startGdal();
  if (text.starts_with('{')) return std::unique_ptr<OGRGeometry>(OGRGeometryFactory::createFromGeoJson(text.c_str()));
  if (text.starts_with('0')) return std::unique_ptr<OGRGeometry>(OGRGeometryFromHexEWKB(text.c_str(), nullptr, FALSE));
  return OGRGeometryFactory::createFromWkt(text.c_str()).first;
}

Result<std::vector<dvec2>> pointsOf(const OGRGeometry* geometry) {
  if (!geometry || geometry->IsEmpty()) return noPosition();
  const auto isPoint = [](const OGRGeometry* part) { return wkbFlatten(part->getGeometryType()) == wkbPoint; };
  std::vector parts{geometry};
  if (OGR_GT_IsSubClassOf(geometry->getGeometryType(), wkbGeometryCollection)) {
    parts.clear();
    for (const OGRGeometry* part : *geometry->toGeometryCollection()) parts.push_back(part);
  }
  if (!std::ranges::all_of(parts, isPoint)) {
    return noPoint(OGRGeometryTypeToName(geometry->getGeometryType()));
  }
  std::vector<dvec2> points;
  for (const OGRGeometry* part : parts) {
    if (!part->IsEmpty()) points.emplace_back(part->toPoint()->getX(), part->toPoint()->getY());
  }
  return points;
}

/// Makes the tags of OpenStreetMap's trees the columns of its layer of points.
const char* osmConfiguration() {
  static const char* const kName = [] {
    static std::string text = "[points]\nattributes=natural,species,taxon,genus,height\nother_tags=no\n";
    const char* name = "/vsimem/farfield/osmconf.ini";
    VSIFCloseL(VSIFileFromMemBuffer(name, reinterpret_cast<GByte*>(text.data()), text.size(), FALSE));
    return name;
  }();
  return kName;
}

Dataset openWithOgr(const std::string& name) {
  const std::string osm = concat("@CONFIG_FILE=", osmConfiguration());
  // An @ marks an option that only some drivers know. Sheets come as plain rows, since a title may be above the
  // header; a block of DXF is the point where it is inserted; and GML writes nothing beside its file.
  const std::array<const char*, 7> options{"@HEADERS=DISABLE",
                                           "@FIELD_TYPES=STRING",
                                           "@INLINE_BLOCKS=NO",
                                           "@WRITE_GFS=NO",
                                           "@DOWNLOAD_SCHEMA=NO",
                                           osm.c_str(),
                                           nullptr};
  return {GDALDataset::Open(name.c_str(), GDAL_OF_VECTOR, nullptr, options.data()), GDALClose};
}

/// The one dataset in an archive. All Shapefiles of a folder are one, with a layer each.
Result<Dataset> openInZip(const std::string& path) {
  const std::string archive = zipFolder(path);
  std::vector<std::string> names;
  for (const std::string entry : CPLStringList(VSIReadDirRecursive(archive.c_str()))) {
    std::string name = concat(archive, "/", entry);
    if (name.ends_with('/')) name.pop_back();
    const std::string extension = lowerCase(CPLGetExtensionSafe(name.c_str()));
    if (entry.find("__MACOSX") != std::string::npos) continue;
    if (extension == "shp") name = CPLGetPathSafe(name.c_str());
    const bool isDataset = isAmong("shp gpkg gdb geojson json fgb kml gml gpx tab mif dxf sqlite xlsx ods", extension);
    if (isDataset && std::ranges::count(names, name) == 0) names.push_back(name);
  }
  if (names.size() != 1)
    return fail("this archive holds ", names.size(), " vector files. Unpack it, and name the tree list.");
  return openWithOgr(names[0]);
}

std::vector<std::string> headingsOf(OGRLayer& layer) {
  std::vector<std::string> headings;
  for (const OGRFieldDefn* field : layer.GetLayerDefn()->GetFields()) headings.emplace_back(field->GetNameRef());
  return headings;
}

std::vector<std::string> cellsOf(const OGRFeature& feature) {
  std::vector<std::string> cells(size_t(feature.GetFieldCount()));
  for (size_t i = 0; i < cells.size(); ++i) cells[i] = trimmed(feature.GetFieldAsString(int(i)));
  return cells;
}

bool isFormat(GDALDataset& dataset, std::string_view names) { return isAmong(names, dataset.GetDriverName()); }

/// Of a layer whose position is in its cells. In a sheet, features are numbered as its rows are.
Result<Header> headerOfTable(GDALDataset& dataset, OGRLayer& layer, const ColumnNames& stated) {
  Sample sample;
  if (!isFormat(dataset, "XLSX ODS")) sample.push_back({0, headingsOf(layer)});
  for (uint64_t number = 0; const auto& feature : layer) {
    sample.push_back({++number, cellsOf(*feature)});
    if (sample.size() == kSampleRows) break;
  }
  FF_TRY(FoundHeader found, findHeader({&sample, 1}, stated));
  return std::move(found.header);
}

bool hasPoints(OGRLayer& layer) {
  if (layer.GetGeomType() == wkbNone) return false;
  for (size_t seen = 0; const auto& feature : layer) {
    if (pointsOf(feature->GetGeometryRef())) return true;
    if (++seen == kSampleRows) break;
  }
  return false;
}

std::string namesOf(const Layers& layers) {
  std::string names;
  for (OGRLayer* layer : layers) names += concat(names.empty() ? "" : ", ", layer->GetName());
  return names;
}

Result<Layers> chooseLayers(GDALDataset& dataset, const InventoryOptions& options) {
  static const std::map<std::string_view, std::string> kUsualLayers = {
      {"GPX", "waypoints"}, {"OSM", "points"}, {"DXF", "entities"}};
  Layers all;
  for (OGRLayer* layer : dataset.GetLayers()) all.push_back(layer);
  const auto usual = kUsualLayers.find(dataset.GetDriverName());
  if (const std::string name = options.layer.empty() && usual != kUsualLayers.end() ? usual->second : options.layer;
      !name.empty()) {
    if (OGRLayer* layer = dataset.GetLayerByName(name.c_str())) return Layers{layer};
    return fail("it has no layer \"", name, "\". Its layers are: ", namesOf(all), ".");
  }
  if (all.size() <= 1) return all;

  Layers fitting;
  std::ranges::copy_if(all, std::back_inserter(fitting), [](OGRLayer* layer) { return hasPoints(*layer); });
  if (fitting.empty()) {
    std::ranges::copy_if(all, std::back_inserter(fitting),
                         [&](OGRLayer* layer) { return bool(headerOfTable(dataset, *layer, options.columns)); });
  }
  if (fitting.empty()) return Layers{all[0]};
  // The layers of KML are only the folders of one list.
  if (fitting.size() == 1 || isFormat(dataset, "KML LIBKML")) return fitting;
  return fail("it has several layers that may be the trees (", namesOf(fitting), "). Choose one with `layer`.");
}

std::string systemOf(OGRLayer& layer) {
  const OGRSpatialReference* crs = layer.GetSpatialRef();
  // GeoPackage has two systems that stand for none.
  return !crs || crs->IsLocal() || nameOf(*crs).starts_with("Undefined") ? "" : textOf(*crs);
}

Status readLayer(GDALDataset& dataset, OGRLayer& layer, const ColumnNames& stated, uint64_t& number,
                 RowReader& reader) {
  const bool isTable = layer.GetGeomType() == wkbNone || stated.position || stated.x || stated.lon;
  FF_TRY(Header header, isTable ? headerOfTable(dataset, layer, stated) : headerOfFeatures(headingsOf(layer), stated));
  FF_CHECK(reader.begin(std::move(header), std::nullopt));
  reader.form.rowName = isTable ? "row" : "feature";
  if (!isTable) reader.form.crs = systemOf(layer);
  const GIntBig count = layer.GetFeatureCount(FALSE);
  FF_CHECK(checkRowCount(uint64_t(std::max<GIntBig>(count, 0))));

  layer.ResetReading();
  while (true) {
    CPLErrorReset();
    const OGRFeatureUniquePtr feature(layer.GetNextFeature());
    if (!feature) break;
    const std::vector<std::string> texts = cellsOf(*feature);
    const std::vector<std::string_view> cells(texts.begin(), texts.end());
    ++number;
    reader.form.shareRead = count > 0 ? double(number) / double(count) : 0;
    FF_CHECK(isTable ? reader.addRow(number, cells)
                     : reader.addFeature(number, cells, pointsOf(feature->GetGeometryRef())));
  }
  if (CPLGetLastErrorType() >= CE_Failure)
    return fail("it is damaged or cut short (", gdalMessage(), "). Export it again.");
  return {};
}

/// Null if it is of no format that is known.
Result<Dataset> openVectorFile(const std::filesystem::path& path) {
  startGdal();
  CPLErrorReset();
  // An absolute path cannot be taken for one of GDAL's connection strings.
  std::error_code ignored;
  const std::string name = std::filesystem::absolute(path, ignored).string();
  FF_TRY(const Dataset dataset, lowerCase(path.extension().string()) == ".zip" ? openInZip(name) : openWithOgr(name));
  if (!dataset && lowerCase(path.extension().string()) == ".shp") {
    return fail("it is damaged, or lacks its companions. A Shapefile needs its .shx, .dbf and .prj files beside it.");
  }
  if (!dataset && CPLGetLastErrorType() >= CE_Failure) {
    return fail("it is damaged (", gdalMessage().substr(0, 300), "). Export it again.");
  }
  return dataset;
}

}  // namespace

std::optional<Result<std::vector<dvec2>>> pointsInGeometry(const std::string& text) {
  const auto geometry = geometryIn(text);
  return geometry ? std::optional(pointsOf(geometry.get())) : std::nullopt;
}

Result<bool> readVectorInventory(const std::filesystem::path& path, const InventoryOptions& options,
                                 RowReader& reader) {
  FF_TRY(const Dataset opened, openVectorFile(path));
  if (!opened) return false;
  GDALDataset& dataset = *opened;
  FF_TRY(const Layers layers, chooseLayers(dataset, options));
  if (isFormat(dataset, "OSM")) {
    dataset.ReleaseResultSet(dataset.ExecuteSQL("SET interest_layers = points", nullptr, nullptr));
    layers[0]->SetAttributeFilter("natural = 'tree'");
  }
  uint64_t number = 0;
  for (OGRLayer* layer : layers) FF_CHECK(readLayer(dataset, *layer, options.columns, number, reader));
  return true;
}

}  // namespace farfield::import
