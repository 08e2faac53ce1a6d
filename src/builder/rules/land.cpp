#include "builder/rules/land.h"

#include "builder/rules/climate_zones.h"

namespace farfield::builder {
namespace {

/// Where a world is taken to lie if it has no place, or one of another biome.
constexpr std::array<double, kBiomeNames.size()> kUsualLatitudes = {45, 45, 61, 38, 5, 12, 28, 75};

/// They are one climate, with and without ground above the tree line.
bool isMild(Biome biome) { return biome == Biome::Alpine || biome == Biome::Temperate; }

/// From the tree line up to the snow line. Little snow falls on dry mountains.
float bareBelt(Biome biome, float aboveTrees) {
  switch (biome) {
    case Biome::Mediterranean:
      return 900;
    case Biome::Tropical:
    case Biome::Savanna:
      return 1000;
    case Biome::Desert:
      return 1800;
    case Biome::Polar:
      return 500;
    default:
      return glm::clamp(0.55f * aboveTrees, 250.0f, 680.0f);
  }
}

/// High land is colder than the zone that it lies in.
Biome biomeAtHeight(const LocalClimate& climate, const Land& land) {
  const float snowLine = climate.treeLine + bareBelt(climate.biome, INFINITY);
  if (land.low > (climate.biome == Biome::Boreal ? climate.treeLine : snowLine)) return Biome::Polar;
  if (climate.biome == Biome::Mediterranean && land.level(0.5f) > climate.treeLine - 500) return Biome::Temperate;
  return climate.biome;
}

/// For land that is not where its biome is. Whoever asks for trees gets some, and mild mountains keep bare summits.
float fittedTreeLine(float natural, const Land& land) {
  constexpr float kMountains = 1500;
  const float line = std::max(natural, land.level(0.4f));
  return isMild(land.biome) && land.high - land.low > kMountains ? std::min(line, land.level(0.85f)) : line;
}

/// Sets the biome, but for telling alpine from temperate, and gives the tree line that comes with it.
float settleClimate(Land& land, std::optional<Biome> stated, bool mustBeWooded) {
  const LocalClimate local = land.place ? climateAt(*land.place) : LocalClimate{.treeLine = treeLineAt(45)};
  const Biome natural = land.place ? biomeAtHeight(local, land) : Biome::Temperate;
  land.biome = stated.value_or(natural);
  land.transplanted = land.biome != natural && !(isMild(land.biome) && isMild(natural));

  float line = local.treeLine;
  if (land.transplanted && land.biome == Biome::Polar) return land.level(0.6f) - bareBelt(Biome::Polar, 0);
  if (land.transplanted && !isMild(land.biome))
    line = treeLineAt(land.southwards * kUsualLatitudes[size_t(land.biome)]);
  if (!land.place || land.transplanted) line = fittedTreeLine(line, land);
  if (mustBeWooded) line = std::max(line, land.level(0.4f));
  // Hills are wooded to the top.
  constexpr float kHills = 400;
  const bool isHilly = land.high - land.low < kHills && line >= land.low;
  return isHilly && (mustBeWooded || land.biome != Biome::Polar) ? std::max(line, land.high + 2 * kHills) : line;
}

}  // namespace

Land::Land(const world::Terrain& terrain, const BiomeRecipe& stated, bool mustBeWooded)
    : low(terrain.heightRange().x),
      high(terrain.heightRange().y),
      width(float(std::min(terrain.heights.extent().size().x, terrain.heights.extent().size().y))),
      place(terrain.georeference ? std::optional(terrain.georeference->centre) : std::nullopt),
      // A coarse grid makes cliffs look gentler than they are.
      cliffSlope(glm::mix(44.0f, 39.0f, glm::smoothstep(10.0f, 90.0f, float(terrain.heights.spacing.y)))),
      southwards(place && place->y < 0 ? -1 : 1) {
  constexpr float kLeastBareBelt = 250;
  treeLine = settleClimate(*this, stated.stated(), mustBeWooded);
  treeLine = stated.treeLine.value_or(std::min(treeLine, stated.snowLine.value_or(INFINITY) - kLeastBareBelt));
  snowLine = stated.snowLine.value_or(treeLine + bareBelt(biome, high - treeLine));
  if (!isMild(biome)) return;
  const Biome byHeights = isAlpine() ? Biome::Alpine : Biome::Temperate;
  biome = stated.stated().value_or(byHeights);
  transplanted = transplanted || biome != byHeights;
}

}  // namespace farfield::builder
