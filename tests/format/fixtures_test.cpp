#include <algorithm>

#include <gtest/gtest.h>

#include "stream/native/site_folder.h"
#include "support/results.h"
#include "world/model.h"

namespace farfield::world {
namespace {

using test::must;

/// The expected values come from tests/fixtures/source.
class Fixture : public testing::TestWithParam<uint32_t> {
 protected:
  std::shared_ptr<stream::SiteFolder> site = must(stream::SiteFolder::open(concat(FIXTURES "/v", GetParam())));
  const Manifest& manifest = site->manifest();
  Surface surface = site->surface();
};

TEST_P(Fixture, HasItsGroundInItsPlace) {
  EXPECT_EQ(manifest.title, "Fixture");
  EXPECT_EQ(manifest.terrain.heights.extent().size(), dvec2(80, 60));
  EXPECT_EQ(manifest.terrain.voids, 1U);
  EXPECT_NEAR(surface.at({15, -5})->height, 100 + 2 * 5.5 + 2.5, 1e-3);
  EXPECT_LT(glm::length(manifest.terrain.georeference->positionOf({3, 0})), 0.01);
  EXPECT_EQ(surface.mask(manifest.species.at(0).rule.mask, {-20, 0}), 0);
  EXPECT_EQ(surface.mask(manifest.species.at(0).rule.mask, {20, 0}), 1);
  EXPECT_NEAR(site->tile(manifest.terrain.drape, {})->at(0, 0, 1), 120 / 255.0, 1e-4);
}

TEST_P(Fixture, HasItsFilesModelsAndTrees) {
  for (const FileRef& file : filesOf(manifest)) must(site->read(file));
  EXPECT_EQ(manifest.layers.at(0).maps.at(0).size, 16);
  EXPECT_EQ(manifest.species.at(0).atlas.grid.frames, 4);
  EXPECT_EQ(must(decodeModel(must(site->read(manifest.species.at(0).model)))).lods.at(0).parts.at(0).indexCount, 12U);

  std::vector<Tree> trees = treesIn(manifest, surface, *site, manifest.terrain.heights.extent()).value();
  EXPECT_GT(std::erase_if(trees, [](const Tree& tree) { return tree.species == 0 && tree.position.x > 0; }), 10U);
  ASSERT_EQ(trees.size(), 2U);
  std::ranges::sort(trees, {}, &Tree::scale);
  EXPECT_LT(glm::distance(trees[0].position, dvec3(-20, 106, -10)), 0.05);
  EXPECT_NEAR(trees[1].scale * manifest.species.at(1).height, 12, 0.05);
}

TEST(FixtureWithEdits, HasEachOfThem) {
  const auto site = must(stream::SiteFolder::open(FIXTURES "/v2"));
  Surface surface = site->surface();
  const auto moved = [&](dvec2 at) { return surface.height(at).value() - surface.sourceHeight(at).value(); };
  EXPECT_NEAR(moved({-34, -24}), 3, 0.01);
  EXPECT_NEAR(surface.height({-22, -24}).value(), 105, 0.005);
  EXPECT_NEAR(surface.height({-34, 4}).value(), 104, 0.005);
  EXPECT_NEAR(surface.height({-28, 25}).value(), surface.height({-28, 27}).value(), 0.005);
  EditReader& edits = *surface.edits();
  EXPECT_EQ(edits.paintAt({-34, -24})->shares[1], 1);
  EXPECT_EQ(edits.paintAt({-28, 26})->road.road->material, 1);
  EXPECT_NE(edits.plantsAt({30, -22})->cleared, 0U);
  EXPECT_NEAR(edits.plantsAt({30, 20})->rates[0], -std::log(0.5), 0.001);
  const std::vector<Tree> single = treesIn(site->manifest(), surface, *site, {{29, -23}, {31, -21}}).value();
  ASSERT_EQ(single.size(), 1U);
  EXPECT_NEAR(single[0].scale, 9.0 / 5, 0.001);
  EXPECT_EQ(site->manifest().edits.counts.size(), 3U);
}

INSTANTIATE_TEST_SUITE_P(EveryVersion, Fixture, testing::Range(1U, kFormatVersion + 1));

}  // namespace
}  // namespace farfield::world
