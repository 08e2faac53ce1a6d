#include <gmock/gmock.h>

#include "builder/starter/starter_set.h"
#include "import/model/simplify.h"
#include "starter/grounds.h"
#include "starter/models.h"
#include "support/results.h"

namespace farfield::test {
namespace {

using testing::AllOf, testing::Gt, testing::Lt;

/// The mean difference in brightness between a column and the next, plus that between the rows of those numbers.
float stepAfter(const Raster<vec3>& color, int line) {
  const int side = color.size.x, next = (line + 1) % side;
  float sum = 0;
  for (int i = 0; i < side; ++i) {
    sum += std::abs(luminance(color.at(line, i) - color.at(next, i))) +
           std::abs(luminance(color.at(i, line) - color.at(i, next)));
  }
  return sum / float(side);
}

TEST(StarterGrounds, TileAndHaveTheSizesOfTheirRecipes) {
  constexpr int kSide = 256;
  for (const auto& [name, paint, pixels] : starter::kGroundPainters) {
    SCOPED_TRACE(name);
    const starter::Canvas canvas = paint(kSide);
    float largestInside = 0;
    for (int line = 0; line < kSide - 1; ++line)
      largestInside = std::max(largestInside, stepAfter(canvas.maps().color, line));
    EXPECT_LT(stepAfter(canvas.maps().color, kSide - 1), largestInside);

    const builder::MaterialRecipe recipe = builder::materialFrom(concat("starter:", name));
    const auto [low, high] = std::ranges::minmax(canvas.maps().height.pixels);
    EXPECT_EQ(canvas.side(), recipe.tileSize);
    EXPECT_NEAR(high - low, recipe.relief, 0.3 * recipe.relief);
  }
}

TEST(StarterTrees, AreValidMeshesWithinTheTriangleBudget) {
  for (const auto& made :
       {starter::makeSpruce(), starter::makeLarch(), starter::makePine(), starter::makeBeech(), starter::makeBirch()}) {
    const world::Model model = must(made);
    EXPECT_THAT(import::triangleCount(model.lods[0]), AllOf(Gt(3000), Lt(6000)));
    for (const world::Vertex& vertex : model.vertices) {
      ASSERT_NEAR(glm::length(vertex.normal), 1, 1e-3);
      ASSERT_LT(glm::length(vertex.position), 30);
    }
    must(world::decodeModel(world::encodeModel(model)));
  }
}

TEST(StarterTrees, OfWarmLandsHaveTheBuildOfTheRealOnes) {
  struct Build {
    Result<world::Model> (*make)();
    /// In metres, and the range of its width over its height.
    float height;
    vec2 breadth;
  };
  for (const Build& build : std::vector<Build>{{starter::makeCypress, 16, {0.1, 0.3}},
                                               {[] { return starter::makeAcacia(); }, 9, {1.3, 2}},
                                               {[] { return starter::makeHolmOak(); }, 10, {0.9, 1.4}},
                                               {starter::makeScrub, 1.8, {2, 4}},
                                               {starter::makeCactus, 7.5, {0.2, 0.5}},
                                               {starter::makePalm, 17, {0.5, 0.9}},
                                               {starter::makeTreeFern, 5, {0.9, 1.6}},
                                               {[] { return starter::makeRainforestTree(); }, 27, {0.5, 0.9}},
                                               {starter::makeKapok, 40, {0.5, 0.9}}}) {
    SCOPED_TRACE(build.height);
    const world::Model model = must(build.make());
    EXPECT_LT(import::triangleCount(model.lods[0]), 6000);
    vec2 reach(0);
    for (const world::Vertex& vertex : model.vertices) {
      ASSERT_NEAR(glm::length(vertex.normal), 1, 1e-3);
      reach = glm::max(reach, vec2(glm::length(xz(vertex.position)), vertex.position.y));
    }
    EXPECT_NEAR(reach.y, build.height, 0.15 * build.height);
    EXPECT_THAT(2 * reach.x / reach.y, AllOf(Gt(build.breadth.x), Lt(build.breadth.y)));
  }
}

TEST(StarterBoulder, FacesOutwards) {
  const world::Model model = must(starter::makeBoulder());
  for (size_t i = 0; i < model.indices.size(); i += 3) {
    const auto corner = [&](size_t k) { return model.vertices[model.indices[i + k]]; };
    const vec3 face = glm::cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
    ASSERT_GT(glm::dot(face, corner(0).normal + corner(1).normal + corner(2).normal), 0);
  }
}

}  // namespace
}  // namespace farfield::test
