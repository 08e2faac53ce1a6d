#include "impostor/tile_choice.h"

#include <map>

#include "impostor/atlas.layout.h"
#include "support/gpu_test.h"

namespace farfield::impostor {
namespace {

using world::AtlasGrid, world::AtlasLayout;

constexpr std::array kLayouts{AtlasLayout::HemiOctahedral, AtlasLayout::Octahedral, AtlasLayout::AzimuthElevation,
                              AtlasLayout::Ring};

std::vector<AtlasGrid> testedGrids() {
  std::vector<AtlasGrid> grids;
  for (const AtlasLayout layout : kLayouts)
    grids.insert(grids.end(), {AtlasGrid::of(layout), {layout, 5, 4}, {layout, 8, 1}});
  return grids;
}

std::vector<vec3> denseAndAwkwardDirections(const AtlasGrid& grid) {
  std::vector<vec3> directions;
  for (int row = -45; row <= 45; ++row) {
    for (int column = 0; column < 120; ++column)
      directions.push_back(directionAt(float(column) * kPi / 60, float(row) * kPi / 90));
  }
  constexpr std::array kParts{0.0f, -0.0f, 1e-8f, -1e-8f, 1e-3f, -1e-3f, 0.5f, -0.5f, 1.0f, -1.0f};
  for (size_t i = 0; i < 1000; ++i) {
    const vec3 v(kParts[i % 10], kParts[i / 10 % 10], kParts[i / 100]);
    if (glm::length(v) > 0.1f) directions.push_back(glm::normalize(v));
  }
  for (int tile = 0; tile < grid.tileCount(); ++tile) directions.push_back(tileDirection(grid, tile));
  return directions;
}

/// The largest difference in the weight of any one tile.
float disagreement(const TileChoice& a, const TileChoice& b) {
  std::map<uint32_t, float> weights;
  for (int i = 0; i < 4; ++i) {
    weights[a.tiles[i]] += a.weights[i];
    weights[b.tiles[i]] -= b.weights[i];
  }
  float largest = 0;
  for (const auto& [tile, weight] : weights) largest = std::max(largest, std::abs(weight));
  return largest;
}

vec3 meanDirection(const AtlasGrid& grid, const TileChoice& choice) {
  vec3 sum(0);
  for (int i = 0; i < 4; ++i) sum += choice.weights[i] * tileDirection(grid, int(choice.tiles[i]));
  return sum;
}

class TileChoiceOnGpu : public test::GpuTest {
 protected:
  struct Question {
    wgsl::AtlasGrid grid;
    vec4 toEye;
  };
  struct Answer {
    TileChoice three, four;
    uvec4 nearest;
  };

  static void expectAgreement(const AtlasGrid& grid, bool anyLayout) {
    std::vector<Question> questions;
    for (const vec3 toEye : denseAndAwkwardDirections(grid)) {
      questions.push_back({{uint32_t(grid.layout), uint32_t(grid.frames), uint32_t(grid.rows)}, vec4(toEye, 0)});
    }
    gpu::Scope scope;
    scope.define("ATLAS_ANY_LAYOUT", anyLayout);
    const auto answers = evaluate<Answer>(R"(#include "impostor/tile_choice.wgsl"
        struct Question { grid: AtlasGrid, toEye: vec3f }
        struct Answer { three: TileChoice, four: TileChoice, nearest: u32 }
        fn evaluate(q: Question) -> Answer {
          return Answer(threeTiles(q.grid, q.toEye), fourTiles(q.grid, q.toEye), nearestTile(q.grid, q.toEye));
        })",
                                          "Question", "Answer", questions, &scope);
    for (size_t i = 0; i < answers.size(); ++i) {
      const vec3 toEye = questions[i].toEye;
      const auto where = [&] {
        return concat("layout ", int(grid.layout), " from ", toEye.x, ", ", toEye.y, ", ", toEye.z);
      };
      // WGSL promises no more of asin and atan2.
      ASSERT_LT(disagreement(answers[i].three, threeTiles(grid, toEye)), 0.005f) << where();
      ASSERT_LT(disagreement(answers[i].four, fourTiles(grid, toEye)), 0.005f) << where();
      ASSERT_TRUE(isNearestCloseBy(grid, toEye, answers[i].nearest.x)) << where();
    }
  }

  /// Halfway between two tiles, either is right.
  static bool isNearestCloseBy(const AtlasGrid& grid, vec3 toEye, uint32_t tile) {
    for (int i = 0; i < 27; ++i) {
      const vec3 nudge = vec3((ivec3(i, i / 3, i / 9) + 1) % 3 - 1) * vec3(3e-4f, 5e-4f, 7e-4f);
      if (nearestTile(grid, i == 0 ? toEye : glm::normalize(toEye + nudge)) == tile) return true;
    }
    return false;
  }
};

TEST_F(TileChoiceOnGpu, AgreesWithTheCpuAtFoldsPolesAndSignedZeros) {
  for (const AtlasGrid& grid : testedGrids()) expectAgreement(grid, true);
  expectAgreement({}, false);
}

TEST(TileChoice, ALevelViewGetsOnlyLevelTilesByDefault) {
  for (const AtlasLayout layout : kLayouts) {
    const AtlasGrid grid = AtlasGrid::of(layout);
    for (int step = 0; step < 1440; ++step) {
      const vec3 toEye = directionAt(float(step) * kPi / 720, step % 2 == 0 ? 0.0f : -0.0f);
      ASSERT_EQ(tileDirection(grid, int(nearestTile(grid, toEye))).y, 0) << int(layout) << " " << step;
      const TileChoice choice = threeTiles(grid, toEye);
      for (int i = 0; i < 3; ++i) ASSERT_NEAR(choice.weights[i] * tileDirection(grid, int(choice.tiles[i])).y, 0, 1e-5);
    }
  }
}

TEST(TileChoice, AViewAlongATileGetsThatDirectionAlone) {
  for (const AtlasGrid& grid : testedGrids()) {
    for (int tile = 0; tile < grid.tileCount(); ++tile) {
      const vec3 toEye = tileDirection(grid, tile);
      EXPECT_LT(glm::distance(tileDirection(grid, int(nearestTile(grid, toEye))), toEye), 1e-5f);
      EXPECT_LT(glm::distance(meanDirection(grid, threeTiles(grid, toEye)), toEye), 1e-4f);
      EXPECT_LT(glm::distance(meanDirection(grid, fourTiles(grid, toEye)), toEye), 1e-4f);
    }
  }
}

TEST(TileChoice, TheBlendFollowsTheViewWithinThreeDegrees) {
  for (const AtlasLayout layout : {AtlasLayout::HemiOctahedral, AtlasLayout::Octahedral}) {
    const AtlasGrid grid = AtlasGrid::of(layout);
    for (const vec3 toEye : denseAndAwkwardDirections(grid)) {
      if (toEye.y < 0 && layout == AtlasLayout::HemiOctahedral) continue;
      ASSERT_GT(glm::dot(glm::normalize(meanDirection(grid, threeTiles(grid, toEye))), toEye),
                std::cos(glm::radians(3.0f)));
    }
  }
}

TEST(TileChoice, FiveRowsLieAtZeroThirtySixAndSeventyTwoDegrees) {
  const AtlasGrid grid = AtlasGrid::of(AtlasLayout::AzimuthElevation);
  for (int row = 0; row < 5; ++row) {
    EXPECT_NEAR(glm::degrees(std::asin(tileDirection(grid, row * grid.frames).y)), 72 - 36 * row, 1e-3);
  }
}

}  // namespace
}  // namespace farfield::impostor
