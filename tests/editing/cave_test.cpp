#include <map>

#include "editing/caves.h"
#include "editing/hut.h"
#include "farfield/controls.h"

namespace farfield::test {
namespace {

class Caves : public testing::Test {
 protected:
  static std::shared_ptr<MemorySite> land(bool wooded = false) {
    auto site = landOf({.height = ridge, .samples = {129, 129}, .spacing = {3, 3.5}});
    if (!wooded) site->manifest.species.clear();
    for (world::Species& species : site->manifest.species) species.rule = {};
    return site;
  }

  stream::Site& site() { return world.world->state().site; }
  world::EditGrid grid() { return world::EditGrid(site().manifest().terrain.heights); }

  /// The volumes of a world that is being edited, each place at a level of its own.
  void chooseLevels(world::TileKey key, std::mt19937& random, std::vector<world::VolumePointer>& volumes) {
    const auto tile = site().editTile(key);
    if (tile->volume && (key.level == grid().volumeLevel || random() % 4 == 0)) return volumes.push_back(tile->volume);
    for (int quarter = 0; quarter < 4; ++quarter) {
      if ((tile->quarters[size_t(quarter)].kinds & world::kEditsVolume) != 0)
        chooseLevels(key.child(quarter), random, volumes);
    }
  }

  EditedWorld world{land()};
};

TEST_F(Caves, ADigIsRoundAndLeavesTheHeightOverItAlone) {
  const double before = world.height({0, 0});
  world.edit(R"({"type":"dig","at":[1,110,0],"radius":5})");
  EXPECT_EQ(world.height({0, 0}), before);
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  for (int i = 0; i < 200; ++i) {
    const dvec3 way = glm::normalize(dvec3{normal(random), normal(random), normal(random)});
    const world::RayHit hit = world.hit({1, 110, 0}, way);
    ASSERT_NEAR(hit.distance, 5, 0.07);
    ASSERT_LT(glm::dot(dvec3(hit.normal), way), -0.95);
  }
}

TEST_F(Caves, TheHeightIsThatOfTheTopmostGround) {
  world.edit(R"({"type":"dig","path":[[50,105,80],[50,90,80]],"radius":2}
                {"type":"fill","path":[[-60,110,80],[-40,110,80]],"radius":2})");
  EXPECT_NEAR(world.height({50, 80}), 88, 0.06);
  EXPECT_NEAR(world.hit({50, 200, 80}, {0, -1, 0}).position.y, 88, 0.06);
  EXPECT_NEAR(world.height({-50, 80}), 112, 0.06);
  EXPECT_NEAR(world.hit({-50, 105, 80}, {0, -1, 0}).position.y, 100, 0.01);
  EXPECT_EQ(world.world->isShelteredNow({-50, 105, 80}), true);
  EXPECT_EQ(world.world->isShelteredNow({-50, 110, 80}), false);
  EXPECT_EQ(world.world->isShelteredNow({-50, 95, 80}), false);
}

TEST_F(Caves, RandomDiggingIsWatertightAcrossTilesAndLevels) {
  for (uint32_t seed = 1; seed <= 4; ++seed) {
    world = EditedWorld(land());
    world.edit(joined(randomCarvings(seed, 14, 14, ridge)));
    std::mt19937 random(seed);
    for (int mix = 0; mix < 6; ++mix) {
      std::vector<world::VolumePointer> volumes;
      chooseLevels({grid().top}, random, volumes);
      // Each edge is walked once each way, or else it lies on a rim, on the height field.
      using Corner = std::array<int, 3>;
      std::map<std::pair<Corner, Corner>, int> balance;
      std::map<std::pair<Corner, Corner>, dvec3> onRim;
      for (const world::VolumePointer& volume : volumes) {
        const auto cornerOf = [&](uint32_t vertex) {
          const ivec3 at =
              glm::round((volume->origin - volumes[0]->origin) / volume->unit) + dvec3(volume->vertices[vertex].at);
          return Corner{at.x, at.y, at.z};
        };
        for (size_t i = 0; i < volume->triangles.size(); ++i) {
          const Corner a = cornerOf(volume->triangles[i]), b = cornerOf(volume->triangles[i % 3 == 2 ? i - 2 : i + 1]);
          balance[std::minmax(a, b)] += a < b ? 1 : -1;
        }
        for (size_t i = 0; i < volume->rim.size(); i += 2) {
          const Corner a = cornerOf(volume->rim[i]), b = cornerOf(volume->rim[i + 1]);
          onRim[std::minmax(a, b)] = volume->low + dvec3(volume->offsetOf(volume->rim[i]));
        }
      }
      ASSERT_GT(balance.size(), 500U);
      for (const auto& [edge, count] : balance) {
        if (count == 0) continue;
        ASSERT_TRUE(onRim.contains(edge)) << "seed " << seed;
        ASSERT_NEAR(onRim[edge].y, site().surface().height(xz(onRim[edge])).value(), 0.03);
      }
    }
  }
}

TEST_F(Caves, NoRayFromAboveSlipsThroughRandomDigging) {
  world.edit(joined(randomCarvings(9, 16, 12, ridge)));
  std::mt19937 random(2);
  std::uniform_real_distribution<double> within(-1, 1);
  for (int i = 0; i < 3000; ++i) {
    const dvec3 origin{15 * within(random), 140, 15 * within(random)}, way{within(random) / 2, -1, within(random) / 2};
    ASSERT_TRUE(world.hit(origin, way).hit) << i;
  }
}

TEST_F(Caves, LiveBuiltAndReopenedAgreeAndUndoingLeavesNothing) {
  std::vector<std::string> lines = randomCarvings(5, 12, 10, ridge);
  lines.insert(lines.begin() + 4, R"({"type":"road","path":[[-30,45],[-25,0],[-30,-45]],"tunnel":true})");
  lines.insert(lines.begin() + 7, R"({"type":"raise","at":[0,0],"radius":12,"amount":-3})");
  lines.insert(lines.end(),
               {R"({"type":"hole","at":[9,9],"radius":2})", R"({"type":"light","at":[0,120,0]})",
                R"({"type":"raise","at":[-30,45],"radius":9,"amount":1})",
                R"({"type":"dig","at":[-27,102,10],"radius":3})", R"({"type":"layer","name":"plan","hidden":true})"});
  const uint64_t untouched = world.fingerprint();
  for (const std::string& line : lines) world.edit(line);

  const auto built = land(), half = land();
  publishInto(built, joined(lines));
  EXPECT_EQ(EditedWorld(built).fingerprint(), world.fingerprint());
  // A site has no layers, so the last line is left out.
  const std::span first = std::span(lines).first(9), rest = std::span(lines).subspan(9, lines.size() - 10);
  publishInto(half, joined(first));
  EditedWorld reopened(half);
  reopened.edit(joined(rest));
  world.undo();
  EXPECT_EQ(reopened.fingerprint(), world.fingerprint());

  while (world.undo()) continue;
  EXPECT_EQ(world.fingerprint(), untouched);
}

TEST_F(Caves, AStrokeThatIsDrawnOnEndsAsIfMadeAtOnce) {
  const auto stroke = [](std::string_view path) {
    return concat(R"({"type":"dig","radius":2,"roughness":0.5,"path":[)", path, "]}");
  };
  world.edit(stroke("[0,129,0]"));
  world.amend(stroke("[0,129,0],[9,127,3]"));
  world.amend(stroke("[0,129,0],[9,127,3],[30,125,0]"));
  EditedWorld whole(land());
  whole.edit(stroke("[0,129,0],[9,127,3],[30,125,0]"));
  EXPECT_EQ(world.fingerprint(), whole.fingerprint());
}

TEST_F(Caves, ABrushThatMovesThroughEarlierCarvingsEndsAsIfMadeAtOnce) {
  const std::string earlier = joined(randomCarvings(6, 8, 6, ridge));
  EditedWorld whole(land());
  for (EditedWorld* each : {&world, &whole}) each->edit(earlier);
  for (const char* manner : {R"("dig","roughness":0.6,"floor":1.5)", R"("fill","material":"cobbles")"}) {
    std::string path, stroke;
    for (int i = 0; i < 12; ++i) {
      path += concat(i > 0 ? ",[" : "[", i - 6, ",", 129 - i / 4.0, ",", 3 * std::sin(i), "]");
      stroke = concat(R"({"type":)", manner, R"(,"radius":2.5,"path":[)", path, "]}");
      i == 0 ? world.edit(stroke) : world.amend(stroke);
    }
    whole.edit(stroke);
    EXPECT_EQ(world.fingerprint(), whole.fingerprint()) << manner;
  }
}

TEST_F(Caves, SofteningRoundsOffTheEdgeBetweenTwoDigs) {
  world.edit(R"({"type":"dig","at":[-2.5,110,0],"radius":3}
                {"type":"dig","at":[2.5,110,0],"radius":3})");
  const double neck = std::sqrt(3 * 3 - 2.5 * 2.5);
  EXPECT_NEAR(world.hit({0, 110, 0}, {0, 1, 0}).distance, neck, 0.2);
  const double sharp = world.hit({0, 110, 0}, {0, 1, 0}).distance;
  world.edit(R"({"type":"soften","at":[0,111.7,0],"radius":2.5})");
  EXPECT_GT(world.hit({0, 110, 0}, {0, 1, 0}).distance, sharp + 0.1);
}

TEST_F(Caves, AWalkerGoesThroughAndIsStoppedByWallsAndEvenUnderALakeStaysDry) {
  world.edit(kBore);
  world.edit(R"({"type":"flatten","at":[0,0],"radius":24,"height":120}
                {"type":"lake","polygon":[[-8,-8],[8,-8],[8,8],[-8,8]],"depth":3})");
  const Vec3 inside = world.walk({.eye = {0, 101.7, 60}, .at = {0, 101.7, 0}}, 20);
  EXPECT_NEAR(inside.z, 0, 1.5);
  EXPECT_NEAR(inside.y, 100.5, 0.05);
  EXPECT_LT(world.walk({.eye = {0, 102.2, 0}, .at = {0, 102.2, -60}}, 20).z, -58);
  const Vec3 stopped = world.walk({.eye = {0, 102.2, 0}, .at = {60, 102.2, 0}}, 4);
  EXPECT_NEAR(stopped.x, 2.3, 0.5);
  EXPECT_NEAR(stopped.y, 100.5, 0.5);
}

TEST_F(Caves, AFlightDoesNotPassThroughAWall) {
  world.edit(kBore);
  Controls controls(world.world);
  controls.setMode(ControlMode::Fly);
  controls.setCamera({.eye = {0, 103, 0}, .at = {60, 120, 0}});
  for (int step = 0; step < 60; ++step) {
    world.world->update(step);
    controls.step({.forward = controls.arriving() ? 0.0 : 1.0}, 0.05);
  }
  const Vec3 eye = controls.camera().eye;
  EXPECT_NEAR(glm::length(dvec2(eye.x, eye.y - 102.5)), 2.7, 0.25);
}

TEST_F(Caves, AHoleLetsRaysThroughAndAWalkerKeepsOutOfIt) {
  world.edit(R"({"type":"hole","polygon":[[-4,76],[4,76],[4,84],[-4,84]]})");
  EXPECT_FALSE(world.hit({3.5, 150, 80}, {0, -1, 0}).hit);
  EXPECT_TRUE(world.hit({4.5, 150, 80}, {0, -1, 0}).hit);
  EXPECT_NEAR(world.walk({.eye = {10, 101.7, 80}, .at = {0, 101.7, 80}}, 4).x, 4, 0.4);
}

TEST_F(Caves, AWalkerFollowsAPropUnderTheGroundBeyondItsHole) {
  const auto site = land(true);
  addHut(*site);
  world = EditedWorld(site);
  world.edit(R"({"type":"clear","at":[0,90],"radius":30}
                {"type":"hole","at":[0,88],"radius":2}
                {"type":"prop","model":"hut","at":[0,60],"y":95,"scale":[1,1,16]})");
  const Vec3 feet = world.walk({.eye = {0, 101.7, 92}, .at = {0, 101.7, 0}}, 16);
  // On its roof, which is two metres down.
  EXPECT_LT(feet.z, 50);
  EXPECT_NEAR(feet.y, 98, 0.01);
}

TEST_F(Caves, OnlyTheTreesAtAnOpeningGiveWay) {
  world = EditedWorld(land(true));
  const std::vector<PlacedTree> before = world.trees({0, 100}, 60);
  world.edit(R"({"type":"dig","path":[[0,100,100],[0,85,100]],"radius":12}
                {"type":"dig","path":[[0,85,100],[60,85,100]],"radius":4})");
  const std::vector<PlacedTree> after = world.trees({0, 100}, 60);
  const auto distanceOf = [](const PlacedTree& tree) { return glm::distance(xz(tree.position), dvec2(0, 100)); };
  ASSERT_LT(distanceOf(before.front()), 12);
  EXPECT_GT(distanceOf(after.front()), 12);
  for (const PlacedTree& tree : before) EXPECT_TRUE(distanceOf(tree) < 19 || std::ranges::count(after, tree) == 1);
}

TEST_F(Caves, WhatIsTooLargeOrMalformedIsRefusedWithItsFieldAndLimit) {
  using testing::HasSubstr;
  const auto refusal = [&](const char* line) { return world.tryEdit(line).error().message; };
  EXPECT_THAT(refusal(R"({"type":"dig","at":[0,0,0],"radius":500})"), HasSubstr("radius: it must be from 0.25 to 100"));
  EXPECT_THAT(refusal(R"({"type":"fill","path":[[0,0,0],[0,9000,0]],"radius":50})"),
              HasSubstr("path: it is too large to mesh. It would take 2.9 square kilometres, and the limit is 1."));
  EXPECT_THAT(refusal(R"({"type":"dig","path":[[0,0]],"radius":5})"), HasSubstr("path: a point must be [x, y, z]"));
  EXPECT_THAT(refusal(R"({"type":"light","at":[0,0,0],"color":"red"})"), HasSubstr("color:"));
  EXPECT_THAT(refusal(R"({"type":"hole","radius":5})"), HasSubstr("path: a hole takes"));
}

}  // namespace
}  // namespace farfield::test
