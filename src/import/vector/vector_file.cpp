#include "import/vector/vector_file.h"

#include <set>

#include "core/name_words.h"
#include "import/vector/filter.h"
#include "import/vector/placing.h"
#include "import/vector/stored_vectors.h"

namespace farfield::import {
namespace {

constexpr size_t kMostAttributeNames = 300;

Result<std::vector<size_t>> layersToRead(const StoredVectors& file, const std::string& named) {
  if (!named.empty()) {
    FF_TRY(const size_t layer, file.layerNamed(named));
    return std::vector{layer};
  }
  return file.layersWithShapes();
}

/// The systems that a layer's coordinates may be in, the likeliest first.
Result<std::vector<std::string>> likelySystems(const std::string& own, const world::Terrain& terrain) {
  if (terrain.georeference) {
    // GeoJSON without a `crs` passes for degrees, whatever it holds.
    if (own == kLonLat) return std::vector<std::string>{own, ""};
    return own.empty() ? std::vector<std::string>{"", kLonLat} : std::vector{own};
  }
  if (terrain.sourceCentre) return std::vector<std::string>{""};
  if (own.empty()) return std::vector<std::string>{kWorldCrs};
  return fail("it has map coordinates, but the elevation has no georeference.\nIf they are metres east and south of ",
              "the world's centre, set crs = \"world\".");
}

/// `count` is of the features so far.
std::string idOf(const StoredVectors& file, const StoredFeature& feature, uint64_t count) {
  // GDAL's two readers of KML number a file's features differently.
  if (isAmong("KML LIBKML", file.format)) return concat(count);
  if (!file.isOpenStreetMap()) return concat(feature.number);
  // The cells are osm_id, among polygons also osm_way_id, and the tags.
  const std::string& layer = file.layers[feature.layer].name;
  if (feature.cells[0].empty()) return "way/" + feature.cells[1];
  return (layer == "points" ? "node/" : layer == "lines" ? "way/" : "relation/") + feature.cells[0];
}

class VectorReading {
 public:
  VectorReading(const StoredVectors& file, const world::Terrain& terrain, const VectorQuery& query, Filter filter)
      : file_(&file), terrain_(&terrain), query_(&query), filter_(std::move(filter)), layers_(file.layers.size()) {}

  Status add(StoredFeature& stored, const VectorSink& sink) {
    ++summary_.inFile;
    Region box = kNoRegion;
    stored.shape.forEachPart([&](Line& part) {
      std::erase_if(part, [](dvec2 point) { return !std::isfinite(point.x + point.y); });
      box = including(box, part);
    });
    const bool hasShape = box.low.x <= box.high.x;
    FF_TRY(const Placing* placing, hasShape ? placingNear(stored.layer, box) : nullptr);
    VectorFeature feature{file_->layers[stored.layer].name, idOf(*file_, stored, summary_.inFile),
                          file_->takeAttributes(stored)};
    for (const auto& [name, value] : feature.attributes.all) {
      if (names_.size() < kMostAttributeNames) names_.insert(name);
    }
    if (!filter_.passes(feature.attributes) || (query_->wanted && !query_->wanted(feature.attributes))) {
      ++summary_.filteredOut;
      return {};
    }
    Placing::Placed placed = placing ? placing->place(std::move(stored.shape)) : Placing::Placed();
    if (placed.shape.empty()) {
      ++(placed.touches || !hasShape ? summary_.broken : summary_.outside);
      return {};
    }
    ++summary_.given;
    summary_.repaired += placed.repaired;
    feature.shape = std::move(placed.shape);
    return sink(feature);
  }

  /// GDAL tells of these only among its messages for debugging.
  void remark(std::string_view text) {
    const auto says = [&](std::string_view words) { return text.find(words) != std::string_view::npos; };
    summary_.shortened += says("got only");
    summary_.incomplete += says("Discarding it") || says("has missing ways");
  }

  Result<VectorSummary> finish(std::span<const size_t> read) {
    for (const size_t index : read) {
      if (!file_->isOpenStreetMap())
        names_.insert(file_->layers[index].fields.begin(), file_->layers[index].fields.end());
    }
    summary_.attributes.assign(names_.begin(), names_.end());
    summary_.isOpenStreetMap = file_->isOpenStreetMap();
    for (const std::string& name : filter_.names) FF_CHECK(checkAttribute(summary_, name, "where"));
    FF_CHECK(noteExtent());
    const auto note = [&](uint64_t count, std::string_view before, std::string_view after) {
      if (count > 0) summary_.notes.push_back(concat(before, count, after));
    };
    note(summary_.repaired, "repaired ", " whose sides cross");
    note(summary_.broken, "left out ", " with no shape, length or area");
    note(summary_.shortened, "kept what there is of ", " ways that lack nodes");
    note(summary_.incomplete, "left out ", " ways and relations whose parts are not in the file");
    return summary_;
  }

