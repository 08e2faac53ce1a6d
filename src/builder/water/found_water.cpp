#include "builder/water/found_water.h"

#include <algorithm>

#include "builder/water/streams.h"
#include "core/hash.h"
#include "editor/list/lines.h"
#include "editor/strokes/footprint.h"
#include "world/edits/inland_water.h"

namespace farfield::builder {
namespace {

/// Raise it when the same ground gets other water, so that earlier builds are not reused.
constexpr uint64_t kFoundWaterRevision = 2;

struct WaterRecord {
  /// As a list of edits.
  std::string lines;
  uint64_t lakes = 0, pools = 0;
  double streamMetres = 0;

  template <class Feature>
  uint64_t add(std::vector<Feature> features, std::string_view kind) {
    for (size_t number = 0; Feature& feature : features) {
      feature.id = concat("found ", kind, " ", ++number);
      lines += editor::lineOf({feature}) + "\n";
    }
    return features.size();
  }

  void fields(auto&& field) {
    field("lines", lines);
    field("lakes", lakes);
    field("pools", pools);
    field("stream_metres", streamMetres);
  }
};

Result<WaterRecord> searchForWater(const TerrainRecipe& recipe, stream::SiteFolder& covered, const Progress& progress) {
  constexpr std::string_view kTask = "Finding the water";
  progress.step(kTask, 0);
  const world::Manifest& manifest = covered.manifest();
  const CellGrid grid(covered.surface(), manifest.climate);
  FF_CHECK(covered.status());
  progress.step(kTask, 0.3);
  StillWater still(grid, manifest);
  if (recipe.lakes) still.findLakes();
  std::vector<farfield::edits::River> streams;
  if (recipe.streams) {
    Drainage drainage(grid);
    if (recipe.lakes) still.findPools(drainage);
    progress.step(kTask, 0.7);
    streams = findStreams(grid, drainage, still, covered.surface(), manifest.climate.waterLevel.value_or(-INFINITY));
  }
  WaterRecord found;
  found.lakes = found.add(still.features(true), "lake");
  found.pools = found.add(still.features(false), "pool");
  for (const auto& stream : streams) found.streamMetres += editor::lengthOf(editor::cornersOf(stream.path, false));
  found.add(std::move(streams), "stream");
  progress.step(kTask, 1);
  return found;
}

void describeWater(const WaterRecord& found, const Progress& progress) {
  if (found.lakes > 0) {
    progress.assume(concat(found.lakes, found.lakes == 1 ? " level patch is a lake" : " level patches are lakes",
                           " (lakes = false in [terrain], or --no-lakes)"),
                    {"terrain.lakes"});
  }
  if (found.streamMetres > 0) {
    const std::string pools = concat(", through ", found.pools, found.pools == 1 ? " pool" : " pools");
    progress.assume(concat(std::ceil(found.streamMetres / 1000), " km of streams follow the valleys",
                           found.pools > 0 ? pools : "", " (streams = false in [terrain], or --no-streams)"),
                    {"terrain.streams"});
  }
}

}  // namespace

Result<FoundWater> findWater(const TerrainRecipe& recipe, stream::SiteFolder& covered, SiteWriter& site,
                             const Progress& progress) {
  if (!recipe.lakes && !recipe.streams) return FoundWater();
  const world::Manifest& all = covered.manifest();
  // Which land the sea is kept from follows from the heights and its level.
  world::Manifest seen{.terrain = all.terrain, .climate = {.waterLevel = all.climate.waterLevel}};
  seen.terrain.masks = seen.terrain.drape = {};
  const uint64_t choices = (recipe.lakes ? 1U : 0U) + (recipe.streams ? 2U : 0U) + (all.climate.dryMask < 0 ? 0U : 4U);
  const uint64_t key = hashBytes(world::encodeRecord(seen), (kFoundWaterRevision << 3 | choices) ^ 0x3a7e4000);
  FF_TRY(const WaterRecord found,
         site.cached<WaterRecord>(key, [&] { return searchForWater(recipe, covered, progress); }));
  describeWater(found, progress);
  FF_TRY(editor::EditList list, editor::readEdits(found.lines, all.terrain));
  return FoundWater{std::move(list.edits), found.lines.empty() ? 0 : key};
}

std::function<bool(dvec2)> wetPlacesOf(const FoundWater& water) {
  constexpr double kBanks = 25;
  std::vector<std::pair<Region, world::Shape>> shapes;
  for (const farfield::edits::Edit& edit : water.edits) {
    const auto* river = std::get_if<farfield::edits::River>(&edit.action);
    world::Shape shape{.kind = river ? world::Shape::Kind::River : world::Shape::Kind::Lake,
                       .halfWidth = river ? float(river->width / 2) : 0};
    for (const auto& place : river ? river->path : std::get<farfield::edits::Lake>(edit.action).polygon)
      shape.points.push_back({editor::toGlm(place)});
    shapes.emplace_back(world::widened(shape.region(), dvec2(kBanks)), shape);
  }
  return [shapes = std::move(shapes)](dvec2 position) {
    return std::ranges::any_of(shapes, [&](const auto& own) {
      return own.first.contains(position) && world::inlandWaterAt({&own.second, 1}, position, 0).outside < kBanks;
    });
  };
}

}  // namespace farfield::builder
