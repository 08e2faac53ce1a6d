#include "import/vector/stored_vectors.h"

#include <ogr_p.h>
#include <ogrsf_frmts.h>

#include "import/native/crs.h"
#include "import/native/gdal.h"

namespace farfield::import {
namespace {

Line lineOf(const OGRSimpleCurve& curve, bool isRing) {
  Line line(size_t(curve.getNumPoints()));
  if (!line.empty()) curve.getPoints(&line[0].x, sizeof(dvec2), &line[0].y, sizeof(dvec2));
  if (isRing && line.size() > 1 && line.front() == line.back()) line.pop_back();
  return line;
}

void addParts(const OGRGeometry* geometry, Shape& shape) {
  if (!geometry || geometry->IsEmpty()) return;
  const auto is = [&](OGRwkbGeometryType kind) { return OGR_GT_IsSubClassOf(geometry->getGeometryType(), kind) != 0; };
  if (is(wkbPoint)) {
    shape.points.emplace_back(geometry->toPoint()->getX(), geometry->toPoint()->getY());
  } else if (is(wkbLineString)) {
    shape.lines.push_back(lineOf(*geometry->toLineString(), false));
  } else if (is(wkbPolygon)) {
    Polygon& polygon = shape.polygons.emplace_back();
    for (const OGRLinearRing* ring : *geometry->toPolygon())
      (polygon.outline.empty() ? polygon.outline : polygon.holes.emplace_back()) = lineOf(*ring, true);
  } else if (is(wkbGeometryCollection)) {
    for (const OGRGeometry* part : *geometry->toGeometryCollection()) addParts(part, shape);
  } else if (is(wkbPolyhedralSurface)) {
    for (const OGRPolygon* part : *geometry->toPolyhedralSurface()) addParts(part, shape);
  } else if (is(wkbCurve) || is(wkbCurvePolygon)) {
    addParts(std::unique_ptr<OGRGeometry>(geometry->getLinearGeometry()).get(), shape);
  }
}

StoredFeature storedFrom(const OGRFeature& feature, size_t layer) {
  StoredFeature stored{layer, feature.GetFID()};
  for (int i = 0; i < feature.GetFieldCount(); ++i) stored.cells.emplace_back(feature.GetFieldAsString(i));
  addParts(feature.GetGeometryRef(), stored.shape);
  return stored;
}

StoredLayer describeLayer(OGRLayer& layer) {
  StoredLayer described{.name = layer.GetName(), .hasShapes = layer.GetGeomType() != wkbNone};
  const OGRSpatialReference* crs = layer.GetSpatialRef();
  // GeoPackage has two systems that stand for none.
  if (crs && !crs->IsLocal() && !nameOf(*crs).starts_with("Undefined")) described.crs = textOf(*crs);
  if (described.crs == "OGC:CRS84") described.crs = kLonLat;
  for (const OGRFieldDefn* field : layer.GetLayerDefn()->GetFields())
    described.fields.emplace_back(field->GetNameRef());
  described.count = uint64_t(std::max<GIntBig>(layer.GetFeatureCount(FALSE), 0));
  return described;
}

Status readLayers(GDALDataset& dataset, std::span<const size_t> layers, const StoredSink& sink) {
  for (const size_t index : layers) {
    OGRLayer& layer = *dataset.GetLayer(int(index));
    layer.ResetReading();
    while (true) {
      CPLErrorReset();
      const OGRFeatureUniquePtr feature(layer.GetNextFeature());
      // A Shapefile that is cut short goes on to give features, without their shapes.
      const bool isCut = !feature || gdalMessage().find("fread") != std::string::npos;
      if (isCut && CPLGetLastErrorType() >= CE_Failure) return cutShort(gdalMessage());
      if (!feature) break;
      StoredFeature stored = storedFrom(*feature, index);
      FF_TRY(const bool goesOn, sink(stored));
      if (!goesOn) return {};
    }
  }
  return {};
}

/// Its layers fill together, and GDAL drops the features of those that are not being emptied.
Status readInterleaved(GDALDataset& dataset, std::span<const size_t> layers, const StoredSink& sink,
                       const RemarkSink& remarks) {
  std::string names;
  for (const size_t index : layers) names += concat(names.empty() ? "" : ",", dataset.GetLayer(int(index))->GetName());
  dataset.ResetReading();
  dataset.ReleaseResultSet(dataset.ExecuteSQL(concat("SET interest_layers = ", names).c_str(), nullptr, nullptr));
  struct Listener {
    const RemarkSink* remarks;
    std::string failure;
  } listener{&remarks};
  const auto listen = [](CPLErr kind, CPLErrorNum, const char* message) {
    auto& own = *static_cast<Listener*>(CPLGetErrorHandlerUserData());
    const std::string_view text = message;
    if (*own.remarks) (*own.remarks)(text);
    // Other failures are about one feature.
    const bool stops = text.find("parsing") != std::string_view::npos || text.starts_with("Too many features") ||
                       text.find("disk") != std::string_view::npos;
    if (kind >= CE_Failure && stops && own.failure.empty()) own.failure = text;
  };
  const CPLErrorHandlerPusher listening(listen, &listener);
  const CPLConfigOptionSetter talkative("CPL_DEBUG", "OSM", false);
  for (OGRLayer* layer = nullptr; listener.failure.empty();) {
    const OGRFeatureUniquePtr feature(dataset.GetNextFeature(&layer, nullptr, nullptr, nullptr));
    if (!feature) break;
    const auto index = std::ranges::find(layers, layer, [&](size_t i) { return dataset.GetLayer(int(i)); });
    if (index == layers.end()) continue;
    StoredFeature stored = storedFrom(*feature, *index);
    FF_TRY(const bool goesOn, sink(stored));
    if (!goesOn) break;
  }
  return listener.failure.empty() ? Status() : cutShort(listener.failure);
}

const char* osmConfigurationFile() {
  static const char* const kName = [] {
    static std::string text = osmConfiguration();
    const char* name = "/vsimem/farfield/osmconf.ini";
    VSIFCloseL(VSIFileFromMemBuffer(name, reinterpret_cast<GByte*>(text.data()), text.size(), FALSE));
    // The index of a large map's nodes would otherwise be written to the working folder.
    std::error_code error;
    if (const auto folder = std::filesystem::temp_directory_path(error); !error)
      CPLSetConfigOption("CPL_TMPDIR", folder.string().c_str());
    return name;
  }();
  return kName;
}

}  // namespace

Result<std::optional<StoredVectors>> decodeVectors(const std::string& name) {
  startGdal();
  CPLStringList options(vectorOpenOptions());
  options.AddNameValue("@CONFIG_FILE", osmConfigurationFile());
  CPLErrorReset();
  const Dataset dataset(GDALDataset::Open(name.c_str(), GDAL_OF_VECTOR, nullptr, options.List()), GDALClose);
  if (!dataset && CPLGetLastErrorType() >= CE_Failure) return cutShort(gdalMessage());
  if (!dataset) return std::optional<StoredVectors>();
  StoredVectors file{.format = dataset->GetDriverName()};
  for (OGRLayer* layer : dataset->GetLayers()) file.layers.push_back(describeLayer(*layer));
  file.read = [dataset, interleaved = file.isOpenStreetMap()](std::span<const size_t> layers, const StoredSink& sink,
                                                              const RemarkSink& remarks) {
    return interleaved ? readInterleaved(*dataset, layers, sink, remarks) : readLayers(*dataset, layers, sink);
  };
  return std::optional(std::move(file));
}

Result<std::optional<Shape>> shapeInText(const std::string& text) {
  startGdal();
  const std::unique_ptr<OGRGeometry> geometry(
      text.starts_with('{')   ? OGRGeometryFactory::createFromGeoJson(text.c_str())
      : text.starts_with('0') ? OGRGeometryFromHexEWKB(text.c_str(), nullptr, FALSE)
                              : OGRGeometryFactory::createFromWkt(text.c_str()).first.release());
  if (!geometry) return std::optional<Shape>();
  Shape shape;
  addParts(geometry.get(), shape);
  return std::optional(std::move(shape));
}

}  // namespace farfield::import
