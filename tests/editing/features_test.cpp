#include "editing/edited_world.h"

namespace farfield::test {
namespace {

/// It falls by a half to the south, with bumps of a metre every 20.
double hillside(dvec2 p) { return 500 - 0.5 * p.y + std::sin(p.x * 0.3); }

class Features : public testing::Test {
 protected:
  std::shared_ptr<MemorySite> site = landOf({.height = hillside, .samples = ivec2(257), .spacing = dvec2(4)});
  EditedWorld world{site}, bare{site};
};

TEST_F(Features, RoadIsLevelAcrossAndEvenAlongAndItsBanksMeetTheLand) {
  world.edit(R"({"type":"road","path":[[-300,0],[300,0]],"width":4})");
  for (double x = -200; x < 200; x += 3.3) {
    EXPECT_NEAR(world.height({x, -2}), world.height({x, 2}), 0.01);
    EXPECT_NEAR(world.height({x, 0}), 500, 0.1) << "the bumps are graded away";
    EXPECT_LT(world.height({x, -3}), bare.height({x, -3}) + 0.2) << "cut";
    for (double z = -25; z < 25; z += 0.25)
      EXPECT_LT(std::abs(world.height({x, z + 0.25}) - world.height({x, z})), 0.25 * 2.5);
    EXPECT_EQ(world.height({x, 20}), bare.height({x, 20}));
  }
}

TEST_F(Features, CurvedRoadPassesThroughItsPointsAndItsPavingRunsOnWithoutASeam) {
  world.edit(R"({"type":"road","path":[[-100,0],[0,40],[60,-30],[200,0]],"width":6})");
  for (const dvec2 point : {dvec2(-100, 0), dvec2(0, 40), dvec2(60, -30), dvec2(200, 0)})
    EXPECT_NEAR(world.paint(point).road.outside, -3, 0.04);
  // Walk 2.5 m to the right of the centre line, by the road's own heading.
  dvec2 at(0, 42.5);
  for (int step = 0; step < 600; ++step) {
    const world::RoadPoint here = world.paint(at).road;
    const dvec2 right(-here.heading.y, here.heading.x);
    EXPECT_NEAR(world.height(at), world.height(at - 5.0 * right), 0.04);
    at += 0.2 * dvec2(here.heading) + (2.5 - here.onRoad.x) * right;
    EXPECT_NEAR(world.paint(at).road.onRoad.y - here.onRoad.y, 0.2, 0.06);
  }
}

TEST_F(Features, ALaterRoadMeetsAnEarlierOneWithoutAStep) {
  world.edit(R"({"type":"raise","path":[[0,0]],"radius":15,"amount":5}
                {"type":"road","path":[[-200,0],[200,0]],"width":8})");
  const double crossing = world.height({0, 0});
  world.edit(R"({"type":"road","path":[[-100,-20],[0,0],[100,20]],"width":2})");
  EXPECT_NEAR(world.height({0, 0}), crossing, 0.02);
  for (double t = -60; t < 60; t += 0.5)
    EXPECT_NEAR(world.height({t + 0.5, (t + 0.5) / 5}), world.height({t, t / 5}), 0.2);
}

TEST_F(Features, RoadLiesOverStrokesThatComeAfterIt) {
  world.edit(R"({"type":"road","path":[[-300,0],[300,0]]}
                {"type":"raise","path":[[0,10]],"radius":300,"amount":20})");
  EXPECT_NEAR(world.height({0, 0}), 520, 0.5);
  EXPECT_NEAR(world.height({0, -2}), world.height({0, 2}), 0.002);
}

TEST_F(Features, AreaIsATerraceWithItsOwnGroundAndPlants) {
  world.edit(
      R"({"type":"area","polygon":[[0,-20],[90,-20],[90,20],[0,20]],"height":500,"material":"rock","species":"boulder","density":1})");
  for (const dvec2 at : {dvec2(0, -20), dvec2(45, 3), dvec2(90, 20)}) EXPECT_NEAR(world.height(at), 500, 1e-6);
  EXPECT_EQ(world.paint({1, 19}).shares[1], 1);
  EXPECT_EQ(world.paint({-1, 19}).shares[1], 0);
  const std::vector<PlacedTree> inside = world.trees({45, 0}, 20);
  EXPECT_NEAR(double(inside.size()), std::numbers::pi * 20 * 20 / 36, 5);
  for (const PlacedTree& tree : inside) EXPECT_EQ(tree.species, 2);
}

TEST_F(Features, ReplacingOrRemovingOneLeavesNoScar) {
  const uint64_t untouched = world.fingerprint();
  world.edit(R"({"type":"road","id":"a","path":[[-300,0],[300,0]]})");
  const uint64_t first = world.fingerprint();
  world.edit(R"({"type":"area","id":"a","polygon":[[0,0],[50,0],[0,50]],"height":510})");
  EXPECT_EQ(world.height({-200, 2}), bare.height({-200, 2}));
  world.edit(R"({"type":"road","id":"a","path":[[-300,0],[300,0]]})");
  EXPECT_EQ(world.fingerprint(), first);
  world.edit(R"({"type":"remove","id":"a"})");
  EXPECT_EQ(world.fingerprint(), untouched);
  EXPECT_EQ(world.trees({0, 0}, 100), bare.trees({0, 0}, 100));
}

TEST_F(Features, AVisitorCanRemoveOneThatTheSiteWasBuiltWith) {
  publishInto(site, R"({"type":"road","id":"a","path":[[-300,0],[300,0]]})");
  EditedWorld visited(site);
  EXPECT_NE(visited.height({0, 2}), bare.height({0, 2}));
  visited.edit(R"({"type":"remove","id":"a"})");
  EXPECT_EQ(visited.fingerprint(), bare.fingerprint());
}

}  // namespace
}  // namespace farfield::test
