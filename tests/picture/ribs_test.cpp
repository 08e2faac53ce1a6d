#include "picture_test.h"

namespace farfield::test {
namespace {

class Ribs : public PictureTest {
 protected:
  /// How much they change the picture of a plane of this gradient, surveyed at this spacing.
  double change(double gradient, double spacing,
                const Camera& camera = {.eye = {2000, 3000, 0}, .at = {0, 0, 0}, .fovY = 30}) {
    open({.height = [=](dvec2 p) { return -gradient * p.x; }, .spacing = dvec2(spacing), .step = 1.0 / 64});
    set({{"sun.azimuth", "160"}, {"sun.elevation", "35"}});
    const Image ribbed = render(camera);
    set({{"terrain.ribs", "off"}});
    return rootMeanSquare(ribbed, render(camera));
  }
};

TEST_F(Ribs, ShowOnCoarseSlopesButNotOnPlainsFineSurveysOrUnderfoot) {
  EXPECT_GT(change(0.7, 90), 0.015);
  EXPECT_LT(change(0.03, 90), 1e-3);
  EXPECT_LT(change(0.7, 8, {{200, 300, 0}, {0, 0, 0}}), 1e-3);
  EXPECT_LT(change(0.7, 90, {.eye = {2, 3, 0}, .at = {0, 0, 0}, .fovY = 30}), 1e-3);
}

TEST_F(Ribs, SlopeIsThatOfTheFirstOctavesHeights) {
  std::vector<vec2> inputs;
  inputs.reserve(2000);
  for (uint32_t i = 0; i < 2000; ++i) inputs.emplace_back(unitFromHash(hash(i)), unitFromHash(hash(i + 9000)));
  const auto found = evaluate<vec2>(R"(#include "world/detail.wgsl"
    fn at(x: vec2f, south: f32) -> vec3f {
      return detailAndSlopeAt(vec2i(x * 9e3), x + vec2f(0.0, south), vec2f(0.8, 0.0), vec2f(90.0), 1.0, 1);
    }
    fn evaluate(x: vec2f) -> vec2f { return vec2f(at(x, 0.0).z, (at(x, 0.01).x - at(x, -0.01).x) / 1.8); })",
                                    "vec2f", "vec2f", inputs);
  vec3 sums(0);
  for (const vec2 pair : found) sums += vec3(pair.x * pair.y, pair * pair);
  EXPECT_GT(sums.x / std::sqrt(sums.y * sums.z), 0.8);
  EXPECT_NEAR(std::sqrt(sums.y / sums.z), 1, 0.3);
}

}  // namespace
}  // namespace farfield::test
