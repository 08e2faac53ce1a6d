#include "import/trees/vector_inventory.h"

#include <map>

#include "core/name_words.h"
#include "import/trees/cells.h"
#include "import/trees/position_cell.h"
#include "import/vector/stored_vectors.h"

namespace farfield::import {
namespace {

using Layers = std::vector<size_t>;

/// The tags of OpenStreetMap's trees are their columns.
std::vector<std::string> headingsOf(const StoredVectors& file, size_t layer) {
  if (file.isOpenStreetMap()) return {"species", "taxon", "genus", "height"};
  return file.layers[layer].fields;
}

/// Nothing for what OpenStreetMap does not call a tree.
std::optional<std::vector<std::string>> cellsOf(const StoredVectors& file, StoredFeature& feature) {
  std::vector<std::string> cells;
  if (!file.isOpenStreetMap()) {
    for (const std::string& cell : feature.cells) cells.emplace_back(trimmed(cell));
    return cells;
  }
  const Attributes tags = file.takeAttributes(feature);
  for (const std::string& heading : headingsOf(file, feature.layer)) cells.emplace_back(trimmed(tags[heading]));
  return tags["natural"] == "tree" ? std::optional(std::move(cells)) : std::nullopt;
}

std::vector<StoredFeature> firstFeatures(const StoredVectors& file, size_t layer) {
  std::vector<StoredFeature> features;
  const auto add = [&](StoredFeature& feature) {
    features.push_back(std::move(feature));
    return features.size() < kSampleRows;
  };
  // Damage is reported when the layer is read.
  std::ignore = file.read({&layer, 1}, add, {});
  return features;
}

/// Of a layer whose position is in its cells. In a sheet, features are numbered as its rows are.
Result<Header> headerOfTable(const StoredVectors& file, size_t layer, const ColumnNames& stated) {
  Sample sample;
  if (!isAmong("XLSX ODS", file.format)) sample.push_back({0, headingsOf(file, layer)});
  for (uint64_t number = 0; StoredFeature& feature : firstFeatures(file, layer)) {
    if (auto cells = cellsOf(file, feature)) sample.push_back({++number, *std::move(cells)});
  }
  FF_TRY(FoundHeader found, findHeader({&sample, 1}, stated));
  return std::move(found.header);
}

bool hasPoints(const StoredVectors& file, size_t layer) {
  const auto isPoint = [](const StoredFeature& feature) { return bool(pointsOf(feature.shape)); };
  return file.layers[layer].hasShapes && std::ranges::any_of(firstFeatures(file, layer), isPoint);
}

Result<Layers> chooseLayers(const StoredVectors& file, const InventoryOptions& options) {
  static const std::map<std::string_view, std::string> kUsualLayers = {
      {"GPX", "waypoints"}, {"OSM", "points"}, {"DXF", "entities"}};
  const auto usual = kUsualLayers.find(file.format);
  if (const std::string name = options.layer.empty() && usual != kUsualLayers.end() ? usual->second : options.layer;
      !name.empty()) {
    FF_TRY(const size_t layer, file.layerNamed(name));
    return Layers{layer};
  }
  const Layers all = file.allLayers();
  if (all.size() <= 1) return all;

  Layers fitting;
  std::ranges::copy_if(all, std::back_inserter(fitting), [&](size_t layer) { return hasPoints(file, layer); });
  if (fitting.empty()) {
    std::ranges::copy_if(all, std::back_inserter(fitting),
                         [&](size_t layer) { return bool(headerOfTable(file, layer, options.columns)); });
  }
  if (fitting.empty()) return Layers{all[0]};
  // The layers of KML are only the folders of one list.
  if (fitting.size() == 1 || isAmong("KML LIBKML", file.format)) return fitting;
  return fail("it has several layers that may be the trees (", file.namesOf(fitting), "). Choose one with `layer`.");
}

Status readLayer(const StoredVectors& file, size_t index, const ColumnNames& stated, uint64_t& number,
                 RowReader& reader) {
  const StoredLayer& layer = file.layers[index];
  const bool isTable = !layer.hasShapes || stated.position || stated.x || stated.lon;
  FF_TRY(Header header,
         isTable ? headerOfTable(file, index, stated) : headerOfFeatures(headingsOf(file, index), stated));
  FF_CHECK(reader.begin(std::move(header), std::nullopt));
  reader.form.rowName = isTable ? "row" : "feature";
  if (!isTable) reader.form.crs = layer.crs;
  FF_CHECK(checkRowCount(layer.count));

  const auto add = [&](StoredFeature& feature) -> Result<bool> {
    const auto texts = cellsOf(file, feature);
    if (!texts) return true;
    const std::vector<std::string_view> cells(texts->begin(), texts->end());
    ++number;
    reader.form.shareRead = layer.count > 0 ? double(number) / double(layer.count) : 0;
    FF_CHECK(isTable ? reader.addRow(number, cells) : reader.addFeature(number, cells, pointsOf(feature.shape)));
    return true;
  };
  return file.read({&index, 1}, add, {});
}

}  // namespace

Result<bool> readVectorInventory(const std::filesystem::path& path, const InventoryOptions& options,
                                 RowReader& reader) {
  FF_TRY(const std::optional<StoredVectors> file, openVectors(path));
  if (!file || file->format == "CSV") return false;
  FF_TRY(const Layers layers, chooseLayers(*file, options));
  uint64_t number = 0;
  for (const size_t layer : layers) FF_CHECK(readLayer(*file, layer, options.columns, number, reader));
  return true;
}

}  // namespace farfield::import
