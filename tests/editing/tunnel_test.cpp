#include "editing/caves.h"

namespace farfield::test {
namespace {

/// From level ground, through the ridge. Its bore has a radius of 3.96 m, whose middle is 1.66 m over the road.
constexpr const char* kRoadTunnel = R"({"type":"road","id":"a","path":[[0,90],[0,-90]],"width":6,"tunnel":true})";
constexpr double kBoreRadius = 3.96, kBoreMiddle = 101.66;

class Tunnels : public testing::Test {
 protected:
  static std::shared_ptr<MemorySite> land(int samples = 129) {
    auto site = landOf({.height = ridge, .samples = ivec2(samples), .spacing = {3, 3.5}});
    site->manifest.species.clear();
    return site;
  }

  EditedWorld world{land()};
};

TEST_F(Tunnels, ABankCoversTheBoreWhereTheHillDoesNot) {
  world.edit(kRoadTunnel);
  EXPECT_NEAR(world.height({0, 70}), kBoreMiddle + kBoreRadius + 1.3, 0.03);
  EXPECT_NEAR(world.height({5, 70}) - world.height({7, 70}), 2, 0.03);
  EXPECT_NEAR(world.height({0, 0}), 130, 0.05);
  EXPECT_NEAR(world.height({0, 91}), 100, 0.01);
  EXPECT_NEAR(world.hit({5, 102, 100}, {0, 0, -1}).distance, 10, 0.02) << "the portal";
  EXPECT_EQ(world.world->isShelteredNow({0, 102, 70}), true);
}

TEST_F(Tunnels, EveryRayFromInsideEndsOnTheBoreAcrossBendsAndTiles) {
  world = EditedWorld(land(513));
  world.edit(R"({"type":"road","path":[[300,-90],[560,0],[700,90]],"width":6,"tunnel":true})");
  std::mt19937 random(1);
  std::uniform_real_distribution<double> within(-1, 1);
  // Each step goes on along the bore, by the middle between its walls.
  dvec3 at{560, kBoreMiddle, 0}, way = glm::normalize(dvec3(-2, 0, -0.9));
  while (at.x > 320) {
    const dvec3 side(-way.z, 0, way.x);
    const dvec3 next = at + 4.0 * way;
    const dvec3 middle = next + side * (world.hit(next, side).distance - world.hit(next, -side).distance) / 2.0;
    way = glm::normalize(middle - std::exchange(at, middle));
    for (int i = 0; i < 40; ++i) {
      const dvec3 ray = glm::normalize(side * within(random) + dvec3(0, std::abs(within(random)), 0));
      const world::RayHit hit = world.hit(at + way * 2.0 * within(random), ray);
      ASSERT_NEAR(hit.distance, kBoreRadius, 0.3) << at.x;
    }
  }
}

TEST_F(Tunnels, TwoThatCrossAreOpenToEachOtherAndClosedToTheRock) {
  world.edit(kRoadTunnel);
  world.edit(R"({"type":"road","path":[[-60,90],[60,-90]],"width":6,"tunnel":true})");
  for (const dvec3 way : {dvec3(0, 0, 1), dvec3(0, 0, -1), dvec3(-2, 0, 3), dvec3(2, 0, -3)})
    EXPECT_FALSE(world.hit({0, 102, 0}, way).hit) << way.x << ", " << way.z;
  std::mt19937 random(2);
  std::normal_distribution<double> normal;
  for (int i = 0; i < 500; ++i) {
    const world::RayHit hit = world.hit({0, 102, 0}, {normal(random), i % 2 == 0 ? 1 : -1, normal(random)});
    ASSERT_TRUE(hit.hit);
    ASSERT_LT(hit.position.y, kBoreMiddle + kBoreRadius + 0.05);
  }
}

TEST_F(Tunnels, ADigOpensIntoOneAndUndoingItPutsTheLiningBack) {
  const auto site = land();
  publishInto(site, kRoadTunnel);
  world = EditedWorld(site);
  const uint64_t built = world.fingerprint();
  EXPECT_NEAR(world.hit({0, kBoreMiddle, 0}, {1, 0, 0}).distance, kBoreRadius, 0.1);
  world.edit(R"({"type":"dig","path":[[0,102,0],[20,102,0]],"radius":2})");
  EXPECT_NEAR(world.hit({0, 102, 0}, {1, 0, 0}).distance, 22, 0.1);
  EXPECT_NEAR(world.hit({0, kBoreMiddle, 10}, {1, 0, 0}).distance, kBoreRadius, 0.1);
  EXPECT_NEAR(world.height({0, 70}), kBoreMiddle + kBoreRadius + 1.3, 0.1);
  EXPECT_FALSE(world.hit({0, 102, 100}, {0, 0, -1}).hit);
  world.undo();
  EXPECT_EQ(world.fingerprint(), built);
}

TEST_F(Tunnels, AKilometreUnderTheGroundTakesAFewKilobytes) {
  const auto site = land(513);
  publishInto(site, R"({"type":"road","path":[[-500,45],[-480,0],[480,0],[500,45]],"tunnel":true})");
  size_t bytes = 0;
  for (const world::EditPack& pack : site->manifest.edits.packs) bytes += site->files.at(pack.file.name()).size();
  EXPECT_LT(bytes, 60'000U);
}

}  // namespace
}  // namespace farfield::test
