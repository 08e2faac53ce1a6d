#include "editing/edited_world.h"

namespace farfield::test {
namespace {

using testing::IsEmpty, testing::IsSupersetOf;

class Plants : public testing::Test {
 protected:
  static std::vector<PlacedTree> where(std::vector<PlacedTree> trees,
                                       const std::function<bool(const PlacedTree&)>& keep) {
    std::erase_if(trees, std::not_fn(keep));
    return trees;
  }
  static auto beyond(double radius) {
    return [=](const PlacedTree& tree) { return glm::length(xz(tree.position)) > radius; };
  }

  std::shared_ptr<MemorySite> site = landOf({.height = hills, .spacing = dvec2(16)});
  EditedWorld world{site}, bare{site};
};

TEST_F(Plants, TreesReRootOnRaisedGroundAndTheOthersDoNotMove) {
  world.edit(R"({"type":"raise","path":[[0,0]],"radius":80,"amount":9})");
  const auto before = bare.trees({0, 0}, 150), after = world.trees({0, 0}, 150);
  ASSERT_EQ(after.size(), before.size());
  for (size_t i = 0; i < after.size(); ++i) {
    EXPECT_EQ(xz(after[i].position), xz(before[i].position));
    EXPECT_NEAR(after[i].position.y, world.height(xz(after[i].position)), 1e-6);
  }
  EXPECT_GT(after[0].position.y, before[0].position.y + 8);
  EXPECT_EQ(where(after, beyond(80)), where(before, beyond(80)));
}

TEST_F(Plants, ClearEndsAtItsRadius) {
  world.edit(R"({"type":"clear","path":[[0,0]],"radius":100})");
  EXPECT_THAT(world.trees({0, 0}, 99.8), IsEmpty());
  EXPECT_EQ(where(world.trees({0, 0}, 150), beyond(100.2)), where(bare.trees({0, 0}, 150), beyond(100.2)));
}

TEST_F(Plants, ClearCanTakeOneSpeciesOrOneTree) {
  std::vector<PlacedTree> expected = bare.trees({0, 0}, 60);
  world.edit(
      concat(R"({"type":"clear","radius":0.5,"at":[)", expected[7].position.x, ",", expected[7].position.z, "]}"));
  expected.erase(expected.begin() + 7);
  EXPECT_EQ(world.trees({0, 0}, 60), expected);
  world.edit(R"({"type":"clear","path":[[0,0]],"radius":70,"species":"fir"})");
  EXPECT_EQ(world.trees({0, 0}, 60), where(expected, [](const PlacedTree& tree) { return tree.species == 1; }));
}

TEST_F(Plants, ScatterFillsItsShareOfFreePlacesWithItsMixAndKeepsTheirSpacing) {
  world.edit(R"({"type":"clear","path":[[0,0]],"radius":400}
                {"type":"scatter","path":[[0,0]],"radius":380,"species":{"birch":3,"boulder":1},"density":0.4})");
  const std::vector<PlacedTree> trees = world.trees({0, 0}, 220);
  EXPECT_NEAR(double(trees.size()) / (std::numbers::pi * 220 * 220 / 36), 0.4, 0.02);
  EXPECT_NEAR(double(std::ranges::count(trees, 2U, &PlacedTree::species)) / double(trees.size()), 0.25, 0.03);
  for (size_t i = 0; i < 100; ++i) EXPECT_EQ(world.trees(xz(trees[i].position), 1.7).size(), 1);
}

TEST_F(Plants, ScatterMovesNoTreeThatWasThere) {
  world.edit(R"({"type":"scatter","path":[[0,0]],"radius":60,"species":"boulder","density":1})");
  EXPECT_THAT(world.trees({0, 0}, 40), IsSupersetOf(bare.trees({0, 0}, 40)));
  EXPECT_EQ(where(world.trees({0, 0}, 90), beyond(60)), where(bare.trees({0, 0}, 90), beyond(60)));
}

TEST_F(Plants, ScatterKeepsOffCliffsWaterAndRoads) {
  site->manifest.climate.waterLevel = 900;
  EditedWorld shore(site);
  shore.edit(R"({"type":"flatten","path":[[-150,0]],"radius":100,"height":890}
                {"type":"road","path":[[100,-200],[100,200]],"width":6}
                {"type":"scatter","path":[[0,0]],"radius":400,"species":"boulder","density":1})");
  const std::vector<PlacedTree> trees = shore.trees({0, 0}, 190);
  EXPECT_GT(trees.size(), 2000);
  for (const PlacedTree& tree : trees) {
    const dvec2 at = xz(tree.position);
    EXPECT_GT(tree.position.y, 900);
    EXPECT_GT(std::abs(at.x - 100), 3 + 2);
    EXPECT_LT(std::abs(shore.height(at + dvec2(0.5, 0)) - shore.height(at - dvec2(0.5, 0))), 1.6);
  }
}

TEST_F(Plants, ScatteredRocksLeanWithTheSlopeAndTreesStayUpright) {
  world.edit(R"({"type":"ramp","path":[[0,0],[100,0]],"radius":80,"from":1000,"to":1050}
                {"type":"scatter","at":[50,0],"radius":60,"species":["boulder","birch"],"density":1})");
  stream::Site& tiles = world.world->state().site;
  world.trees({50, 0}, 60);
  world::Surface surface = tiles.surface();
  const std::vector<world::Tree> trees =
      world::treesIn(tiles.manifest(), surface, tiles, {{35, -20}, {65, 20}}).value();
  EXPECT_GT(std::ranges::count(trees, 2U, &world::Tree::species), 3);
  for (const world::Tree& tree : trees) {
    const vec3 expected = tree.species == 2 ? glm::normalize(vec3(-0.5f, 1, 0)) : vec3(0, 1, 0);
    EXPECT_LT(glm::distance(tree.leaned({0, 1, 0}), expected), 0.04);
  }
}

TEST_F(Plants, ASingleTreeStandsWhereItIsPutEvenAtTheWorldsEdge) {
  for (const dvec2 at : {dvec2(3.25, -7), dvec2(1024, 1024), dvec2(-1024, 0)}) {
    world.edit(concat(R"({"type":"tree","species":"birch","height":40,"yaw":90,"at":[)", at.x, ",", at.y, "]}"));
    const std::vector<PlacedTree> found = world.trees(at, 0.1);
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(toGlm(found[0].position), dvec3(at.x, world.height(at), at.y));
    EXPECT_NEAR(found[0].height, 40, 1e-3);
    EXPECT_NEAR(found[0].yaw, std::numbers::pi / 2, 1e-3);
  }
}

TEST_F(Plants, ANewRuleHoldsAtOnceAndABadOneIsRefused) {
  Rule rule = must(world.world->rule(Ruled::Species, 0));
  rule.density = 0;
  must(world.world->setRule(Ruled::Species, 0, rule));
  EXPECT_EQ(std::ranges::count(world.trees({0, 0}, 100), 0U, &PlacedTree::species), 0);
  rule.steepest = 91;
  EXPECT_THAT(errorOf(world.world->setRule(Ruled::Species, 0, rule)), testing::StartsWith("slope: "));
}

}  // namespace
}  // namespace farfield::test
