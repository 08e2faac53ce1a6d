#include <gmock/gmock.h>

#include "farfield/renderer.h"
#include "renderer/api/world_state.h"
#include "support/gpu_test.h"
#include "support/memory_site.h"

namespace farfield::test {
namespace {

/// Looks north from 10 m up, at a ridge of 30 m that is 200 m away.
class Projecting : public GpuTest {
 protected:
  static double ridge(dvec2 p) { return 30 * std::exp(-std::pow((p.y + 200) / 40, 2)); }

  void SetUp() override {
    const auto site = std::make_shared<MemorySite>(TerrainSketch{.height = ridge, .samples = {257, 257}});
    renderer.emplace(device().raw(), std::make_shared<World>(std::make_unique<World::State>(site, site->manifest)));
    for (const char* key : {"shadows", "anti_aliasing"}) must(renderer->set(key, "off"));
    must(renderer->set("sky", "hemisphere"));
  }

  void draw() {
    const Camera camera{.eye = {0, 10, 0}, .at = {0, 10, -1}, .fovY = 90};
    while (renderer->needsFrame(camera)) must(renderer->draw(camera, {target_.handle.get()}, {.still = true}));
  }

  std::vector<bool> hidden(const std::vector<Vec3>& points) {
    std::optional<std::vector<Projection>> answer;
    renderer->project(points, [&](const auto& given) { answer = must(given); });
    while (!answer) must(gpu::readRaster(device(), target_));
    std::vector<bool> flags;
    for (const Projection& point : *answer) flags.push_back(point.hidden);
    return flags;
  }

  std::optional<Renderer> renderer;

 private:
  gpu::Texture target_ = device().createTexture({"target",
                                                 WGPUTextureFormat_RGBA8Unorm,
                                                 {200, 100},
                                                 WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc});
};

TEST_F(Projecting, APointIsWherePerspectivePutsIt) {
  EXPECT_FALSE(renderer->projectNow({0, 0, -1}));
  draw();
  const Projection point = must(renderer->projectNow({20, 15, -20}));
  EXPECT_NEAR(point.u, 0.75, 1e-5);
  EXPECT_NEAR(point.v, 0.375, 1e-5);
  EXPECT_NEAR(point.distance, std::sqrt(825), 1e-4);
  EXPECT_TRUE(point.inView);
  const Projection behind = must(renderer->projectNow({20, 15, 20}));
  EXPECT_FALSE(behind.inView);
  EXPECT_GT(behind.u, 0.5);
  EXPECT_FALSE(renderer->projectNow({NAN, 0, 0}));
}

TEST_F(Projecting, TheGroundHidesWhatIsBehindItButNotWhatLiesOnIt) {
  draw();
  EXPECT_THAT(hidden({{0, 5, -400}, {0, 90, -400}, {0, -5, -30}, {0, 10, 5}, {500, 10, -5}}),
              testing::ElementsAre(true, false, true, true, true));
  std::vector<Vec3> onIt;
  for (int z = -15; z > -190; z -= 2) onIt.push_back({z / 3.0, ridge({0, z}), double(z)});
  EXPECT_THAT(hidden(onIt), testing::Each(false));
  EXPECT_TRUE(hidden({}).empty());
}

}  // namespace
}  // namespace farfield::test
