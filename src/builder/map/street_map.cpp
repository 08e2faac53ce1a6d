#include "builder/map/street_map.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "builder/map/parts.h"
#include "builder/map/settlements.h"
#include "builder/rules/land.h"
#include "editor/list/check.h"

namespace farfield::builder {
namespace {

Countryside countrysideOf(const Recipe& recipe, const world::Manifest& manifest) {
  // A site that the world goes on from has its biome already.
  const Land land(manifest.terrain, manifest.biome.empty() ? recipe.biome : BiomeRecipe{manifest.biome});
  const Biome biome = land.biome;
  const bool snowy = biome == Biome::Alpine || biome == Biome::Boreal || biome == Biome::Polar;
  Countryside country{membersOf(biome), snowy ? "slate" : biome == Biome::Desert ? "flat" : "tiles", land.treeLine};
  for (Vegetation* plants : {&country.wood, &country.needleWood, &country.broadWood, &country.scrub}) {
    if (!recipe.trees) plants->species.clear();
  }
  return country;
}

bool mayBeShown(const import::Attributes& tags) {
  constexpr std::array kKeys{"highway", "railway", "waterway", "building", "natural",      "landuse",
                             "leisure", "amenity", "place",    "tourism",  "mountain_pass"};
  return std::ranges::any_of(kKeys, [&](const char* key) { return !tags[key].empty(); });
}

size_t sizeOf(const MapContents& map) {
  return map.roads.size() + map.waterways.size() + map.areas.size() + map.lakes.size() + map.buildings.size() +
         map.labels.size();
}

Result<MapContents> readMaps(const Recipe& recipe, const Countryside& country, const world::Terrain& terrain,
                             const Progress& progress) {
  MapContents map;
  // Neighbouring extracts both hold what crosses their border.
  std::unordered_set<std::string> seen;
  for (const std::filesystem::path& file : recipe.maps) {
    const std::string name = file.filename().string();
    const auto take = [&](import::VectorFeature& feature) -> Status {
      const bool isNumbered = feature.id.find('/') == std::string::npos;
      feature.id = isNumbered ? concat(name, " ", feature.layer, " ", feature.id) : "osm " + feature.id;
      if (recipe.maps.size() > 1 && !seen.insert(concat(feature.layer, feature.id)).second) return {};
      addRoad(feature, map);
      addWater(feature, map);
      addLandUse(feature, country, map);
      addBuilding(feature, country, map);
      addName(feature, map);
      if (sizeOf(map) <= editor::kMostEdits) return {};
      return fail("a world may have up to ", editor::kMostEdits, " features. Make a smaller one with --bounds.");
    };
    FF_TRY(const import::VectorSummary summary, import::readVectorFile(file, terrain, {.wanted = mayBeShown}, take));
    if (summary.given == 0 && !summary.isOpenStreetMap) {
      return fail(file.string(), " has none of OpenStreetMap's tags, such as highway or building. ",
                  "Say what its shapes are with [[features]] in world.toml.");
    }
    for (const std::string& note : summary.notes) progress.note(concat(name, ": ", note));
  }
  return map;
}

/// One way can be several things, such as a track and a stream, and a feature would replace another of its id.
struct DistinctFeatures {
  std::vector<farfield::edits::Edit> edits;
  std::unordered_set<std::string> ids;

  template <class Feature>
  void add(Feature feature) {
    const std::string wanted = feature.id;
    for (size_t part = 1; !ids.insert(feature.id).second; ++part) feature.id = partId(wanted, part);
    edits.push_back({std::move(feature)});
  }
  template <class Feature>
  void add(std::vector<Feature> features) {
    for (Feature& feature : features) add(std::move(feature));
  }
};

void describeMap(std::span<const edits::Edit> features, const MappedRivers& rivers, const Progress& progress) {
  std::map<size_t, size_t> counts;
  for (const edits::Edit& feature : features) ++counts[feature.action.index()];
  std::string line;
  for (const auto [type, count] : counts)
    line += concat(line.empty() ? "" : ", ", count, " ", editor::kEditTypes[type], count == 1 ? "" : "s");
  progress.note(concat("The map gives ", line.empty() ? "nothing that can be shown" : line, "."));
  if (rivers.turned + rivers.gaps == 0) return;
  progress.note(concat("Waterways that disagree with the heights: ", rivers.turned, " turned to flow downhill, ",
                       rivers.gaps, " interrupted at a rise."));
}

}  // namespace

Result<std::vector<edits::Edit>> featuresOfMaps(const Recipe& recipe, stream::SiteFolder& bare,
                                                const Progress& progress) {
  constexpr std::string_view kTask = "Reading the map";
  progress.step(kTask, 0);
  const world::Terrain& terrain = bare.manifest().terrain;
  const Countryside country = countrysideOf(recipe, bare.manifest());
  FF_TRY(MapContents map, readMaps(recipe, country, terrain, progress));
  world::Surface ground = bare.surface();
  const double cell = world::EditGrid(terrain.heights).cellWidth(0);

  // Files give their features in any order. Smaller areas lie over larger ones.
  std::ranges::sort(map.areas, [](const auto& a, const auto& b) {
    return std::tie(b.first, a.second.id) < std::tie(a.first, b.second.id);
  });
  std::ranges::sort(map.lakes, {}, [](const auto& lake) -> const std::string& { return lake.first; });
  std::ranges::sort(map.buildings, {}, &edits::Building::id);
  std::ranges::sort(map.labels, {}, &edits::Label::id);

  DistinctFeatures all;
  for (const import::Line& outline : settledGround(map.buildings, map.streetPoints, terrain.heights.extent())) {
    if (ground.sourceHeight(outline.front()).value_or(0) > country.treeLine) continue;
    edits::Area gardens = country.gardens();
    gardens.id = concat("gardens at ", std::lround(outline.front().x), ",", std::lround(outline.front().y));
    gardens.polygon = placesAlong(outline);
    all.add(std::move(gardens));
  }
  for (auto& [size, area] : map.areas) all.add(std::move(area));
  for (auto& [id, water] : map.lakes) all.add(lakeOf(std::move(id), water, ground, cell));
  MappedRivers rivers = riversOf(std::move(map.waterways), ground, cell);
  all.add(std::exchange(rivers.rivers, {}));
  all.add(roadsOf(std::move(map.roads)));
  all.add(std::move(map.buildings));
  all.add(std::move(map.labels));
  FF_CHECK(bare.status());
  progress.step(kTask, 1);
  describeMap(all.edits, rivers, progress);
  return std::move(all.edits);
}

world::Credit openStreetMapCredit() {
  return {"Map data", "© OpenStreetMap contributors", "ODbL", "https://www.openstreetmap.org/copyright"};
}

}  // namespace farfield::builder
