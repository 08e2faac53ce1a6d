#include "builder/project.h"
#include "world/water.h"

namespace farfield::test {
namespace {

class Coast : public Project {
 protected:
  void buildCoast(const std::function<int(int, int)>& height, const std::string& more = "") {
    georeference();
    writeGround(10, height);
    builder::Recipe world = must(recipe(concat(kPine, "spacing = 5\n", more)));
    world.viewer = false;
    must(build(world));
    site = must(stream::SiteFolder::open(folder / "site"));
  }

  /// At a column of samples.
  bool isFlooded(double column) {
    world::Surface surface = site->surface();
    const dvec2 position(10 * (column - 12), 3);
    return surface.height(position) < world::seaLevelAt(site->manifest().climate, surface, position);
  }

  /// The sea, a dike one sample wide, and fields at and below zero.
  static int polder(int x, int y) { return x < 9 ? 0 : x == 9 ? 6 : -((x + y) % 3); }

  std::shared_ptr<stream::SiteFolder> site;
};

TEST_F(Coast, LandBelowTheSeaIsDryAndWoodedBehindADike) {
  buildCoast(polder);
  for (int i = 0; i < 240; ++i) {
    if (i <= 80 || i >= 90) ASSERT_EQ(isFlooded(i / 10.0), i <= 80) << i;
  }
  const auto all = trees();
  EXPECT_GT(all.front().position.x, -40) << "in the sea";
  // Each cell of 5 m from 20 m behind the dike has its tree.
  EXPECT_EQ(std::ranges::count_if(all, [](const world::Tree& tree) { return tree.position.x > -10; }), 26 * 48);
}

TEST_F(Coast, AWideFieldAtZeroAmongLowerOnesIsNoSea) {
  buildCoast([](int x, int y) { return x > 13 && x < 21 && y > 5 && y < 20 ? 0 : polder(x, y); });
  EXPECT_TRUE(isFlooded(4));
  EXPECT_FALSE(isFlooded(17));
}

TEST_F(Coast, ABreachOrALevelOverTheDikeFloodsIt) {
  buildCoast([](int x, int y) { return x == 9 && y == 20 ? -1 : polder(x, y); });
  EXPECT_TRUE(isFlooded(20));
  EXPECT_EQ(site->manifest().climate.dryMask, -1);
  buildCoast(polder, "[climate]\nwater_level = 6.5");
  EXPECT_TRUE(isFlooded(20));
}

TEST_F(Coast, AStatedLevelFloodsOnlyWhatItReachesUnlessToldTo) {
  buildCoast(polder, "[climate]\nwater_level = 0.5");
  EXPECT_TRUE(isFlooded(4));
  EXPECT_FALSE(isFlooded(20));
  EXPECT_THAT(notes, HasSubstr("flood_hollows"));
  buildCoast(polder, "[climate]\nwater_level = 0.5\nflood_hollows = true");
  EXPECT_TRUE(isFlooded(20));
}

TEST_F(Coast, ACraterStaysDryInAnIslandAndIsTheSeaWhereThereIsNoOther) {
  const auto volcano = [](int x, int y) {
    return 160 - 12 * std::abs(5 - std::max(std::abs(x - 12), std::abs(y - 12)));
  };
  buildCoast(volcano, "[climate]\nwater_level = 120");
  EXPECT_TRUE(isFlooded(1));
  EXPECT_FALSE(isFlooded(12));
  buildCoast([&](int x, int y) { return std::hypot(x - 12, y - 12) > 5 ? 160 : volcano(x, y); },
             "[climate]\nwater_level = 120");
  EXPECT_TRUE(isFlooded(12));
}

TEST_F(Coast, NothingButZeroIsOpenSea) {
  buildCoast([](int, int) { return 0; });
  EXPECT_TRUE(isFlooded(12));
  EXPECT_THAT(trees(), testing::IsEmpty());
}

TEST_F(Coast, LowLandWithoutASeaHasNoWater) {
  buildCoast([](int x, int y) { return x == 24 ? 20 : -((x / 2 + y / 2) % 3); });
  EXPECT_FALSE(site->manifest().climate.waterLevel);
}

TEST_F(Coast, AnIslandInNodataHasWaterAroundItAndNoTreeInThat) {
  buildCoast([](int x, int y) {
    const int height = 82 - 10 * std::max(std::abs(x - 12), std::abs(y - 12));
    return height > 0 ? height : -9999;
  });
  EXPECT_TRUE(isFlooded(1));
  for (const world::Tree& tree : trees()) ASSERT_LT(std::abs(tree.position.x), 90);
}

}  // namespace
}  // namespace farfield::test
