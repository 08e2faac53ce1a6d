#include <map>

#include "builder/rules/land.h"
#include "builder/sources/identify.h"
#include "starter_world.h"

namespace farfield::test {
namespace {

using builder::Biome;
using testing::Contains, testing::ElementsAre, testing::IsEmpty, testing::IsSupersetOf;

builder::Land landAt(dvec2 lonLat, vec2 heights, const builder::BiomeRecipe& stated = {}) {
  world::Terrain terrain{.georeference = world::Georeference{.centre = lonLat}};
  auto& top = terrain.heights.tiles.emplace_back();
  top.low = heights.x;
  top.high = heights.y;
  return {terrain, stated};
}

TEST(Biomes, FollowThePlaceAndItsHeights) {
  struct Known {
    const char* name;
    dvec2 lonLat;
    vec2 heights;
    Biome biome;
  };
  for (const Known& place :
       std::vector<Known>{{"Andorra", {1.5, 42.5}, {840, 2940}, Biome::Alpine},
                          {"Zermatt", {7.7, 46}, {1600, 4600}, Biome::Alpine},
                          {"Mount Cook", {170.1, -43.6}, {700, 3700}, Biome::Alpine},
                          {"The Black Forest", {8.1, 48}, {200, 1490}, Biome::Temperate},
                          {"The Olympic coast", {-124.5, 48.2}, {0, 1100}, Biome::Temperate},
                          {"Karelia", {30, 63}, {90, 300}, Biome::Boreal},
                          {"Fairbanks", {-147.7, 64.8}, {130, 700}, Biome::Boreal},
                          {"Tuscany", {11.3, 43.3}, {50, 600}, Biome::Mediterranean},
                          {"The San Gabriels", {-118.2, 34.3}, {315, 2295}, Biome::Mediterranean},
                          {"Sao Tome", {6.6, 0.3}, {0, 2024}, Biome::Tropical},
                          {"Tahiti, east of the date line", {210.6, -17.6}, {0, 2241}, Biome::Tropical},
                          {"The Serengeti", {34.8, -2.3}, {1100, 1900}, Biome::Savanna},
                          {"The Hoggar", {5.5, 23.3}, {1400, 2900}, Biome::Desert},
                          {"Tucson", {-111, 32.2}, {700, 2700}, Biome::Desert},
                          {"Uluru", {131, -25.3}, {500, 863}, Biome::Desert},
                          {"Svalbard", {15.6, 78.2}, {0, 1000}, Biome::Polar},
                          {"The Patagonian ice field", {-73.3, -46.6}, {2000, 3740}, Biome::Polar},
                          {"The South Pole", {0, -90}, {2800, 2850}, Biome::Polar}}) {
    EXPECT_EQ(builder::nameOfBiome(landAt(place.lonLat, place.heights).biome), builder::nameOfBiome(place.biome))
        << place.name;
  }
}

TEST(Biomes, HaveTheTreeLinesOfKnownRanges) {
  const auto treeLineAt = [](dvec2 lonLat) { return landAt(lonLat, {0, 4000}).treeLine; };
  EXPECT_NEAR(treeLineAt({7.7, 46}), 2200, 300);
  EXPECT_NEAR(treeLineAt({168, -45}), 1100, 200);
  EXPECT_NEAR(treeLineAt({-68.3, -54.8}), 550, 250);
  EXPECT_NEAR(treeLineAt({-3.7, 57}), 600, 150);
  EXPECT_NEAR(treeLineAt({-105.6, 40.3}), 3400, 350);
  EXPECT_FALSE(landAt({6.6, 0.3}, {0, 2024}).isAlpine());
}

class BiomeWorld : public StarterWorld {
 protected:
  /// `keys` are top-level ones.
  Result<world::Manifest> buildWith(const std::string& keys, const std::string& tables = "") {
    write("world.toml", keys + "\n[terrain]\nsource = 'ground.asc'\nlakes = false\nstreams = false\n" + tables);
    FF_TRY(builder::Recipe read, builder::readRecipe(folder / "world.toml"));
    // Looking for one would take most of the time.
    read.start = builder::viewRecipeOf({{0, 5000, 0}, {0, 0, -100}});
    return buildAsStated(std::move(read));
  }

  /// How many trees of each species stand between two values of x.
  std::map<std::string, int> census(double west = -1e9, double east = 1e9) const {
    std::map<std::string, int> counts;
    for (const world::Tree& tree : trees()) {
      const world::Species& species = site->manifest().species[tree.species];
      if (tree.position.x > west && tree.position.x < east)
        ++counts[species.formOf.empty() ? species.name : species.formOf];
    }
    return counts;
  }

  float maskOf(const std::string& material, dvec2 position) const {
    const auto& layers = site->manifest().layers;
    const auto layer = std::ranges::find(layers, material, &world::GroundLayer::name);
    return layer == layers.end() ? NAN : *site->surface().mask(layer->rule.mask, position);
  }

