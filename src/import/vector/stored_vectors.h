#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "core/result.h"
#include "import/vector/attributes.h"
#include "import/vector/shape.h"

/// A vector file or a spreadsheet as GDAL decodes it, in its own coordinates.
namespace farfield::import {

struct StoredLayer {
  std::string name;
  /// As `projection` takes it. Empty if the file does not say.
  std::string crs;
  std::vector<std::string> fields;
  bool hasShapes = true;
  /// Zero if it is not known before the layer is read.
  uint64_t count = 0;
};

struct StoredFeature {
  size_t layer = 0;
  /// GDAL's, within the layer.
  int64_t number = 0;
  /// One for each of the layer's fields.
  std::vector<std::string> cells;
  /// Curves have become lines, and heights are dropped.
  Shape shape;
};

/// False stops the reading.
using StoredSink = std::function<Result<bool>(StoredFeature&)>;
/// Is given each message of GDAL's about OpenStreetMap's ways and relations.
using RemarkSink = std::function<void(std::string_view)>;

struct StoredVectors {
  /// GDAL's name for it.
  std::string format;
  std::vector<StoredLayer> layers;
  /// From the start, each time. The features of a layer keep their order, but OpenStreetMap's layers come interleaved.
  std::function<Status(std::span<const size_t> layers, const StoredSink&, const RemarkSink&)> read;

  [[nodiscard]] bool isOpenStreetMap() const { return format == "OSM"; }
  [[nodiscard]] std::string namesOf(std::span<const size_t> some) const;
  [[nodiscard]] std::vector<size_t> allLayers() const;
  /// But for those that repeat others, such as a GPX file's track points.
  [[nodiscard]] std::vector<size_t> layersWithShapes() const;
  /// The error lists those that there are.
  [[nodiscard]] Result<size_t> layerNamed(std::string_view name) const;
  /// Moves the cells out. OpenStreetMap's are all its tags.
  [[nodiscard]] Attributes takeAttributes(StoredFeature& feature) const;
};

/// Of a local file or folder, which may be a .zip or .gz. Nothing if it is of no format that is known.
Result<std::optional<StoredVectors>> openVectors(const std::filesystem::path& path);

/// All that reading it depends on: a Shapefile has companions, and a geodatabase is a folder.
std::vector<std::filesystem::path> filesOfVectors(const std::filesystem::path& path);

/// Whether its name, or the names in it, are those of a vector format. A GeoPackage, which may hold rasters, is opened.
bool isVectorFile(const std::filesystem::path& path);

Error unknownVectorFormat();
Error cutShort(std::string_view cause);

/// How GDAL is to open every file. An @ marks an option that only some formats know.
std::vector<std::string> vectorOpenOptions();
/// The text of the osmconf.ini that it is to be given.
std::string osmConfiguration();

// Each platform has its own of the rest.

/// `name` is as in packed_files.h.
Result<std::optional<StoredVectors>> decodeVectors(const std::string& name);

/// Of well-known text, hexadecimal WKB or a GeoJSON geometry. Nothing if the text is none of them. The browser reads
/// no WKB, and of other shapes than points only that they are there.
Result<std::optional<Shape>> shapeInText(const std::string& text);

}  // namespace farfield::import
