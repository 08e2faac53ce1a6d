#include "farfield/renderer.h"
#include "renderer/api/world_state.h"
#include "support/gpu_test.h"
#include "support/memory_site.h"

namespace farfield::test {
namespace {

/// Looks down at flat red ground with no sky light, from a host that compiles in the background.
class BackgroundTest : public GpuTest {
 protected:
  void SetUp() override {
    const auto site = std::make_shared<MemorySite>();
    world = std::make_shared<World>(std::make_unique<World::State>(site, site->manifest));
    renderer.emplace(device().raw(), world);
    for (const auto& [key, value] : {std::pair{"ground.color", "#ff0000"},
                                     {"sky", "hemisphere"},
                                     {"shadows", "off"},
                                     {"haze", "0"},
                                     {"anti_aliasing", "off"}}) {
      must(renderer->set(key, value));
    }
  }

  Rgba nextFrame(bool background = true) {
    must(renderer->draw(kCamera, {.color = target_.handle.get()}, {.background = background}));
    return must(gpu::readRaster(device(), target_)).at(8, 8);
  }

  static constexpr Camera kCamera{.eye = {0, 50, 0}, .at = {0, 0, -1}};
  std::shared_ptr<World> world;
  std::optional<Renderer> renderer;

 private:
  gpu::Texture target_ = device().createTexture({.size = {16, 16}, .usage = WGPUTextureUsage_RenderAttachment});
};

TEST_F(BackgroundTest, ReadinessIsEmptyExactlyUntilThereIsAPicture) {
  EXPECT_EQ(nextFrame().r, 0);
  while (renderer->readiness() == Readiness::Empty) {
    EXPECT_TRUE(renderer->needsFrame(kCamera));
    const bool lit = nextFrame().r > 100;
    ASSERT_EQ(lit, renderer->readiness() != Readiness::Empty);
  }
}

TEST_F(BackgroundTest, TheDayPassesFromWhenItIsSetGoingAndDrawingStopsWithIt) {
  const auto drawAt = [&](double seconds) {
    const gpu::Texture target = device().createTexture({.size = {16, 16}, .usage = WGPUTextureUsage_RenderAttachment});
    must(renderer->draw(kCamera, {.color = target.handle.get()}, {.seconds = seconds, .still = true}));
  };
  must(renderer->set("sun.time", "2026-06-21T12:00Z"));
  drawAt(0);
  must(renderer->set("sun.speed", "1440"));
  for (const double seconds : {100, 105, 115}) drawAt(seconds);
  EXPECT_EQ(must(renderer->get("sun.time")), "2026-06-21T18:00:00Z");
  EXPECT_NEAR(renderer->sunlight().solarHour, 18, 0.05);
  must(renderer->set("sun.speed", "0"));
  for (int frame = 0; frame < 50 && renderer->needsFrame(kCamera); ++frame) drawAt(120);
  EXPECT_FALSE(renderer->needsFrame(kCamera));
}

TEST_F(BackgroundTest, QueriesFindTheSeaThatTheSettingsAdd) {
  const auto depth = [&] {
    for (int seconds = 0; !world->waterNow(0, 0); ++seconds) world->update(seconds);
    return world->waterNow(0, 0)->value_or(Water{.depth = 0}).depth;
  };
  must(renderer->set("water.level", "7"));
  EXPECT_EQ(depth(), 0);
  must(renderer->set("water", "on"));
  EXPECT_EQ(depth(), 7);
  must(renderer->set("water", "off"));
  EXPECT_EQ(depth(), 0);
}

TEST_F(BackgroundTest, TheOldPictureIsDrawnUntilASettingsShadersAreCompiled) {
  while (renderer->needsFrame(kCamera)) nextFrame();
  const Rgba before = nextFrame();
  must(renderer->set("ground.color", "#00ff00"));
  must(renderer->set("tone_map", "none"));
  Rgba shown = nextFrame();
  EXPECT_EQ(shown, before);
  while (shown == before) {
    ASSERT_TRUE(renderer->needsFrame(kCamera));
    ASSERT_NE(renderer->readiness(), Readiness::Final);
    shown = nextFrame();
  }
  EXPECT_EQ(shown.r, 0);
  EXPECT_GT(shown.g, 100);
}

TEST_F(BackgroundTest, ASettingShowsAtOnceIfItNeedsNoShaderOrTheHostWaits) {
  while (renderer->needsFrame(kCamera)) nextFrame();
  must(renderer->set("ground.color", "#00ff00"));
  const Rgba green = nextFrame();
  EXPECT_GT(green.g, green.r);
  must(renderer->set("tone_map", "none"));
  EXPECT_EQ(nextFrame(), green);
  EXPECT_NE(nextFrame(false), green);
}

}  // namespace
}  // namespace farfield::test
