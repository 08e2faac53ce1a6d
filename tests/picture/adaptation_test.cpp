#include "renderer/picture/adaptation.h"

#include "picture/picture_test.h"

namespace farfield::test {
namespace {

class Adaptation : public PictureTest {
 protected:
  void SetUp() override {
    open({});
    set({{"sky", "physical"}, {"ground.color", "#282828"}, {"exposure.adapt", "off"}});
  }

  static constexpr Camera kDown{.eye = {0, 10, 0}, .at = {0, 0, 0}}, kUp{.eye = {0, 10, 0}, .at = {-1, 11, 1}};
};

TEST_F(Adaptation, BrightensADarkPictureAsItsTwinSaysAndLeavesABrightOneAlone) {
  const Image dark = render(kDown), bright = render(kUp);
  Raster<vec3> radiances(dark.size);
  for (size_t i = 0; i < dark.pixels.size(); ++i) radiances.pixels[i] = linearFromSrgb(vec3(dark.pixels[i]) / 255.0f);
  set({{"exposure.adapt", "on"}});
  const float gain = valueAt(render(kDown), kDown, {0, 0, 0}) / valueAt(dark, kDown, {0, 0, 0});
  EXPECT_GT(gain, 1.5);
  EXPECT_NEAR(gain, renderer::adaptationTo(radiances), 0.05 * gain);
  EXPECT_LT(rootMeanSquare(render(kUp), bright), 2e-3);
}

TEST_F(Adaptation, IsGradualInAViewerAndDoneWhenThePictureIsSettled) {
  set({{"exposure.adapt", "on"}});
  const float adapted = valueAt(render(kDown), kDown, {0, 0, 0});
  render(kUp);
  Image image = nextFrame(kDown);
  EXPECT_LT(valueAt(image, kDown, {0, 0, 0}), 0.7 * adapted);
  for (int frame = 0; frame < 60 && !offscreen->scene.settled(); ++frame) image = nextFrame(kDown);
  EXPECT_TRUE(offscreen->scene.settled());
  EXPECT_NEAR(valueAt(image, kDown, {0, 0, 0}), adapted, 0.01 * adapted);
}

}  // namespace
}  // namespace farfield::test
