#include "editing/edited_world.h"
#include "editing/hut.h"

namespace farfield::test {
namespace {

/// It rises to the east at one in ten.
double incline(dvec2 p) { return 100 + p.x / 10; }

class Props : public testing::Test {
 protected:
  static std::shared_ptr<MemorySite> land() {
    auto site = landOf({.height = incline, .samples = {513, 513}});
    addHut(*site);
    return site;
  }
  double top(dvec2 at) { return world.hit({at.x, 300, at.y}, {0, -1, 0}).position.y; }
  void place(const std::string& fields) {
    world.edit(concat(R"({"type":"prop","id":"a","model":"hut",)", fields, "}"));
  }
  void fell() { world.edit(R"({"type":"clear","at":[0,0],"radius":100})"); }

  std::shared_ptr<MemorySite> site = land();
  EditedWorld world{site};
};

TEST_F(Props, StandOnTheGroundTurnedAndScaledAndLeaveItsHeightAlone) {
  fell();
  place(R"("at":[20,0],"yaw":90,"scale":[2,3,1])");
  EXPECT_NEAR(top({20, 5.9}), 102 + 9, 0.01);
  EXPECT_NEAR(top({20, 6.1}), 102, 0.01);
  EXPECT_NEAR(world.height({20, 0}), 102, 0.01);
  // The door now faces east.
  EXPECT_NEAR(world.hit({30, 105, 0}, {-1, 0, 0}).distance, 12, 0.01);
  const world::RayHit wall = world.hit({30, 105, 3}, {-1, 0, 0});
  EXPECT_NEAR(wall.distance, 8, 0.01);
  EXPECT_NEAR(wall.normal.x, 1, 1e-3);

  place(R"("at":[20,0],"y":150,"scale":-1)");
  EXPECT_NEAR(top({20, 0}), 150 - 0.2, 0.01);
  place(R"("at":[20,0],"rotation":[0,0,0.7071,0.7071])");
  EXPECT_NEAR(top({18.5, 0}), 102 + 6, 0.01) << "on its side, it rests on its lowest point";
}

TEST_F(Props, FollowLaterStrokesAndRoadsAndMayLevelTheirGround) {
  fell();
  place(R"("at":[0,0])");
  world.edit(R"({"type":"raise","at":[0,0],"radius":60,"amount":5})");
  EXPECT_NEAR(top({0, 0}), 108, 0.02);
  world.edit(R"({"type":"road","path":[[2,-90],[2,90]],"width":8})");
  EXPECT_GT(std::abs(world.height({0, 0}) - 105), 0.1);
  EXPECT_NEAR(top({0, 0}), world.height({0, 0}) + 3, 0.01);

  place(R"("at":[-70,0],"level":true)");
  for (const dvec2 corner : {dvec2(-73, -2), dvec2(-67, 2)}) EXPECT_NEAR(world.height(corner), 93, 0.01);
  EXPECT_NEAR(top({-70, 0}), 96, 0.01);
  EXPECT_NEAR(world.height({-85, 0}), 91.5, 0.01);
}

TEST_F(Props, KeepTreesOffAndMoveNoOthers) {
  const std::vector<PlacedTree> before = world.trees({0, 0}, 80);
  const auto under = [](const PlacedTree& tree) {
    return std::abs(tree.position.x) < 30 && std::abs(tree.position.z) < 20;
  };
  ASSERT_GT(std::ranges::count_if(before, under), 10);
  place(R"("at":[0,0],"scale":10)");
  const std::vector<PlacedTree> after = world.trees({0, 0}, 80);
  EXPECT_EQ(std::ranges::count_if(after, under), 0);
  for (const PlacedTree& tree : before) {
    if (std::abs(tree.position.z) > 20 + tree.crownRadius) ASSERT_EQ(std::ranges::count(after, tree), 1);
  }
  for (const char* fields : {R"("at":[0,0],"scale":10,"clear":false)", R"("at":[0,0],"scale":10,"y":200)"}) {
    place(fields);
    EXPECT_EQ(world.trees({0, 0}, 80), before);
  }
}

TEST_F(Props, AreAlikeLiveAndBuiltAndUndoWhole) {
  const uint64_t untouched = world.fingerprint();
  const std::string lines = R"({"type":"prop","id":"a","model":"hut","at":[5,5],"level":true,"yaw":20}
      {"type":"prop","model":"hut","points":[[-900,0],[0,40],[900,-900]],"yaws":[1,2,3],"scales":[1,2,0.3],"level":true}
      {"type":"river","path":[[300,100],[-300,100]]}
      {"type":"prop","id":"b","model":"hut","at":[0,90]}
      {"type":"road","id":"b","path":[[0,0],[0,200]]}
      {"type":"road","id":"c","path":[[50,0],[50,200]]}
      {"type":"prop","id":"c","model":"hut","at":[50,90],"scale":[1,-2,3]}
      {"type":"raise","at":[0,20],"radius":50,"amount":4}
      {"type":"prop","id":"d","model":"hut","at":[0,-50]}
      {"type":"remove","id":"d"})";
  world.edit(lines);
  const auto built = land();
  publishInto(built, lines);
  EXPECT_EQ(EditedWorld(built).fingerprint(), world.fingerprint());
  EditedWorld again(site);
  again.edit(world.world->editsAsLines());
  EXPECT_EQ(again.fingerprint(), world.fingerprint());
  while (world.undo()) continue;
  EXPECT_EQ(world.fingerprint(), untouched);
}

TEST_F(Props, AWalkerGoesInByTheDoorStandsOnTheFloorAndStopsAtWalls) {
  fell();
  place(R"("at":[0,0],"level":true)");
  const auto northFrom = [&](double x) {
    const double eye = world.height({x, 6}) + 1.7;
    return world.walk({{x, eye, 6}, {x, eye, 0}}, 4);
  };
  for (const double x : {0.0, 0.45}) {
    EXPECT_NEAR(northFrom(x).z, -1.7, 0.05) << x;
    EXPECT_NEAR(northFrom(x).y, 100.2, 0.01) << x;
  }
  EXPECT_NEAR(northFrom(2).z, 2.3, 0.05);
}

TEST_F(Props, AModelWhoseFileIsLostIsReportedAndHoldsNobodyUp) {
  site->files.erase(site->manifest.props[0].model.name());
  fell();
  place(R"("at":[0,0])");
  EXPECT_LT(world.walk({{2, 101.9, 6}, {2, 101.9, 0}}, 4).z, -4);
  EXPECT_EQ(world.world->takeErrors().size(), 1);
}

TEST_F(Props, BadOnesAreRefusedWithTheirField) {
  for (const auto& [fields, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"("model":"hat","at":[0,0])", "model: this world has no 'hat'. Use one of hut"},
           {R"("model":"hut")", "at: "},
           {R"("model":"hut","at":[0,0],"points":[[1,1]])", "at: "},
           {R"("model":"hut","at":[0,0],"scale":0)", "scale: "},
           {R"("model":"hut","at":[0,0],"scale":[1,2])", "scale: "},
           {R"("model":"hut","at":[0,0],"scale":900)", "scale: it would reach"},
           {R"("model":"hut","at":[0,0],"rotation":[0,0,0,0])", "rotation: "},
           {R"("model":"hut","points":[[0,0]],"yaws":[1,2])", "yaws: "}}) {
    EXPECT_THAT(errorOf(world.tryEdit(concat(R"({"type":"prop",)", fields, "}"))), testing::HasSubstr(message));
  }
}

}  // namespace
}  // namespace farfield::test
