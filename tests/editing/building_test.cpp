#include "editing/edited_world.h"

namespace farfield::test {
namespace {

/// 20 m by 10, around the origin.
std::string houseWith(std::string_view fields) {
  return concat(R"({"type":"building","id":"house","polygon":[[-10,-5],[10,-5],[10,5],[-10,5]],)", fields, "}");
}

/// It rises to the east, with a valley along z = 300 and a ridge along z = -300.
double valleyAndRidge(dvec2 p) {
  const auto bump = [&](double middle) { return 30 * std::exp(-std::pow((p.y - middle) / 40, 2)); };
  return 100 + p.x / 5 - bump(300) + bump(-300);
}

class Buildings : public testing::Test {
 protected:
  static std::shared_ptr<MemorySite> land(bool wooded = false) {
    auto site = landOf({.height = valleyAndRidge, .samples = {257, 257}});
    if (!wooded) site->manifest.species.clear();
    for (world::Species& species : site->manifest.species) species.rule.altitude = {-1e4, 1e4};
    return site;
  }
  double top(dvec2 at) { return world.hit({at.x, 500, at.y}, {0, -1, 0}).position.y; }

  EditedWorld world{land()};
};

TEST_F(Buildings, StandLevelOnASlopeWithWallsDownToTheGround) {
  world.edit(houseWith(R"("height":8,"roof":"flat")"));
  for (const double x : {-9, 0, 9}) EXPECT_NEAR(top({x, 1}), 108, 0.02) << x;
  EXPECT_NEAR(top({-11, 1}), valleyAndRidge({-11, 1}), 0.02);
  EXPECT_NEAR(world.hit({-14, 98.1, 0.3}, {1, 0, 0}).distance, 4, 0.1);
  EXPECT_NEAR(world.height({-9, 0}), valleyAndRidge({-9, 0}), 0.02) << "the ground keeps its height";
  EXPECT_LT(world.walk({.eye = {0, 101.7, 12}, .at = {0, 101.7, 0}}, 5).z, 6);
  EXPECT_GT(world.walk({.eye = {0, 101.7, 12}, .at = {0, 101.7, 0}}, 5).z, 5);
}

TEST_F(Buildings, APitchedRoofHasItsRidgeAlongTheLongerSideAndLeavesAYardOpen) {
  world.edit(houseWith(R"("height":6)"));
  EXPECT_NEAR(top({-8, 0.1}), top({8, -0.1}), 0.01);
  EXPECT_GT(top({8, 0.1}), top({8, 4.5}) + 2);
  world.edit(R"({"type":"building","id":"house","polygon":[[-10,-5],[-10,9],[-2,9],[-2,1],[10,1],[10,-5]]})");
  EXPECT_GT(top({-6, 7}), 104);
  EXPECT_NEAR(top({5, 6}), valleyAndRidge({5, 6}), 0.02);
}

TEST_F(Buildings, FollowTheGroundAndLeaveNoScar) {
  const uint64_t untouched = world.fingerprint();
  world.edit(houseWith(R"("height":8,"roof":"flat")"));
  world.edit(R"({"type":"flatten","at":[0,0],"radius":60,"height":110})");
  EXPECT_NEAR(top({0, 1}), 118, 0.02);
  ASSERT_TRUE(world.undo());
  world.edit(R"({"type":"remove","id":"house"})");
  EXPECT_EQ(world.fingerprint(), untouched);
}

TEST_F(Buildings, KeepTreesOutAndMoveNoOthers) {
  EditedWorld wood(land(true));
  auto before = wood.trees({0, 0}, 60);
  wood.edit(houseWith(R"("height":6)"));
  const auto after = wood.trees({0, 0}, 60);
  const auto inside = [](const PlacedTree& tree) {
    return std::abs(tree.position.x) < 10.5 && std::abs(tree.position.z) < 5.5;
  };
  ASSERT_TRUE(std::ranges::any_of(before, inside));
  EXPECT_TRUE(std::ranges::none_of(after, inside));
  std::erase_if(before, [](const PlacedTree& tree) { return std::hypot(tree.position.x, tree.position.z) < 25; });
  EXPECT_THAT(after, testing::IsSupersetOf(before));
}

TEST_F(Buildings, ATownThatIsBuiltAtOnceIsTheOneThatGrewLive) {
  std::string town;
  for (int street = -5; street <= 5; ++street) {
    town += concat(R"({"type":"road","path":[[-500,)", 90 * street, "],[500,", 90 * street + 20, "]]}\n");
    town += concat(R"({"type":"road","path":[[)", 90 * street, ",-200],[", 90 * street + 20, ",200]]}\n");
  }
  for (int i = 0; i < 6000; ++i) {
    const int x = i * 37 % 1000 - 500, z = i * 91 % 997 - 500;
    town +=
        concat(R"({"type":"building","polygon":[[)", x, ",", z, "],[", x + 6, ",", z, "],[", x, ",", z + 5, "]]}\n");
  }
  world.edit(town);
  const auto site = land();
  publishInto(site, town);
  EXPECT_EQ(EditedWorld(site).fingerprint(), world.fingerprint());
}

TEST_F(Buildings, BadOnesAreRefusedByTheirField) {
  EXPECT_THAT(errorOf(world.tryEdit(houseWith(R"("roof":"thatch")"))), testing::HasSubstr("roof: it must be tiles"));
  EXPECT_THAT(errorOf(world.tryEdit(houseWith(R"("height":0)"))), testing::HasSubstr("height: it must be from 1"));
}

TEST_F(Buildings, ABridgeSpansADryValleyWithoutFillingIt) {
  world.edit(R"({"type":"road","path":[[0,180],[0,420]],"bridge":true})");
  for (const double z : {250, 300, 340}) {
    EXPECT_NEAR(top({0, z}), 100, 0.3) << z;
    EXPECT_NEAR(world.height({0, z}), valleyAndRidge({0, z}), 0.05) << z;
  }
}

TEST_F(Buildings, ATunnelLeavesItsHillAloneAndIsOpenFromEndToEnd) {
  world.edit(R"({"type":"road","path":[[0,-220],[0,-380]],"width":6,"tunnel":true})");
  EXPECT_NEAR(top({0, -300}), valleyAndRidge({0, -300}), 0.05);
  EXPECT_EQ(world.paint({0, -300}).road.road, nullptr);
  EXPECT_FALSE(world.hit({0, 103, -200}, {0, 0, -1}).hit);
  EXPECT_NEAR(world.hit({0, 103, -300}, {0, -1, 0}).position.y, valleyAndRidge({0, -220}), 0.06);
  const Vec3 feet = world.walk({.eye = {0, 102, -212}, .at = {0, 102, -400}}, 30);
  EXPECT_LT(feet.z, -295);
  EXPECT_NEAR(feet.y, valleyAndRidge({0, -220}), 0.06);
}

}  // namespace
}  // namespace farfield::test
