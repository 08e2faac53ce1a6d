#include "renderer/native/offscreen.h"
#include "support/gpu_test.h"
#include "support/memory_site.h"

namespace farfield::test {
namespace {

constexpr uvec2 kSize{160, 90};
constexpr Camera kKneeling{{0, 0.8, 0}, {0, 0, -2}};

class CoverTest : public GpuTest {
 protected:
  CoverTest() {
    memory->manifest.layers.push_back({.meanColor = {0.1f, 0.13f, 0.04f}, .cover = world::GroundCover::Grass});
  }

  Image draw(bool covered, const Camera& camera = kKneeling) {
    renderer::Offscreen offscreen(device(), memory, memory->manifest);
    must(offscreen.set("shadows", "off"));
    must(offscreen.set("anti_aliasing", "off"));
    must(offscreen.set("sky", "hemisphere"));
    // As many sprigs as a picture four times as wide would get.
    must(offscreen.set("pixel_error", "0.25"));
    must(offscreen.set("ground_cover", covered ? "on" : "off"));
    must(offscreen.set("ground", ground));
    Image picture = must(offscreen.render(camera, kSize));
    animated = offscreen.scene.animated();
    return picture;
  }

  /// The share of pixels that the cover changes, in the picture's left half and in its right.
  vec2 changedShares(const Camera& camera = kKneeling) {
    const Image bare = draw(false, camera), covered = draw(true, camera);
    vec2 counts(0);
    for (size_t i = 0; i < bare.pixels.size(); ++i) {
      counts[i % kSize.x < kSize.x / 2 ? 0 : 1] += bare.pixels[i] == covered.pixels[i] ? 0 : 1;
    }
    return 2.0f * counts / float(bare.pixels.size());
  }

  std::shared_ptr<MemorySite> memory = std::make_shared<MemorySite>(
      TerrainSketch{.spacing = dvec2(0.25), .masks = {[](dvec2 p) { return p.x > -0.6 ? 1.0 : 0.0; }}});
  std::string ground = "layers";
  bool animated = false;
};

TEST_F(CoverTest, GrassStandsOnItsOwnLayerAlone) {
  memory->manifest.layers.push_back({.rule = {.mask = 0}, .border = 0});
  const vec2 changed = changedShares();
  EXPECT_GT(changed.x, 0.05);
  EXPECT_LT(changed.y, 0.002);
  EXPECT_TRUE(animated);
}

TEST_F(CoverTest, GrassKeepsTheBrightnessOfTheGround) {
  const auto brightness = [](const Image& picture) {
    double sum = 0;
    for (const Rgba& pixel : std::span(picture.pixels).last(picture.pixels.size() / 2)) {
      sum += luminance(linearFromSrgb(vec3(pixel) / 255.0f));
    }
    return sum;
  };
  EXPECT_NEAR(brightness(draw(true)) / brightness(draw(false)), 1, 0.1);
}

TEST_F(CoverTest, TussocksStandBeyondTheLastBlades) {
  memory = std::make_shared<MemorySite>();
  memory->manifest.layers.push_back(
      {.variation = 0, .meanColor = {0.1f, 0.13f, 0.04f}, .cover = world::GroundCover::Grass});
  const vec2 changed = changedShares({.eye = {0, 45, 0}, .at = {0, 0, -45}, .fovY = 25});
  EXPECT_THAT(changed.x + changed.y, testing::AllOf(testing::Gt(0.02), testing::Lt(1)));
}

TEST_F(CoverTest, StonesLieStill) {
  memory->manifest.layers[0].cover = world::GroundCover::Stones;
  EXPECT_GT(changedShares().x, 0.02);
  EXPECT_FALSE(animated);
}

TEST_F(CoverTest, NothingIsDrawnFromTheAirOrOnPlainGround) {
  memory->manifest.layers[0].variation = 0;
  EXPECT_EQ(changedShares({{0, 300, 0}, {0, 0, -2}}), vec2(0));
  EXPECT_FALSE(animated);
  ground = "plain";
  EXPECT_EQ(changedShares(), vec2(0));
}

TEST_F(CoverTest, GrassGrowsBelowTheWatersLevelOnlyOnDryLand) {
  memory->manifest.climate.waterLevel = 0.01f;
  memory->manifest.climate.dryMask = 0;
  const vec2 changed = changedShares({{-0.6, 0.8, 0}, {-0.6, 0, -2}});
  EXPECT_GT(changed.y, 0.05);
  EXPECT_LT(changed.x, 0.2 * changed.y);
}

}  // namespace
}  // namespace farfield::test
