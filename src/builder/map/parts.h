#pragma once

#include "builder/map/ways.h"
#include "builder/rules/biome.h"
#include "import/vector/vector_file.h"
#include "world/surface.h"

/// The kinds of thing in a map. Each `add` passes over a feature that is not of its kind.
namespace farfield::builder {

/// How a country's unspecified woods, fields and houses look, in the names that edits use.
struct Countryside : BiomeMembers {
  std::string roof;
  float treeLine = 0;

  /// Without an id or an outline.
  [[nodiscard]] edits::Area gardens(double density = 0.04) const {
    return {.material = grass, .species = broadWood.species, .density = density};
  }
};

/// What has been read so far.
struct MapContents {
  std::vector<Way> roads, waterways;
  /// Along the roads that have houses beside them, whether or not those are mapped.
  import::Line streetPoints;
  /// With their sizes in square metres.
  std::vector<std::pair<double, edits::Area>> areas;
  std::vector<std::pair<std::string, import::Polygon>> lakes;
  std::vector<edits::Building> buildings;
  std::vector<edits::Label> labels;
};

void addRoad(const import::VectorFeature& feature, MapContents& map);
void addWater(const import::VectorFeature& feature, MapContents& map);
void addLandUse(const import::VectorFeature& feature, const Countryside& country, MapContents& map);
void addBuilding(const import::VectorFeature& feature, const Countryside& country, MapContents& map);
void addName(const import::VectorFeature& feature, MapContents& map);

bool isStillWater(const import::Attributes& tags);

/// In the order of laying.
std::vector<edits::Road> roadsOf(std::vector<Way> ways);

struct MappedRivers {
  std::vector<edits::River> rivers;
  /// How many were drawn uphill, and how many rises were left uncut.
  uint64_t turned = 0, gaps = 0;
};
/// `cell` is the metres between the samples of `ground`.
MappedRivers riversOf(std::vector<Way> ways, world::Surface& ground, double cell);
edits::Lake lakeOf(std::string id, const import::Polygon& water, world::Surface& ground, double cell);

/// Of a part of a feature, counted from zero.
inline std::string partId(const std::string& id, size_t part) { return part == 0 ? id : concat(id, ":", part + 1); }

}  // namespace farfield::builder
