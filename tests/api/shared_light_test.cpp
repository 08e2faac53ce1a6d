#include <glm/gtc/matrix_transform.hpp>

#include "farfield/renderer.h"
#include "renderer/api/world_state.h"
#include "support/gpu_test.h"
#include "support/memory_site.h"

namespace farfield::test {
namespace {

/// A host with no objects to draw: it asks shared_light.wgsl about points. A ridge 200 m high runs along x = 400, and
/// the ground falls to -20 m in the west.
class SharedLightTest : public GpuTest {
 protected:
  static constexpr uint32_t kSide = 64, kMapSide = 256;

  void SetUp() override {
    const auto height = [](dvec2 p) {
      return 200 * std::exp(-std::pow((p.x - 400) / 60, 2)) - 20 * glm::smoothstep(100.0, 140.0, -p.x);
    };
    const auto site = std::make_shared<MemorySite>(TerrainSketch{.height = height, .spacing = dvec2(16)});
    renderer.emplace(device().raw(), std::make_shared<World>(std::make_unique<World::State>(site, site->manifest)));
    set({{"ground.color", "#808080"},
         {"anti_aliasing", "off"},
         {"resolution", "1"},
         {"shadows.map_size", "256"},
         {"sun.azimuth", "90"},
         {"sun.elevation", "45"},
         {"sky.clouds", "0"},
         {"world_edge", "cut"}});
    target.shared = {numbers_.handle.get(), table_.handle.get(), water_.handle.get(), shadows_.handle.get()};
  }

  void set(std::initializer_list<std::pair<const char*, const char*>> settings) {
    for (const auto& [key, value] : settings) must(renderer->set(key, value));
  }

  static gpu::Texture texture(WGPUTextureFormat format, uvec2 size, uint32_t layers = 0) {
    return device().createTexture(
        {.format = format, .size = size, .usage = WGPUTextureUsage_RenderAttachment, .layers = layers});
  }

  /// Gives the linear colour in the middle of the picture.
  vec3 draw(const Camera& view) {
    camera = view;
    do {
      must(renderer->draw(camera, target, {.still = true}));
    } while (renderer->readiness() != Readiness::Final);
    return gpu::valuesOf<vec4>(must(gpu::readNow(device(), color_)))[kSide * kSide / 2 + kSide / 2];
  }

  float meanGreen() {
    float sum = 0;
    for (const vec4 pixel : gpu::valuesOf<vec4>(must(gpu::readNow(device(), color_)))) sum += pixel.g;
    return sum / (kSide * kSide);
  }

