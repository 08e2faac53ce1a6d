#include "editing/edited_world.h"

namespace farfield::test {
namespace {

constexpr const char* kBridgedRiver = R"({"type":"river","path":[[-300,0],[300,0]],"width":12,"depth":2})";
constexpr const char* kBridgingRoad = R"({"type":"road","id":"way","path":[[0,-200],[0,200]],"width":4})";
constexpr dvec3 kDown(0, -1, 0);

/// It falls gently to the east, and has a hollow at x = 300, z = 300.
double floodPlain(dvec2 p) {
  return 100 - p.x / 200 - 8 * std::exp(-std::pow(glm::distance(p, dvec2(300, 300)) / 70, 2));
}

class Bridges : public testing::Test {
 protected:
  static std::shared_ptr<MemorySite> land() {
    auto site = landOf({.height = floodPlain, .samples = {257, 257}});
    site->manifest.species.clear();
    return site;
  }
  static std::optional<Water> waterOf(EditedWorld& own, dvec2 at) {
    return must(own.await<std::optional<Water>>([&](const auto& done) { own.world->waterAt(at.x, at.y, done); }));
  }
  double top(dvec2 at) { return world.hit({at.x, 200, at.y}, kDown).position.y; }
  void build() { world.edit(concat(kBridgedRiver, "\n", kBridgingRoad)); }

  EditedWorld world{land()};
};

TEST_F(Bridges, TheRiverFlowsOnUnderTheRoadInItsOwnBed) {
  EditedWorld unbridged(land());
  unbridged.edit(kBridgedRiver);
  build();
  for (double x = -20; x <= 20; x += 0.9) {
    for (double z = -5.5; z <= 5.5; z += 1.1) {
      ASSERT_EQ(world.height({x, z}), unbridged.height({x, z})) << x << " " << z;
      ASSERT_EQ(waterOf(world, {x, z})->level, waterOf(unbridged, {x, z})->level);
    }
  }
  const double level = waterOf(world, {0, 0})->level;
  EXPECT_GT(top({0, 0}), level + 2);
  int open = 0;
  for (int z = -5; z <= 5; ++z) open += world.hit({-10, level + 0.5, z}, {1, 0, 0}).distance > 20 ? 1 : 0;
  EXPECT_GE(open, 9) << "a boat passes under it";
}

TEST_F(Bridges, TheDeckCarriesTheRoadOnWithoutAStepBetweenParapets) {
  build();
  for (double z = -60; z < 60; z += 0.25) {
    ASSERT_NEAR(top({0, z}), top({0, z + 0.25}), 0.06) << z;
    ASSERT_NEAR(top({-1.9, z}), top({1.9, z}), 0.02) << z;
  }
  for (const double side : {-1, 1}) EXPECT_NEAR(world.hit({0, top({0, 0}) + 0.5, 0}, {side, 0, 0}).distance, 2.2, 0.2);
}

TEST_F(Bridges, ABridgeWithRoomForItsRampsClimbsOverAnEarlierRoadAndOneWithoutJoinsIt) {
  world.edit(kBridgingRoad);
  const double road = top({0, 0});
  world.edit(R"({"type":"road","path":[[-60,0],[80,0]],"width":5,"bridge":true})");
  world.edit(R"({"type":"road","path":[[-20,100],[20,100]],"width":5,"bridge":true})");
  EXPECT_NEAR(top({0, 0}), road + 5.5, 0.2);
  for (const double x : {-2, 2}) EXPECT_GT(world.hit({x, road + 3, -20}, {0, 0, 1}).distance, 40) << "a lorry passes";
  for (double x = -70; x < 90; x += 0.5) ASSERT_NEAR(top({x, 0}), top({x + 0.5, 0}), 0.15) << x;
  EXPECT_NEAR(top({0, 100}), road, 0.2);
}

TEST_F(Bridges, ComeOutAlikeInEitherOrderLiveAndBuiltAndGoWithTheirWater) {
  const uint64_t untouched = world.fingerprint();
  world.edit(kBridgingRoad);
  const uint64_t dry = world.fingerprint();
  world.edit(kBridgedRiver);
  EXPECT_GT(top({0, 0}), world.height({0, 0}) + 4);

  const auto site = land();
  publishInto(site, concat(kBridgedRiver, "\n", kBridgingRoad));
  EXPECT_EQ(EditedWorld(site).fingerprint(), world.fingerprint());
  world.undo();
  EXPECT_EQ(world.fingerprint(), dry);
  world.undo();
  EXPECT_EQ(world.fingerprint(), untouched);
}

TEST_F(Bridges, SpanALakeAndTheSeaOnManyArches) {
  const auto coast = land();
  coast->manifest.climate.waterLevel = 95;
  EditedWorld sea(coast);
  world.edit(R"({"type":"lake","at":[300,300],"level":95})");
  for (EditedWorld* own : {&world, &sea}) {
    own->edit(R"({"type":"road","path":[[300,150],[300,450]]})");
    int piers = 0;
    bool before = false;
    for (double z = 260; z < 340; z += 0.5) {
      ASSERT_NEAR(own->height({300, z}), floodPlain({300, z}), 0.05) << z;
      ASSERT_GT(own->hit({300, 200, z}, kDown).position.y, 97) << z;
      const bool blocked = own->hit({294, 95.2, z}, {1, 0, 0}).distance < 12;
      piers += blocked && !std::exchange(before, blocked) ? 1 : 0;
      before = blocked;
    }
    EXPECT_THAT(piers, testing::AllOf(testing::Ge(2), testing::Le(8)));
  }
}

TEST_F(Bridges, AWalkerCrossesOnTheDeckIsHeldByTheParapetAndSwimsUnderTheArch) {
  build();
  const auto from = [&](dvec3 feet, dvec3 way) {
    const dvec3 eye = feet + dvec3(0, 1.7, 0);
    return Camera{toVec3(eye), toVec3(eye + way)};
  };
  const Camera onRoad = from({0, top({0, -30}), -30}, {0, 0, 1});
  const Vec3 midway = world.walk(onRoad, 10);
  EXPECT_NEAR(midway.z, 0, 1);
  EXPECT_NEAR(midway.y, top(xz(midway)), 0.01);
  EXPECT_NEAR(world.walk(onRoad, 20).z, 30, 1.5);

  const Vec3 held = world.walk(from({0, top({0, -3}), -3}, {1, 0, 0.5}), 4);
  EXPECT_NEAR(held.x, 1.85, 0.1);
  EXPECT_GT(held.z, 1) << "it slides along the wall";
  EXPECT_NEAR(held.y, top(xz(held)), 0.01);

  const double level = waterOf(world, {0, 0})->level;
  const Vec3 swum = world.walk(from({-8, level - 1.4, 0}, {1, 0, 0}), 10);
  EXPECT_GT(swum.x, 5);
  EXPECT_LT(swum.y, level);
}

TEST(SolidRays, MeetATrunkAtItsRadius) {
  EditedWorld world(landOf({.height = floodPlain, .samples = {257, 257}}));
  world.edit(R"({"type":"clear","at":[0,0],"radius":30}
                {"type":"tree","species":"fir","at":[0,0],"height":20})");
  const world::RayHit hit = world.hit({-10, 102, 0}, {1, 0, 0});
  EXPECT_NEAR(hit.distance, 10 - world.trees({0, 0}, 1).at(0).trunkRadius, 1e-4);
  EXPECT_NEAR(hit.normal.x, -1, 1e-4);
  EXPECT_GT(world.hit({-10, 121, 0}, {1, 0, 0}).distance, 20);
}

}  // namespace
}  // namespace farfield::test
