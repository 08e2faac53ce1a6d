#pragma once

#include <filesystem>
#include <functional>

#include "import/vector/attributes.h"
#include "import/vector/shape.h"
#include "world/terrain.h"

namespace farfield::import {

struct VectorFeature {
  /// OpenStreetMap's are "points", "lines" and "multipolygons", which holds closed ways too.
  std::string_view layer;
  /// Within its layer, and the same each time: "node/1", "way/2" or "relation/3" in OpenStreetMap, or else a number.
  std::string id;
  Attributes attributes;
  /// As (x, z) in the world, to the centimetre, and cut to the world. It is not empty, a line has no point twice in a
  /// row, and polygons are sound (sound_polygons.h). Lines that share a point in the file share it here exactly.
  Shape shape;
};

struct VectorQuery {
  /// By default, all layers but those that repeat the others, such as a GPX file's track points.
  std::string layer;
  /// See filter.h.
  std::string where;
  /// In place of the file's own: a system as `projection` takes it, or "world" for x and z in metres.
  std::string crs;
  /// So many metres around the world are kept too.
  double margin = 0;
  /// A further filter, which saves placing the features that the caller has no use for.
  std::function<bool(const Attributes&)> wanted;
};

/// Counts of features. But for the first two and the last two, they are of those that passed the filters.
struct VectorSummary {
  uint64_t inFile = 0, filteredOut = 0;
  uint64_t given = 0, outside = 0;
  /// Given, though the sides of a polygon crossed.
  uint64_t repaired = 0;
  /// Left out: they have no shape, or one with no length or area.
  uint64_t broken = 0;
  /// OpenStreetMap's ways that lack some nodes, and were given without them; and the ways and relations that lack too
  /// much, and were left out.
  uint64_t shortened = 0, incomplete = 0;

  bool isOpenStreetMap = false;
  /// The names of the attributes that the layers have. Of OpenStreetMap, only the first few hundred.
  std::vector<std::string> attributes;
  /// For people: of all features, filtered or not.
  std::string extent;
  /// What was assumed, repaired and left out, as lines for the user. They do not name the file.
  std::vector<std::string> notes;
};

/// Fails, with the names that there are, if the file lacks an attribute that a key of world.toml asks for.
Status checkAttribute(const VectorSummary& summary, std::string_view name, std::string_view key);

using VectorSink = std::function<Status(VectorFeature&)>;

/// Reads any vector file (docs/vectors.md) a feature at a time, so that memory does not grow with it. Those of one
/// layer come in the file's order. Layers may be interleaved, and not alike on each platform. A file of which nothing
/// lies in the world is an error that gives both extents. Errors name the file.
Result<VectorSummary> readVectorFile(const std::filesystem::path& file, const world::Terrain& terrain,
                                     const VectorQuery& query, const VectorSink& sink);

}  // namespace farfield::import