  /// `expression` has the type vec3f, and may use the position `p`.
  vec3 ask(const std::string& expression, dvec3 place) {
    gpu::Scope scope;
    scope.set("n", numbers_).set("t", table_).set("w", water_).set("s", shadows_);
    scope.set("b", device().createSampler({}));
    const std::string source = concat(sharedLightWgsl(), R"(
      var n: texture_2d<u32>; var t: texture_2d<f32>; var w: texture_2d<f32>; var s: texture_depth_2d_array;
      var b: sampler;
      fn evaluate(x: vec4f) -> vec4f { let p = x.xyz; return vec4f()",
                                      expression, ", 0.0); }");
    return evaluate<vec4>(source, "vec4f", "vec4f", std::vector{vec4(place - toGlm(camera.eye), 0)}, &scope)[0];
  }

  float sunAt(dvec3 place) { return ask("vec3f(farfieldSunlight(p, vec3f(0.0, 1.0, 0.0), n, t, b, s))", place).x; }

  /// What the eye gets of level ground's own material at a place.
  vec3 greyAt(dvec3 place) {
    const Sunlight light = renderer->sunlight();
    const dvec3 sun = toGlm(light.sun) * light.toSun.y / double(kPi);
    return ask(concat("farfieldToneMapped(farfieldSeen(0.2159 * (vec3f(", sun.r, ",", sun.g, ",", sun.b,
                      ") * farfieldSunlight(p, vec3f(0.0, 1.0, 0.0), n, t, b, s) + farfieldSkylight(p, n, t, b) * "
                      "farfieldSky(vec3f(0.0, 1.0, 0.0), 1.0, t, b)), p, n, t, b, w), n)"),
               place);
  }

  /// Draws a level disc of 10 m radius in each of the views, as a host would.
  void castDisc(const Camera& view, dvec3 middle) {
    device().pipelines().addFile("disc.wgsl", R"(
      var<uniform> clipFromDisc: mat4x4f;
      @vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
        let angle = f32(i / 3u + i % 3u) * 0.19635;
        return clipFromDisc * vec4f(vec3f(cos(angle), 0.0, sin(angle)) * select(10.0, 0.0, i % 3u == 2u), 1.0);
      })");
    const auto views = renderer->casterViews(view);
    gpu::Commands commands(device());
    for (size_t i = 0; i < views.size(); ++i) {
      const auto& [along, half] = views[i];
      const double depth = glm::distance(toGlm(along.eye), toGlm(along.at));
      const glm::dmat4 clip = glm::orthoRH_ZO(-half, half, -half, half, target.reversedDepth ? depth : 0,
                                              target.reversedDepth ? 0 : depth) *
                              glm::lookAt(toGlm(along.eye) - middle, toGlm(along.at) - middle, toGlm(along.up));
      casters_[i] = texture(WGPUTextureFormat_Depth32Float, uvec2(kMapSide));
      target.shared.casters[i] = casters_[i].handle.get();
      const gpu::Scope scope = gpu::Scope().set("clipFromDisc", commands.uniform(mat4(clip)));
      auto pass = commands.render("disc", {.depth = casters_[i], .clearDepth = target.reversedDepth ? 0 : 1});
      pass.use({.file = "disc.wgsl", .fragment = "", .depthCompare = WGPUCompareFunction_Always}, scope);
      pass.draw(3 * 32);
    }
  }

 private:
  gpu::Texture color_ = texture(WGPUTextureFormat_RGBA32Float, uvec2(kSide)),
               numbers_ = texture(WGPUTextureFormat_RGBA32Uint, {SharedLight::kNumbersWidth, 1}),
               table_ = texture(WGPUTextureFormat_RGBA16Float, {SharedLight::kTableWidth, SharedLight::kTableHeight}),
               water_ = texture(WGPUTextureFormat_RGBA16Float, uvec2(kSide)),
               shadows_ = texture(WGPUTextureFormat_Depth16Unorm, uvec2(kMapSide), SharedLight::kShadowMaps);
  std::array<gpu::Texture, SharedLight::kShadowMaps> casters_;

