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

INSTANTIATE_TEST_SUITE_P(EveryVersion, Fixture, testing::Range(1U, kFormatVersion + 1));

}  // namespace
}  // namespace farfield::world
