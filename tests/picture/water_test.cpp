#include "picture/picture_test.h"

namespace farfield::test {
namespace {

class Water : public PictureTest {
 protected:
  /// A deep lake at level zero, with a steep shore 60 m high to the north.
  void SetUp() override {
    open({.height = [](dvec2 p) { return std::clamp(-100 - p.y, -60.0, 60.0); }});
    set({{"water", "on"}, {"water.level", "0"}, {"water.waves", "0"}, {"sun.intensity", "0"}});
  }

  /// Fresnel's equations for unpolarised light.
  static double reflectance(double cosine) {
    const double inside = std::sqrt(1.33 * 1.33 - 1 + cosine * cosine);
    const double across = (cosine - inside) / (cosine + inside);
    const double along = (1.33 * 1.33 * cosine - inside) / (1.33 * 1.33 * cosine + inside);
    return (across * across + along * along) / 2;
  }
};

TEST_F(Water, MirrorsMoreOfTheSkyAtAGrazingAngle) {
  for (const double away : {0.0, 20.0, 60.0}) {
    const Camera camera{.eye = {0, 10, 0}, .at = {0, 0, away}, .fovY = 10};
    const double expected = reflectance(10 / std::hypot(10, away));
    EXPECT_NEAR(valueAt(render(camera), camera, {0, 0, away}), expected, 0.15 * expected + 0.002) << away;
  }
}

TEST_F(Water, MirrorsTheShoreWhereGeometryPutsIt) {
  // The skyline is 60 m up and 360 m away, so its image begins 51 m from an eye 10 m up.
  const Camera camera{.eye = {0, 10, 200}, .at = {0, 10, 0}, .fovY = 40};
  for (const auto& [antiAliasing, resolution] : {std::pair{"off", "1"}, {"on", "1"}, {"on", "0.8"}}) {
    set({{"anti_aliasing", antiAliasing}, {"resolution", resolution}});
    const Image image = render(camera);
    EXPECT_GT(valueAt(image, camera, {0, 0, 200 - 45}), 0.2) << antiAliasing << resolution;
    EXPECT_LT(valueAt(image, camera, {0, 0, 200 - 60}), 0.01) << antiAliasing << resolution;
  }
}

TEST_F(Water, ShallowsShowTheBedAndDepthsHideIt) {
  set({{"sky.background", "#000000"}, {"sun.intensity", "3"}, {"sun.azimuth", "180"}, {"sun.elevation", "45"}});
  const Camera camera{.eye = {0, 20, -104}, .at = {0, 0, -95}};
  const Image image = render(camera);
  const float dry = valueAt(image, camera, {0, 2, -102});
  EXPECT_GT(valueAt(image, camera, {0, -0.5, -99.5}), 0.6 * dry);
  EXPECT_LT(valueAt(image, camera, {0, -20, -80}), 0.1 * dry);
}

TEST_F(Water, IsInTheHostsDepthBuffer) {
  const auto target = [](WGPUTextureFormat format) {
    return device().createTexture({.format = format, .size = kSize, .usage = WGPUTextureUsage_RenderAttachment});
  };
  const renderer::Output output{target(WGPUTextureFormat_BGRA8Unorm), target(WGPUTextureFormat_Depth32Float), {1, -2}};
  const Camera camera{.eye = {0, 50, -100}, .at = {0, 0, -100}};
  render(camera);
  offscreen->scene.draw({.camera = camera, .output = output, .immediate = true});
  const auto depth = must(gpu::readRaster<float>(device(), output.depth));
  EXPECT_NEAR(2 / (1 - depth.at(48, 45)), 50, 0.05);
  // A ray that leans north by t meets the 45 degree shore at a depth of 50 / (1 + t).
  EXPECT_NEAR(2 / (1 - depth.at(48, 8)), 50 / (1 + 18.5 / 27 * std::tan(kPi / 6)), 0.3);
}

}  // namespace
}  // namespace farfield::test