 protected:
  std::optional<Renderer> renderer;
  Target target{.color = color_.handle.get()};
  Camera camera;
};

TEST_F(SharedLightTest, TheHostsCastersShadeTheGroundAndTheHostWhereTheSunsRaysSay) {
  set({{"exposure.adapt", "off"}});
  // The sun stands at 45 degrees in the east, so a disc 30 m up shades what is 30 m west of it.
  for (const double height : {8, 40, 120}) {
    target.reversedDepth = height == 40;
    const Camera view{.eye = {0, height, 1}, .at = {0, 0, 0}, .fovY = 20};
    castDisc(view, {30, 30, 16});
    const float lit = draw(view).g;
    EXPECT_GT(sunAt({0, 0, 0}), 0.95f);
    castDisc(view, {30, 30, 0});
    EXPECT_LT(draw(view).g, 0.5f * lit) << height;
    EXPECT_LT(sunAt({1, 1, 0}), 0.05f) << height;
    EXPECT_GT(sunAt({33, 33, 0}), 0.95f) << height;
  }
}

TEST_F(SharedLightTest, AShadowThatMovesLeavesNoTrailOnGroundWithAPattern) {
  // Where neighbours differ as much as sun and shade do, their colours alone cannot tell that the past is stale.
  set({{"exposure.adapt", "off"}, {"anti_aliasing", "on"}, {"terrain.debug", "wireframe"}});
  camera = {.eye = {0, 40, 1}, .at = {0, 0, 0}, .fovY = 8};
  double seconds = 0;
  const auto brightnessAfter = [&](int frames, double z) {
    castDisc(camera, {30, 30, z});
    for (int i = 0; i < frames; ++i) must(renderer->draw(camera, target, {.seconds = seconds += 1.0 / 120}));
    return meanGreen();
  };
  draw(camera);
  const float lit = brightnessAfter(30, 16), shaded = brightnessAfter(30, 0);
  ASSERT_LT(shaded, 0.6f * lit);
  EXPECT_NEAR(brightnessAfter(1, 16), lit, 0.1f * (lit - shaded));
  brightnessAfter(30, 16);
  EXPECT_NEAR(brightnessAfter(1, 0), shaded, 0.1f * (lit - shaded));
}

TEST_F(SharedLightTest, AMountainShadesWhatIsUnderItsSkyline) {
  set({{"sun.elevation", "20"}, {"exposure.adapt", "off"}});
  draw({.eye = {-50, 2, 0}, .at = {200, 80, 0}, .fovY = 90});
  // Its shadow's top falls from 200 m at x = 400 to 127 m at x = 200.
  EXPECT_LT(sunAt({200, 20, 0}), 0.05f);
  EXPECT_GT(sunAt({200, 220, 0}), 0.95f);
}

TEST_F(SharedLightTest, ASurfaceLikeTheGroundLooksLikeItInAnyHazeExposureAndToneCurve) {
  for (const auto& [key, value] : {std::pair{"haze", "8"}, {"exposure", "2"}, {"sun.elevation", "8"}}) {
    set({{key, value}});
    for (const bool toneMapped : {true, false}) {
      target.toneMapped = toneMapped;
      const vec3 ground = draw({.eye = {0, 300, 900}, .at = {0, 0, -100}, .fovY = 20});
      EXPECT_LT(glm::distance(greyAt({0, 0, -100}), ground), 0.08f * glm::length(ground)) << key << toneMapped;
    }
  }
}

TEST_F(SharedLightTest, AMirrorShowsTheSkyThatThePictureDoes) {
  set({{"exposure.adapt", "off"}});
  target.toneMapped = false;
  for (const Vec3& at : {Vec3{-1, 2.3, 0}, {0.3, 3, 1}}) {
    const vec3 sky = draw({.eye = {0, 2, 0}, .at = at, .fovY = 20});
    EXPECT_LT(glm::distance(ask("farfieldSky(normalize(p), 0.0, t, b)", toGlm(at)), sky), 0.05f * glm::length(sky));
  }
}

TEST_F(SharedLightTest, WaterHidesWhatIsDeepInItAndLeavesWhatIsOverIt) {
  set({{"water", "on"}, {"water.level", "-1"}, {"water.waves", "0"}});
  target.toneMapped = false;
  const vec3 sea = draw({.eye = {-300, 9, 10}, .at = {-300, -1, 0}, .fovY = 20});
  const auto whiteAt = [&](double depth) {
    return ask("farfieldSeen(vec3f(1.0), p, n, t, b, w)", {-300, -1 - depth, -depth});
  };
  EXPECT_NEAR(whiteAt(-0.2).r, 1, 0.01);
  EXPECT_LT(whiteAt(1).r, 0.6f * whiteAt(1).b);
  EXPECT_GT(whiteAt(1).b, 0.5f);
  EXPECT_LT(glm::distance(whiteAt(18), sea), 0.01f);
}

TEST_F(SharedLightTest, ATextureOfTheWrongKindIsRefusedWithWhatItShouldBe) {
  target.shared.table = target.shared.water;
  EXPECT_THAT(errorOf(renderer->draw({}, target)), testing::HasSubstr("512 x 320"));
}

}  // namespace
}  // namespace farfield::test