 private:
  struct Layer {
    /// With their systems. Once a feature has come near the world, only the one that took it there.
    std::vector<std::pair<std::string, Placing>> placings;
    bool isNear = false;
    Region box = kNoRegion;
  };

  /// Null if the box is far from the world.
  Result<const Placing*> placingNear(size_t index, const Region& box) {
    Layer& layer = layers_[index];
    layer.box = including(layer.box, std::array{box.low, box.high});
    const std::string& own = file_->layers[index].crs;
    if (layer.placings.empty()) {
      FF_TRY(const auto systems, query_->crs.empty() ? likelySystems(own, *terrain_) : std::vector{query_->crs});
      const Region extent = terrain_->heights.extent();
      for (const std::string& system : systems) {
        FF_TRY(Placing placing,
               Placing::from(system, *terrain_, {extent.low - query_->margin, extent.high + query_->margin}));
        layer.placings.emplace_back(system, std::move(placing));
      }
    }
    const auto found = std::ranges::find_if(layer.placings, [&](const auto& one) { return one.second.isNear(box); });
    if (found == layer.placings.end()) return nullptr;
    if (!std::exchange(layer.isNear, true)) {
      if (query_->crs.empty() && found->first != own && found->first != kWorldCrs) noteGuess(found->first);
      layer.placings = {*found};
    }
    return &layer.placings[0].second;
  }

  void noteGuess(const std::string& system) {
    const std::string line =
        concat("its coordinates are taken as ", system.empty() ? "the elevation's own" : "longitude and latitude",
               ". If they are not, name their system with `crs`");
    if (std::ranges::count(summary_.notes, line) == 0) summary_.notes.push_back(line);
  }

  /// Fails if nothing came near the world.
  Status noteExtent() {
    const auto first = std::ranges::find_if(layers_, [](const Layer& layer) { return !layer.placings.empty(); });
    if (first == layers_.end()) return {};
    const auto& [system, placing] = first->placings[0];
    Region box = kNoRegion;
    for (const Layer& layer : layers_) {
      if (!layer.placings.empty() && layer.placings[0].first == system)
        box = including(box, std::array{layer.box.low, layer.box.high});
    }
    const bool isStated = !query_->crs.empty() || !file_->layers[size_t(first - layers_.begin())].crs.empty();
    summary_.extent = isStated || first->isNear ? placing.describe(box) : describeBox(box);
    const bool allMiss = summary_.given + summary_.broken + summary_.filteredOut == 0;
    if (!allMiss && std::ranges::any_of(layers_, &Layer::isNear)) return {};
    return fail("none of it lies in the world. It covers ", summary_.extent, ", and the world ",
                placing.describeRegion(), ".\n",
                isStated ? "Use elevation and a file of the same place. If its coordinate system is wrongly stated, "
                         : "It states no coordinate system. Put its .prj file beside it, or ",
                "name the right one with `crs`, such as \"EPSG:25831\".");
  }

  const StoredVectors* file_;
  const world::Terrain* terrain_;
  const VectorQuery* query_;
  Filter filter_;
  std::vector<Layer> layers_;
  std::set<std::string> names_;
  VectorSummary summary_;
};

Result<VectorSummary> readUnnamed(const std::filesystem::path& path, const world::Terrain& terrain,
                                  const VectorQuery& query, const VectorSink& sink) {
  FF_TRY(Filter filter, parseFilter(query.where));
  FF_TRY(const std::optional<StoredVectors> file, openVectors(path));
  if (!file) return unknownVectorFormat();
  FF_TRY(const std::vector<size_t> layers, layersToRead(*file, query.layer));
  VectorReading reading(*file, terrain, query, std::move(filter));
  const auto add = [&](StoredFeature& feature) -> Result<bool> {
    FF_CHECK(reading.add(feature, sink));
    return true;
  };
  FF_CHECK(file->read(layers, add, [&](std::string_view text) { reading.remark(text); }));
  return reading.finish(layers);
}

}  // namespace

Status checkAttribute(const VectorSummary& summary, std::string_view name, std::string_view key) {
  const auto isIt = [&](const std::string& own) { return sameLetters(own, name); };
  // A map may well lack a tag.
  if (summary.isOpenStreetMap || summary.inFile == 0 || std::ranges::any_of(summary.attributes, isIt)) return {};
  std::string names;
  for (const std::string& own : summary.attributes) names += concat(names.empty() ? "" : ", ", own);
  return fail("`", key, "` names the attribute \"", name, "\", which it lacks. ",
              names.empty() ? "It has none." : concat("It has: ", names.substr(0, 600), "."));
}

Result<VectorSummary> readVectorFile(const std::filesystem::path& file, const world::Terrain& terrain,
                                     const VectorQuery& query, const VectorSink& sink) {
  auto summary = readUnnamed(file, terrain, query, sink);
  return summary ? summary : summary.error().in(file.string());
}

}  // namespace farfield::import
