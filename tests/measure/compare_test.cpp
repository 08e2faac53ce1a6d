#include "builder/build.h"
#include "core/hash.h"
#include "measure/scenes.h"
#include "reference/compare/figures.h"
#include "reference/compare/popping.h"
#include "support/gpu_test.h"

namespace farfield::test {
namespace {

constexpr uvec2 kSmallPicture{160, 90};

/// Draws a traced site under the same light, without anti-aliasing.
class Comparing : public GpuTest {
 protected:
  using Changes = std::map<std::string, std::string>;

  static auto withProber(TracedSite& traced, const Changes& changes, const auto& use) {
    const auto offscreen = must(renderer::Offscreen::open(device(), traced.folder.path()));
    offscreen->settings = traced.settings;
    reference::standStill(offscreen->settings);
    must(offscreen->set("anti_aliasing", "off"));
    for (const auto& [key, value] : changes) must(offscreen->set(key, value));
    reference::FrameProber prober(device(), *offscreen, kSmallPicture);
    return must(use(prober));
  }

  static reference::Figures figures(TracedSite& traced, const Camera& camera, const Changes& changes) {
    const auto capture = withProber(
        traced, changes, [&](auto& prober) { return reference::capture(prober, camera, traced.site->surface()); });
    return reference::compare(capture, traced.trace(camera, kSmallPicture, 4, traced.folder / "references")).overall;
  }

