#include "builder/rules/world_cover.h"

#include <algorithm>
#include <bitset>

#include "builder/rules/ground_kind.h"
#include "core/hash.h"
#include "import/raster/overlay.h"
#include "import/raster/resample.h"

namespace farfield::builder {
namespace {

constexpr double kMostClassCells = 4096;

using Classes = std::bitset<kMossAndLichen + 1>;

Classes classesOf(std::initializer_list<int> codes) {
  Classes classes;
  for (const int code : codes) classes.set(size_t(code));
  return classes;
}

/// The classes on a grid from edge to edge of the world.
struct ClassMap {
  Region extent;
  dvec2 spacing{1};
  Raster<uint8_t> codes;
  Classes present;
  uint64_t key = 0;

  [[nodiscard]] float shareAt(dvec2 position, const Classes& classes) const {
    const vec2 place = glm::clamp(vec2((position - extent.low) / spacing), vec2(0), vec2(codes.size - 1));
    const ivec2 cell = glm::min(ivec2(place), codes.size - 2);
    const vec2 f = place - vec2(cell);
    const auto at = [&](int x, int y) { return classes[codes.at(cell.x + x, cell.y + y)] ? 1.0f : 0.0f; };
    return glm::mix(glm::mix(at(0, 0), at(1, 0), f.x), glm::mix(at(0, 1), at(1, 1), f.x), f.y);
  }
};

Result<ClassMap> layClasses(const import::Overlay& overlay, const Region& extent) {
  using import::Resampling;
  const dvec2 cells = glm::clamp(glm::ceil(extent.size() / glm::max(overlay.spacing, 1e-3)), 1.0, kMostClassCells);
  ClassMap map{extent, extent.size() / cells, Raster<uint8_t>(ivec2(cells) + 1)};
  const auto positionFromSample = import::affineMap({{map.spacing.x, 0}, {0, map.spacing.y}, extent.low});
  const import::Grid laid = import::resampled(
      overlay.file.picture.colors.front(),
      {map.codes.size, import::chained(positionFromSample, overlay.sampleFromPosition), Resampling::Filter::Nearest,
       overlay.stretched ? Resampling::Outside::NearestEdge : Resampling::Outside::Void});
  for (int top = 0; top < laid.size.y; top += 256) {
    FF_TRY(const import::Samples band, laid.read(laid.whole().within({{0, top}, {laid.size.x, top + 256}})));
    uint8_t* code = &map.codes.at(0, top);
    for (const float value : band.pixels) {
      if (value != kNoData && !std::isnan(value) && !isWorldCoverClass(value)) {
        return fail("it holds the value ", value,
                    ", which is no class of ESA WorldCover. Use another legend's map as a "
                    "`mask` with `classes`, and resample this one by nearest neighbour only.");
      }
      *code = std::isnan(value) ? kNoData : uint8_t(value);
      map.present.set(*code++);
    }
  }
  map.key = hashBytes(map.codes.pixels);
  return map;
}

/// Holds in `sure` classes, and as far as `natural` does in `open` ones.
std::optional<MaskRecipe> maskOf(const std::shared_ptr<const ClassMap>& map, const Classes& sure,
                                 const std::optional<MaskRecipe>& natural = {},
                                 const Classes& open = classesOf({kNoData})) {
  const Field under = natural && (map->present & open).any() ? natural->generated : Field();
  if (!under && (map->present & sure).none()) return std::nullopt;
  const auto at = [=](dvec2 position) {
    const float left = under ? map->shareAt(position, open) : 0;
    return map->shareAt(position, sure) + (left > 0 ? left * under.at(position) : 0);
  };
  const std::string both = sure.to_string() + open.to_string();
  const double spacing = std::max(map->spacing.x, map->spacing.y);
  return MaskRecipe{.generated = {at, under ? std::min(spacing, under.spacing) : spacing,
                                  hashBytes(Bytes(both.begin(), both.end()), map->key + under.key)}};
}

std::vector<int> classesFor(const MaterialRecipe& material) {
  if (material.nameOrStem().find("crop") != std::string::npos) return {kCropland};
  switch (groundOf(material)) {
    case Ground::Meadow:
      return {kGrassland, kWetland};
    case Ground::Soil:
      return {kTrees, kMangroves};
    case Ground::Snow:
      return {kSnowAndIce};
    case Ground::Unknown:
      return {};
    default:
      return {kBareGround};
  }
}

std::vector<int> classesFor(const world::Species& species) {
  constexpr float kTallestShrub = 5;
  if (species.isRock()) return {kBareGround};
  return species.height < kTallestShrub ? std::vector{kShrubs} : std::vector{kTrees, kMangroves};
}

}  // namespace

world::Credit worldCoverCredit() {
  return {
      "Land cover",
      "© ESA WorldCover project. Contains modified Copernicus Sentinel data processed by the ESA WorldCover consortium",
      "CC BY 4.0", "https://esa-worldcover.org"};
}

Result<LandCover> mappedCover(const std::filesystem::path& file, const LandCover& natural, const Land& land,
                              const world::Terrain& terrain, const Progress& progress) {
  FF_TRY(const import::Overlay overlay, import::openOverlay(file, terrain, {import::Palette::KeepIndices}));
  if (overlay.file.picture.colors.size() > 1)
    return fail(file.string(),
                ": it holds colours, not classes. Use the file of WorldCover whose name ends in _Map.tif.");
  Result<ClassMap> laid = layClasses(overlay, terrain.heights.extent());
  if (!laid) return laid.error().in(file.string());
  const auto map = std::make_shared<const ClassMap>(*std::move(laid));
  const double unknown = double(std::ranges::count(map->codes.pixels, kNoData)) / double(map->codes.pixels.size());
  progress.note(concat("Land cover: ", file.filename().string(),
                       overlay.stretched ? ", stretched from edge to edge," : "", " has classes for ",
                       std::lround(100 * (1 - unknown)), "% of the world."));

  const Classes trees = classesOf({kTrees, kMangroves}), bare = classesOf({kBareGround}), none;
  const bool isEarthy = land.isDry() || land.biome == Biome::Tropical;
  // All of a desert is bare, so the class does not tell its sand from its stones.
  const bool isDesert = land.biome == Biome::Desert;
  const Classes tamed = classesOf({kCropland, kBuiltUp, kSnowAndIce, kOpenWater});
  const MaskRecipe nowhere{.generated = {[](dvec2) { return 0.0f; }, map->spacing.x, 1}};
  return LandCover{.woods = maskOf(map, trees, natural.woods).value_or(nowhere),
                   .scree = isEarthy ? maskOf(map, none, natural.scree, bare | classesOf({kNoData}))
                                     : maskOf(map, bare, natural.scree),
                   .snow = maskOf(map, classesOf({kSnowAndIce}), natural.snow),
                   .ice = maskOf(map, none, natural.ice, classesOf({kNoData, kSnowAndIce})),
                   .bare = isDesert ? maskOf(map, none, natural.bare, bare | classesOf({kNoData}))
                                    : maskOf(map, isEarthy ? bare : none, natural.bare),
                   .scrub = maskOf(map, classesOf({kShrubs})),
                   .crops = maskOf(map, classesOf({kCropland})),
                   .built = maskOf(map, classesOf({kBuiltUp, kOpenWater})),
                   .moss = maskOf(map, classesOf({kMossAndLichen})),
                   .open = maskOf(map, ~tamed).value_or(nowhere),
                   .hasMappedWoods = (map->present & trees).any()};
}

void assumeWorldCoverClasses(Recipe& recipe, const Progress& progress) {
  const auto assume = [&](std::optional<MaskRecipe>& mask, const std::string& name, std::vector<int> classes) {
    if (!mask || !isNamedAsWorldCover(mask->source) || !mask->classes.empty() || !mask->channel.empty() ||
        classes.empty())
      return;
    progress.assume(concat(name, " follows class ", classes[0], classes.size() > 1 ? concat(" and ", classes[1]) : "",
                           " of ", mask->source.filename().string(), ". List others with `classes`."),
                    {mask->table + ".mask"});
    mask->classes = std::move(classes);
  };
  for (LayerRecipe& layer : recipe.materials)
    assume(layer.rule.mask, layer.material.nameOrStem(), classesFor(layer.material));
  for (SpeciesRecipe& own : recipe.species) assume(own.rule.mask, own.species.name, classesFor(own.species));
}

}  // namespace farfield::builder