  /// Strips 40 m wide from west to east, over the 240 m of the usual ground.
  void writeClasses(const std::string& name, const std::array<int, 6>& codes) const {
    std::string text = "ncols 24\nnrows 24\nxllcorner 399880\nyllcorner 4699880\ncellsize 10\n";
    for (size_t i = 0; i < 24UL * 24; ++i) text += concat(codes[i % 24 / 4], " ");
    write(name, text);
  }
};

TEST_F(BiomeWorld, EachGrowsItsOwnPlantsAndHoldsNoOthers) {
  writeGround(40, [](int x, int) { return 20 + x + 90 * std::max(x - 18, 0); });
  const std::map<std::string, std::pair<std::string, std::string>> signs = {
      {"alpine", {"spruce", "grass"}},       {"temperate", {"beech", "grass"}},
      {"boreal", {"birch", "turf"}},         {"mediterranean", {"cypress", "dry-grass"}},
      {"tropical", {"palm", "undergrowth"}}, {"savanna", {"acacia", "dry-grass"}},
      {"desert", {"cactus", "dry-earth"}},   {"polar", {"scrub", "tundra"}}};
  for (const auto& [biome, sign] : signs) {
    SCOPED_TRACE(biome);
    const world::Manifest manifest = must(buildWith("biome = '" + biome + "'"));
    EXPECT_EQ(manifest.biome, biome);
    EXPECT_THAT(notes, HasSubstr("Biome: " + biome));
    EXPECT_EQ(manifest.layers[0].name, sign.second);
    EXPECT_GT(census()[sign.first], 10);
    EXPECT_NE(manifest.species.at(0).name, "boulder");
    const bool isCool = biome == "alpine" || biome == "temperate" || biome == "boreal";
    EXPECT_EQ(std::ranges::count(namesOf(manifest.species), "spruce"), isCool ? 1 : 0);
    EXPECT_EQ(std::ranges::count(namesOf(manifest.species), "palm"), biome == "tropical" ? 1 : 0);
  }
}

TEST(Biomes, NameOnlyMembersOfTheStarterSetForMaps) {
  builder::StarterSet starter;
  for (size_t i = 0; i < builder::kBiomeNames.size(); ++i) {
    const builder::BiomeMembers members = builder::membersOf(Biome(i));
    for (const auto& name : {members.grass, members.rock, members.sand})
      must(starter.layerOf(builder::materialFrom(name)));
    for (const builder::Vegetation& mix : {members.wood, members.needleWood, members.broadWood, members.scrub}) {
      for (const edits::Share& share : mix.species) {
        builder::SpeciesRecipe species{.model = share.species};
        must(starter.resolve(species));
        EXPECT_TRUE(species.species.model) << share.species;
      }
    }
  }
}

TEST_F(BiomeWorld, AGlacierHasSnowAndNoPlants) {
  writeGround(10, [](int x, int) { return 4000 + x; });
  georeference();
  const world::Manifest manifest = must(buildWith(""));
  EXPECT_EQ(manifest.biome, "polar");
  EXPECT_THAT(manifest.species, IsEmpty());
  EXPECT_EQ(maskOf("snow", {0, 0}), 1);
}

TEST_F(BiomeWorld, StatedLinesMoveTheTreesAndTheSnowInARebuild) {
  writeGround(100, [](int x, int) { return 600 + 50 * x; });
  must(buildWith(""));
  EXPECT_GT(census(200)["spruce"], 100);
  must(buildWith("tree_line = 1100\nsnow_line = 1500"));
  EXPECT_GT(census(-600, -300)["spruce"], 100);
  EXPECT_EQ(census(50)["spruce"], 0);
  EXPECT_EQ(maskOf("snow", {1150, 0}), 1);
  EXPECT_EQ(maskOf("snow", {-200, 0}), 0);
  EXPECT_THAT(notes, Not(HasSubstr("a tree line")));
}

TEST_F(BiomeWorld, AnUnknownOneIsRefusedWithTheNamesOfTheOthers) {
  EXPECT_THAT(errorOf(buildWith("biome = 'jungle'")), AllOf(HasSubstr("jungle"), HasSubstr("tropical")));
  EXPECT_THAT(errorOf(buildWith("", "[climate]\nbiome = 'desert'")), HasSubstr("top of the file"));
}

TEST_F(BiomeWorld, AnAddedSpeciesGrowsAmongTheOthers) {
  const std::vector<std::string> usual = namesOf(must(buildWith("")).species);
  const world::Manifest added =
      must(buildWith("", "[[species]]\nmodel = 'starter:cypress'\nadd = true\nscale = [2, 2]"));
  EXPECT_THAT(namesOf(added.species), IsSupersetOf(usual));
  EXPECT_EQ(added.species.back().scale, vec2(2));
  EXPECT_GT(census()["cypress"], 10);
  EXPECT_GT(census()["beech"], 10);

  const world::Manifest swapped =
      must(buildWith("", "[[species]]\nmodel = 'starter:palm'\nname = 'beech'\nadd = true"));
  std::vector<std::string> others;
  float beeches = 0;
  for (const world::Species& species : std::span(added.species).first(usual.size())) {
    if (species.formOf != "beech") others.push_back(species.name);
    if (species.name.ends_with("beech")) beeches += species.density;
  }
  EXPECT_THAT(namesOf(swapped.species), testing::UnorderedElementsAreArray(others));
  EXPECT_FLOAT_EQ(swapped.species.back().density, beeches);
  EXPECT_THAT(namesOf(must(buildWith("", "[[species]]\nmodel = 'starter:cypress'")).species), ElementsAre("cypress"));
}

TEST_F(BiomeWorld, AnAddedMaterialLiesOverTheOthersOrTakesThePlaceOfItsLike) {
  const world::Manifest manifest = must(buildWith(
      "", concat("[[materials]]\nsource = 'starter:crops'\nadd = true\nslope = [0, 3]\n",
                 "[[materials]]\nadd = true\nsource = '", plainMaterial("cliff_04").filename().string(), "'")));
  ASSERT_THAT(namesOf(manifest.layers),
              ElementsAre("grass", "forest-floor", "cliff_04", "shingle", "cobblestone", "crops"));
  EXPECT_GT(manifest.layers[2].rule.slope.x, 35);
}

TEST_F(BiomeWorld, ASpareKeepsItsNameBesideADefaultOfThatName) {
  const world::Manifest manifest =
      must(buildWith("biome = 'tropical'", concat(kPine, "name = 'palm'\nplaced = false")));
  EXPECT_THAT(namesOf(manifest.species), IsSupersetOf({"palm", "palm-2"}));
  EXPECT_EQ(census()["palm"], 0);
}

TEST_F(BiomeWorld, WorldCoverPlacesEverythingWithNoTable) {
  writeClasses("ESA_WorldCover.asc", {10, 20, 30, 40, 60, 70});
  const world::Manifest manifest = must(buildWith("land_cover = 'ESA_WorldCover.asc'"));
  EXPECT_GT(census(-120, -85)["beech"], 20);
  EXPECT_EQ(census(-70)["beech"], 0);
  EXPECT_GT(census(-75, -45)["bush"], 50);
  EXPECT_THAT(census(10, 30), IsEmpty());
  for (const auto& [material, x] : {std::pair("forest-floor", -100), {"crops", 20}, {"scree", 60}, {"snow", 100}}) {
    EXPECT_EQ(maskOf(material, {x, 0}), 1) << material;
    EXPECT_EQ(maskOf(material, {-20, 0}), 0) << material;
  }
  ASSERT_EQ(manifest.credits.size(), 1);
  EXPECT_THAT(manifest.credits[0].author, HasSubstr("ESA WorldCover"));

  const auto sources = builder::identifySources(folder / "");
  const auto map = std::ranges::find(sources, "ESA_WorldCover.asc", &builder::FoundSource::path);
  EXPECT_EQ(map->kinds.at(0), builder::SourceKind::LandCover);
}

TEST_F(BiomeWorld, WorldCoverLeavesItsGapsToTheRulesAndGrowsWoodsInADesert) {
  writeClasses("cover.asc", {30, 30, 0, 0, 0, 0});
  must(buildWith("land_cover = 'cover.asc'\nbiome = 'tropical'"));
  EXPECT_EQ(census(-120, -50)["rainforest-tree"], 0);
  EXPECT_GT(census(0)["rainforest-tree"], 100);

  writeClasses("cover.asc", {10, 60, 60, 60, 60, 60});
  must(buildWith("land_cover = 'cover.asc'\nbiome = 'desert'"));
  EXPECT_GT(census(-120, -80)["palm"], 30);
  EXPECT_EQ(census(-70)["palm"], 0);
}

TEST_F(BiomeWorld, WorldCoverAsAMaskNeedsNoClassesAndAnotherLegendIsRefused) {
  writeClasses("worldcover.asc", {30, 30, 30, 10, 10, 10});
  must(buildWith("", "[[species]]\nmodel = 'starter:pine'\nmask = 'worldcover.asc'"));
  EXPECT_EQ(census(-120, -10)["pine"], 0);
  EXPECT_GT(census(10)["pine"], 100);

  writeClasses("nlcd.asc", {41, 42, 43, 52, 71, 82});
  EXPECT_THAT(errorOf(buildWith("land_cover = 'nlcd.asc'")),
              AllOf(HasSubstr("nlcd.asc"), HasSubstr("41"), HasSubstr("classes")));
}

}  // namespace
}  // namespace farfield::test
