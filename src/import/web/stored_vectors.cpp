// The other side is studio/builder/services/vectors.ts.
#include "import/vector/stored_vectors.h"

#include "import/raster/projection.h"
#include "import/vector/drivers.h"
#include "import/web/host.h"

namespace farfield::import {
namespace {

/// Takes features from a batch: a list of numbers, and the cells with a zero after each.
class Batch {
 public:
  Batch(std::vector<double> numbers, std::string cells) : numbers_(std::move(numbers)), cells_(std::move(cells)) {}

  [[nodiscard]] bool empty() const { return number_ == numbers_.size(); }

  StoredFeature take(size_t layer, size_t fields) {
    StoredFeature feature{layer, int64_t(numbers_[number_++])};
    for (size_t i = 0; i < fields; ++i) cell_ += feature.cells.emplace_back(&cells_[cell_]).size() + 1;
    feature.shape.points = line();
    feature.shape.lines.resize(count());
    for (Line& part : feature.shape.lines) part = line();
    feature.shape.polygons.resize(count());
    for (Polygon& polygon : feature.shape.polygons) {
      polygon.holes.resize(count() - 1);
      polygon.outline = ring();
      for (Line& hole : polygon.holes) hole = ring();
    }
    return feature;
  }

 private:
  size_t count() { return size_t(numbers_[number_++]); }

  Line line() {
    Line points(count());
    for (dvec2& point : points) point = {numbers_[number_++], numbers_[number_++]};
    return points;
  }

  Line ring() {
    Line corners = line();
    if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
    return corners;
  }

  std::vector<double> numbers_;
  std::string cells_;
  size_t number_ = 0, cell_ = 0;
};

/// False if the sink stopped it.
Result<bool> readHostLayer(HostValue request, size_t index, const StoredLayer& layer, const StoredSink& sink,
                           const RemarkSink& remarks) {
  request.update({{"layer", layer.name}, {"fields", layer.fields}});
  for (uint64_t given = 0;;) {
    request["first"] = given;
    FF_TRY(const HostValue answer, askHost("readVectors", request));
    if (answer.contains("damage")) return cutShort(answer["damage"].get<std::string>());
    Batch batch(hostData<double>(), answer.at("cells"));
    for (const HostValue& remark : remarks ? answer.at("remarks") : HostValue()) remarks(remark.get<std::string>());
    for (; !batch.empty(); ++given) {
      StoredFeature feature = batch.take(index, layer.fields.size());
      FF_TRY(const bool goesOn, sink(feature));
      if (!goesOn) return false;
    }
    if (answer.at("done")) return true;
  }
}

Result<StoredLayer> hostLayerOf(const HostValue& found) {
  StoredLayer layer{found.at("name"), found.at("crs"), found.at("fields"), found.at("hasShapes")};
  if (layer.crs.empty() || layer.crs == kLonLat) return layer;
  FF_TRY(const Crs crs, crsOf(layer.crs));
  layer.crs = crs.text;
  return layer;
}

}  // namespace

Result<std::optional<StoredVectors>> decodeVectors(const std::string& name) {
  HostValue request{{"name", name},
                    {"drivers", kVectorDrivers},
                    {"options", vectorOpenOptions()},
                    {"osmConfiguration", osmConfiguration()}};
  FF_TRY(const HostValue found, askHost("describeVectors", request));
  if (found.is_null()) return std::optional<StoredVectors>();
  if (found.contains("damage")) return cutShort(found["damage"].get<std::string>());
  StoredVectors file{.format = found.at("format")};
  for (const HostValue& layer : found.at("layers")) {
    FF_TRY(file.layers.emplace_back(), hostLayerOf(layer));
  }
  file.read = [request = std::move(request), all = file.layers](std::span<const size_t> layers, const StoredSink& sink,
                                                                const RemarkSink& remarks) -> Status {
    for (const size_t index : layers) {
      FF_TRY(const bool goesOn, readHostLayer(request, index, all[index], sink, remarks));
      if (!goesOn) break;
    }
    return {};
  };
  return std::optional(std::move(file));
}

}  // namespace farfield::import