  static reference::Popping popping(TracedSite& traced, Camera camera, dvec3 step, const Changes& changes) {
    std::vector<Camera> cameras;
    for (int i = 0; i < 16; ++i) {
      cameras.push_back(camera);
      camera.eye = toVec3(toGlm(camera.eye) + step);
      camera.at = toVec3(toGlm(camera.at) + step);
    }
    const reference::Shots shots{int(cameras.size()), [&](int frame) { return cameras[frame]; }};
    return withProber(traced, changes, [&](auto& prober) { return reference::measurePopping(prober, shots); });
  }
};

TEST_F(Comparing, CobblesTooSmallToTraceKeepTheirBrightnessWithTheSunBehindTheEye) {
  MemorySite level;
  TracedSite cobbles([&](const std::filesystem::path& folder) {
    world::SourceMaps maps{.color = Raster<vec3>(ivec2(128), vec3(0.5f)), .height = Raster<float>(ivec2(128))};
    for (int i = 0; i < 128 * 128; ++i) {
      const vec2 inStone = (vec2(ivec2(i, i / 128) % 16) - 7.5f) / 8.0f;
      maps.height.pixels[size_t(i)] = std::max(1 - glm::dot(inStone, inStone), 0.0f);
    }
    const auto writer = must(builder::SiteWriter::open(folder));
    const builder::MaterialRecipe recipe{
        .name = "cobbles", .tileSize = 1.6f, .relief = 0.05f, .rawHeights = true, .paving = true};
    level.manifest.layers = {must(builder::buildMaterial(recipe, 1, [&] { return Result(maps); }, *writer))};
    level.writeTo(folder);
  });
  cobbles.settings.material.ground = material::Settings().ground;
  const Camera awayFromSun{.eye = {0, 10, 0}, .at = {100, 0, 13}, .fovY = 4};
  EXPECT_NEAR(figures(cobbles, awayFromSun, {}).luminanceRatio.value(), 1, 0.1);
}

TracedSite rollingHills() {
  const auto height = [](dvec2 p) {
    return 300 * valueNoise(p / 900.0, 1) + 60 * valueNoise(p / 210.0, 2) + 15 * valueNoise(p / 70.0, 3);
  };
  return TracedSite(MemorySite({.height = height, .samples = ivec2(513), .spacing = dvec2(25)}));
}

constexpr Camera kOverHills{.eye = {0, 700, 4000}, .at = {0, 0, 1500}, .fovY = 25};

TEST_F(Comparing, LevelGroundHasNoErrorAndNoPopping) {
  TracedSite level(MemorySite({.spacing = dvec2(2000)}));
  level.settings.curvature = true;
  const Camera camera{.eye = {0, 300, 0}, .at = {0, 0, -300}};
  const auto still = figures(level, camera, {});
  EXPECT_LT(*still.colorRmse, 0.004);
  EXPECT_NEAR(*still.luminanceRatio, 1, 0.01);
  EXPECT_LT(*still.terrainErrorPx, 0.2);
  level.settings.curvature = false;
  const auto moving = popping(level, camera, {3, 1, -5}, {});
  EXPECT_LT(moving.groundPx->worst, 0.02);
  EXPECT_LT(moving.picture->worst, 0.002);
}

TEST_F(Comparing, ALargePixelErrorMakesTheTerrainErrorAndTheColourErrorWorse) {
  TracedSite hills = rollingHills();
  const auto fine = figures(hills, kOverHills, {}), coarse = figures(hills, kOverHills, {{"pixel_error", "16"}});
  EXPECT_LT(*fine.terrainErrorPx, 1);
  EXPECT_GT(*coarse.terrainErrorPx, 2 * *fine.terrainErrorPx);
  EXPECT_GT(*coarse.colorRmse, *fine.colorRmse);
}

TEST_F(Comparing, TheGroundPopsWithoutGeomorphing) {
  TracedSite hills = rollingHills();
  for (const char* mode : {"cdlod", "clipmap"}) {
    const auto worstStep = [&](const char* geomorph) {
      const Changes changes{{"terrain.mode", mode}, {"pixel_error", "4"}, {"terrain.geomorph", geomorph}};
      return popping(hills, kOverHills, {0, 0, -40}, changes).groundPx->worst;
    };
    EXPECT_GT(worstStep("off"), 2 * worstStep("on")) << mode;
  }
}

TEST_F(Comparing, GroundThatComesOutFromBehindACrestIsNoPopping) {
  const auto swell = [](dvec2 p) { return 1.5 * std::cos(p.y / 12); };
  TracedSite dunes(MemorySite({.height = swell, .samples = ivec2(129), .spacing = dvec2(5)}));
  const Camera camera{.eye = {0, 2.2, 100}, .at = {0, -20, 0}};
  EXPECT_LT(popping(dunes, camera, {0, 0, -14}, {}).groundPx->worst, 1);
}

/// Trees that look different from every side, on level ground.
TracedSite lopsidedForest() {
  world::Model tree;
  for (int i = 0; i < 6; ++i) {
    const vec3 out(std::cos(2.4f * float(i)), 0, std::sin(2.4f * float(i)));
    addQuad(tree, 2.5f * out + vec3(0, 1.5f + 1.5f * float(i), 0), 2.0f * out, {0, 1.5f, 0});
  }
  tree.materials[0].color = {0.05f, 0.15f, 0.03f, 1};
  builder::Recipe recipe{.terrain = {.generated = {[](dvec2) { return 0.0f; }, 10}, .generatedSize = dvec2(400)}};
  recipe.species = {
      {.generated = {1, [&] { return Result(tree); }}, .impostor = {.frames = 8, .tileSize = 32}, .spacing = 16}};
  return TracedSite([&](const std::filesystem::path& folder) { must(builder::buildSite(recipe, folder)); });
}

TEST_F(Comparing, ImpostorsPopAndStrayWithoutBlending) {
  TracedSite forest = lopsidedForest();
  const Camera camera{.eye = {0, 30, 40}, .at = {0, 0, 0}};
  const Changes blended{{"forest.meshes", "off"}}, single{{"forest.meshes", "off"}, {"impostor.blend", "single"}};
  EXPECT_GT(popping(forest, camera, {0.1, 0, 0}, single).picture->worst,
            1.5 * popping(forest, camera, {0.1, 0, 0}, blended).picture->worst);
  const auto good = figures(forest, camera, blended);
  EXPECT_NEAR(*good.vegetationCoverageRatio, 1, 0.1);
  EXPECT_GT(*figures(forest, camera, single).colorRmse, *good.colorRmse);
}

}  // namespace
}  // namespace farfield::test
