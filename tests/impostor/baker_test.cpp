#include "impostor/native/bake_now.h"
#include "impostor/tile_choice.h"
#include "shapes.h"
#include "support/gpu_test.h"

namespace farfield::impostor {
namespace {

using test::errorOf, test::must;
using testing::HasSubstr;

class Baker : public test::GpuTest {
 protected:
  static constexpr BakeOptions kSmall{.grid = {.frames = 5}, .tilePixels = 32};

  static Baked baked(world::Model model, const BakeOptions& options = kSmall) {
    return must(bakeNow(device(), model, options));
  }

  /// Calls `visit(tile, place from -1 to 1 with y up, texel of the atlas)`.
  static void forEachTexel(const Baked& baked, const auto& visit) {
    const int side = baked.maps.tilePixels;
    for (int tile = 0; tile < baked.atlas.grid.tileCount(); ++tile) {
      for (int i = 0; i < side * side; ++i) {
        const ivec2 inTile(i % side, i / side);
        visit(tile, ((vec2(inTile) + 0.5f) / float(side) * 2.0f - 1.0f) * vec2(1, -1),
              baked.atlas.grid.cellOf(tile) * side + inTile);
      }
    }
  }
};

TEST_F(Baker, EachTexelOfABallHoldsItsTrueDepthAndNormal) {
  const Baked result = baked(test::ball({40, 3, -7}, 2, {0.2f, 0.4f, 0.1f}));
  int checked = 0;
  forEachTexel(result, [&](int tile, vec2 place, ivec2 at) {
    if (glm::length(place) > 0.7f) return;
    const ViewAxes axes = ViewAxes::from(tileDirection(result.atlas.grid, tile));
    const float depth = float(result.maps.shape.at(at.x, at.y).x) / 127.5f - 1;
    const vec3 point =
        result.atlas.centre + result.atlas.radius * (axes.right * place.x + axes.up * place.y + axes.toEye * depth);
    const vec3 normal = vec3(result.maps.normal.at(at.x, at.y)) / 127.5f - 1.0f;
    ASSERT_LT(glm::distance(point, vec3(40, 3, -7) + 2.0f * normal), 0.08f);
    ASSERT_NEAR(albedoOf(result.maps.color.at(at.x, at.y)).g, 0.4f, 0.01f);
    ASSERT_NEAR(result.maps.shape.at(at.x, at.y).y, 0.8 * 255, 1);
    ++checked;
  });
  EXPECT_GT(checked, 9000);
}

TEST_F(Baker, AnUprightEdgeIsPlacedToATenthOfATexel) {
  for (const float halfWidth : {2.13f, 2.3f, 2.48f, 2.71f, 2.88f}) {
    world::Model model;
    test::addPanel(model, {0, 0, 0}, {halfWidth, 0, 0}, {0, 5, 0}, {});
    // A texel is a metre wide, and the first tile looks squarely at the panel.
    const Baked result = baked(model, {{world::AtlasLayout::Ring, 3}, 16, 3, Sphere{vec3(0), 8}});
    for (const int x : {5, 10}) EXPECT_NEAR(result.maps.color.at(x, 8).a / 255.0, halfWidth - 2, 0.053);
  }
}

TEST_F(Baker, ABallIsSolidAndThinNeedlesAreNot) {
  EXPECT_GT(baked(test::ball({0, 0, 0}, 1)).atlas.solidity, 0.9f);
  EXPECT_LT(baked(test::needleTree()).atlas.solidity, 0.3f);
}

TEST_F(Baker, ABallsSilhouetteIsADiscFromEveryElevation) {
  for (const world::Silhouette& seen : baked(test::ball({0, 5, 0}, 2)).atlas.silhouettes) {
    EXPECT_NEAR(seen.area, kPi * 4, 0.25);
    EXPECT_LT(glm::distance(seen.normal, vec3(0, 0, 2.0f / 3)), 0.02f);
    EXPECT_NEAR(seen.albedo.r, 0.5, 0.01);
    EXPECT_GT(seen.occlusion, 0.97f);
    EXPECT_GT(seen.height, 4.95f);
    EXPECT_LT(seen.height, 5 + 2 * 2.0f / 3 + 0.05f);
  }
}

TEST_F(Baker, TheTopOfAPanelIsItsHighestFifth) {
  world::Model model;
  test::addPanel(model, {0, 5, 0}, {2, 0, 0}, {0, 5, 0}, {});
  const world::Atlas atlas = baked(model).atlas;
  EXPECT_NEAR(atlas.top.area / atlas.silhouettes[0].area, 0.2, 0.035);
  EXPECT_NEAR(atlas.top.height, 9, 0.2);
}

TEST_F(Baker, APanelUnderAWideLidSeesLittleSky) {
  world::Model model;
  test::addPanel(model, {0, 0, 0}, {0.5f, 0, 0}, {0, 0, -0.5f}, {});
  model.materials[0].twoSided = false;
  test::addPanel(model, {0, 1, 0}, {5, 0, 0}, {0, 0, -5}, {});
  must(bakeNow(device(), model, kSmall));
  // The lid hides all but 3% of the cosine-weighted sky.
  EXPECT_LT(model.vertices.front().occlusion, 0.1 * 255);
  EXPECT_GT(model.vertices.back().occlusion, 0.95 * 255);
}

TEST_F(Baker, ALeaningModelFarFromItsOriginIsNotClipped) {
  world::Model model = test::ball({300, 0, 0}, 20);
  test::addBall(model, {420, 900, 260}, 90, {1, 0, 0});
  const Baked result = baked(model);
  forEachTexel(result, [&](int, vec2 place, ivec2 at) {
    if (std::max(std::abs(place.x), std::abs(place.y)) > 0.96f) ASSERT_EQ(result.maps.color.at(at.x, at.y).a, 0);
  });
  EXPECT_NEAR(result.atlas.silhouettes[0].area, kPi * (20 * 20 + 90 * 90), 1000);
}

TEST_F(Baker, ColourUnderZeroAlphaLeavesNoHaloAndEmptyTexelsArePadded) {
  for (AtlasMaps maps = baked(test::needleTree({255, 0, 255, 0})).maps; maps.tilePixels >= 4; maps = halved(maps)) {
    for (const Rgba texel : maps.color.pixels) ASSERT_LT(glm::distance(vec3(texel), vec3(60, 140, 40)), 4);
  }
}

TEST_F(Baker, OutlinesHoldEveryCoveredTexelAndLittleMoreThanHalfOfAConesTile) {
  const Baked result = baked(test::needleTree());
  double inside = 0, all = 0;
  forEachTexel(result, [&](int tile, vec2 place, ivec2 at) {
    const world::TileOutline outline = result.atlas.outline(tile);
    const vec2 point = (place + 1.0f) * 127.5f;
    const vec2 low = point - vec2(outline.bounds[0], outline.bounds[1]),
               high = vec2(outline.bounds[2], outline.bounds[3]) - point;
    const std::array fromCorners{high, vec2(low.x, high.y), low, vec2(high.x, low.y)};
    bool held = std::min({low.x, low.y, high.x, high.y}) >= 0;
    for (size_t i = 0; i < 4; ++i) {
      const vec2 cut(outline.cutWidths[i], outline.cutHeights[i]);
      held = held && fromCorners[i].x * cut.y + fromCorners[i].y * cut.x >= cut.x * cut.y;
    }
    ASSERT_TRUE(held || result.maps.color.at(at.x, at.y).a == 0);
    inside += held ? 1 : 0;
    ++all;
  });
  EXPECT_LT(inside / all, 0.55);
}

TEST_F(Baker, AModelThatShowsNothingIsAnErrorAndNotABlankAtlas) {
  world::Model empty, clear;
  test::addPanel(clear, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {.color = {1, 1, 1, 0}, .alphaCutoff = 0.5f});
  EXPECT_THAT(errorOf(bakeNow(device(), empty, kSmall)), HasSubstr("no triangles"));
  EXPECT_THAT(errorOf(bakeNow(device(), clear, kSmall)), HasSubstr("fully transparent"));
}

TEST_F(Baker, ADamagedImageIsAnError) {
  world::Model model = test::needleTree();
  model.images[0].resize(20);
  EXPECT_THAT(errorOf(bakeNow(device(), model, kSmall)), HasSubstr("WebP"));
}

TEST_F(Baker, SizesPastTheLimitsAreRefused) {
  world::Model model = test::ball({0, 0, 0}, 1);
  EXPECT_THAT(errorOf(bakeNow(device(), model, {.tilePixels = 100})), HasSubstr("power of two"));
  EXPECT_THAT(errorOf(bakeNow(device(), model, {.tilePixels = 1024})), HasSubstr("12288 x 12288"));
  EXPECT_THAT(errorOf(bakeNow(device(), model, {.grid = {.frames = 1}})), HasSubstr("3 to 64 frames"));
}

}  // namespace
}  // namespace farfield::impostor
