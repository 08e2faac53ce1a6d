#include "editing/edited_world.h"

namespace farfield::test {
namespace {

using testing::ElementsAre, testing::HasSubstr, testing::IsEmpty;

/// It falls to the east at one in twenty. At x = -300 lies a bowl, and at x = 100 a ridge crosses it.
double slope(dvec2 p) {
  const auto bump = [](double metres, double width) { return std::exp(-metres * metres / (width * width)); };
  return 100 - p.x / 20 - 15 * bump(glm::distance(p, dvec2(-300, 0)), 60) + 6 * bump(p.x - 100, 25);
}

class Waters : public testing::Test {
 protected:
  std::optional<Water> water(dvec2 at) {
    return must(world.await<std::optional<Water>>([&](const auto& done) { world.world->waterAt(at.x, at.y, done); }));
  }
  double level(dvec2 at) { return water(at).value_or(Water{NAN}).level; }

  std::shared_ptr<MemorySite> site = landOf({.height = slope, .samples = {257, 257}});
  EditedWorld world{site};
};

TEST_F(Waters, ALakeFloodsItsOwnHollowAndNoOtherLowGround) {
  world.edit(R"({"type":"lake","at":[-300,0],"level":105})");
  for (double x = -400; x < 400; x += 3.7) {
    for (const double z : {-23.0, 0.0, 31.0}) {
      const dvec2 at(x, z);
      if (std::abs(slope(at) - 105) < 0.05) continue;
      const bool inHollow = x < -200 && slope(at) < 105;
      ASSERT_EQ(water(at).has_value(), inHollow) << x << " " << z;
      ASSERT_NEAR(world.height(at), slope(at), 0.05);
      if (inHollow) ASSERT_EQ(level(at), 105);
    }
  }
  EXPECT_THAT(world.world->takeNotes(), IsEmpty());
}

TEST_F(Waters, ALakeThatWouldSpillStopsAtItsSillAndSaysSo) {
  double sill = 0;
  for (double x = -300; x < -100; ++x) sill = std::max(sill, slope({x, 0}));
  world.edit(R"({"type":"lake","id":"tarn","at":[-300,0],"level":500})");
  EXPECT_NEAR(level({-300, 0}), sill - 0.1, 0.1);
  EXPECT_FALSE(water({0, 0}));
  EXPECT_THAT(world.world->takeNotes(), ElementsAre(HasSubstr("The lake 'tarn': it would spill at 500 m")));
  world.edit(R"({"type":"lake","at":[300,300],"level":500})");
  EXPECT_FALSE(water({300, 300}));
  EXPECT_THAT(world.world->takeNotes(), ElementsAre(HasSubstr("there is no hollow")));
}

TEST_F(Waters, AFloodFillsAHollowThatIsDugLater) {
  world.edit(R"({"type":"lake","at":[300,300],"level":82}
                {"type":"raise","at":[300,300],"radius":30,"amount":-8})");
  EXPECT_EQ(level({300, 300}), 82);
  world.undo();
  EXPECT_FALSE(water({300, 300}));
}

TEST_F(Waters, APolygonIsDugAndFilledToItsLowestRim) {
  world.edit(R"({"type":"lake","polygon":[[200,200],[300,200],[300,300],[200,300]],"depth":4})");
  EXPECT_NEAR(level({250, 250}), slope({300, 250}) - 0.1, 0.01);
  EXPECT_NEAR(water({250, 250})->depth, 4, 0.01);
  EXPECT_EQ(level({205, 250}), level({295, 250}));
  EXPECT_FALSE(water({302, 250}));
  EXPECT_NEAR(world.height({302, 250}), slope({302, 250}), 0.01);
}

TEST_F(Waters, ALakeWithIslandsDigsOnlyTheLowGroundInsideIt) {
  world.edit(R"({"type":"lake","polygon":[[0,200],[260,200],[260,400],[0,400]],"level":98,"depth":12,"islands":1})");
  for (double x = -20; x < 280; x += 1.7) {
    if (x < 0 || x > 260 || slope({x, 300}) > 99) ASSERT_NEAR(world.height({x, 300}), slope({x, 300}), 0.02) << x;
  }
  EXPECT_FALSE(water({100, 300}));
  EXPECT_EQ(level({170, 300}), 98);
  EXPECT_NEAR(water({170, 300})->depth, 12, 0.01);
}

TEST_F(Waters, ARiverWithALevelFlowsAsItIsDrawn) {
  world.edit(R"({"type":"river","path":[[400,150],[200,150]],"level":78,"tolerance":0.5})");
  EXPECT_LT(water({300, 150})->current.x, 0);
  EXPECT_EQ(level({300, 150}), 78);
  EXPECT_THAT(world.world->takeNotes(), IsEmpty());
}

TEST_F(Waters, ARiverCutsItsBedThroughARidgeAndNeverClimbs) {
  world.edit(R"({"type":"river","path":[[-100,150],[400,150]],"width":8,"depth":1.5})");
  double before = INFINITY;
  for (double x = -95; x < 395; x += 1.3) {
    const auto here = water({x, 150});
    ASSERT_TRUE(here) << x;
    ASSERT_LE(here->level, before + 1e-3) << x;
    ASSERT_NEAR(here->depth, 1.5, 0.1) << x;
    ASSERT_GT(here->current.x, 0.3);
    ASSERT_FALSE(water({x, 154.1}));
    ASSERT_GE(world.height({x, 154.5}), here->level - 0.05) << x;
    before = here->level;
  }
  EXPECT_LT(world.height({100, 150}), slope({100, 150}) - 4);
  EXPECT_GT(water({300, 150})->current.x, 2 * water({100, 150})->current.x);
}

TEST_F(Waters, ARiverThatIsDrawnUphillFlowsDownAndSaysSo) {
  world.edit(R"({"type":"river","path":[[400,150],[200,150]]})");
  EXPECT_GT(water({300, 150})->current.x, 0);
  EXPECT_NEAR(level({300, 150}), slope({300, 150}), 0.5);
  EXPECT_THAT(world.world->takeNotes(), ElementsAre(HasSubstr("drawn uphill")));
}

TEST_F(Waters, RiversJoinLakesAndEachOtherWithoutAStepInEitherOrder) {
  const std::string main = R"({"type":"river","path":[[150,-100],[420,-100]],"width":12})",
                    side = R"({"type":"river","path":[[200,-200],[300,-100]],"width":4})",
                    lake = R"({"type":"lake","polygon":[[400,-150],[480,-150],[480,-50],[400,-50]]})";
  for (const auto& lines : {std::array{main, side, lake}, std::array{lake, side, main}}) {
    world.edit(joined(lines));
    const auto expectSmooth = [&](dvec2 from, dvec2 to) {
      for (double share = 0; share < 1; share += 0.002) {
        const double drop = level(glm::mix(from, to, share)) - level(glm::mix(from, to, share + 0.002));
        ASSERT_THAT(drop, testing::AllOf(testing::Gt(-0.03), testing::Lt(0.2))) << share;
      }
    };
    expectSmooth({260, -140}, {300, -100});
    expectSmooth({370, -100}, {440, -100});
    while (world.undo()) continue;
  }
}

TEST(DeepRiver, FollowsStrokesBeyondWhereItEndsAsABuildDoes) {
  const TerrainSketch wall{.height = [](dvec2 p) { return 100 - p.x / 20 + 160 * std::exp(-p.x * p.x / 900); },
                           .samples = {257, 257}};
  const std::string river = R"({"type":"river","path":[[-400,0],[400,0]]})";
  for (const std::string stroke : {R"({"type":"raise","at":[400,0],"radius":30,"amount":60})",
                                   R"({"type":"raise","at":[0,0],"radius":90,"amount":-90})"}) {
    EditedWorld live(landOf(wall));
    live.edit(river);
    EXPECT_THAT(live.world->takeNotes(), testing::Contains(HasSubstr("over 100 m deep")));
    live.edit(stroke);
    const auto site = landOf(wall), rebuilt = landOf(wall);
    publishInto(site, concat(river, "\n", stroke));
    publishInto(rebuilt, river);
    publishInto(rebuilt, stroke);
    EXPECT_EQ(live.fingerprint(), EditedWorld(site).fingerprint()) << stroke;
    EXPECT_EQ(EditedWorld(rebuilt).fingerprint(), EditedWorld(site).fingerprint()) << stroke;
  }
}

TEST_F(Waters, NoTreeStandsInWaterAndOthersStay) {
  const auto before = world.trees({-300, 0}, 200);
  world.edit(R"({"type":"lake","at":[-300,0],"level":105}
                {"type":"river","path":[[-400,120],[-200,120]],"width":20})");
  const auto after = world.trees({-300, 0}, 200);
  EXPECT_LT(after.size(), before.size() - 20);
  for (const PlacedTree& tree : after) ASSERT_FALSE(water(xz(tree.position)));
  for (const PlacedTree& tree : before) {
    if (tree.position.z < -70) ASSERT_EQ(std::ranges::count(after, tree), 1);
  }
}

TEST_F(Waters, ALakeNeedsEitherAPlaceWithALevelOrAPolygon) {
  EXPECT_THAT(errorOf(world.tryEdit(R"({"type":"lake","level":3})")), HasSubstr("line 1: at: "));
  EXPECT_THAT(errorOf(world.tryEdit(R"({"type":"lake","at":[0,0]})")), HasSubstr("line 1: level: "));
  EXPECT_THAT(errorOf(world.tryEdit(R"({"type":"river","path":[[0,0]]})")), HasSubstr("line 1: path: "));
}

}  // namespace
}  // namespace farfield::test
