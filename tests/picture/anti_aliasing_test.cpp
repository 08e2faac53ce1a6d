#include "picture/picture_test.h"

namespace farfield::test {
namespace {

class AntiAliasing : public PictureTest {
 protected:
  /// Black hills against a white sky.
  void SetUp() override {
    open({.height = [](dvec2 p) { return 20 * std::sin(p.x / 17) * std::sin(p.y / 23); }});
    set({{"sun.intensity", "0"}, {"pixel_error", "0.25"}});
  }

  /// Each pixel's true mean, from a picture four times as wide.
  Image supersampled(const Camera& camera) {
    const Image large = must(offscreen->render(camera, 4U * kSize));
    Image small(kSize);
    for (int y = 0; y < small.size.y; ++y) {
      for (int x = 0; x < small.size.x; ++x) {
        float sum = 0;
        for (int i = 0; i < 16; ++i) sum += linear(large.at(4 * x + i % 4, 4 * y + i / 4));
        small.at(x, y) = Rgba(uint8_t(std::lround(255 * srgbFromLinear(sum / 16))));
      }
    }
    return small;
  }

  static Camera flight(int frame) {
    const double x = 0.3 * frame;
    return {.eye = {x, 25, 100}, .at = {x + 0.25 * frame, 20, 0}, .fovY = 30};
  }
};

TEST_F(AntiAliasing, AStillPictureGivesEachPixelItsCoverageWhateverWasDrawnBefore) {
  const Image truth = supersampled(flight(0));
  const double aliased = rootMeanSquare(render(flight(0)), truth);
  set({{"anti_aliasing", "on"}});
  const Image first = render(flight(0));
  EXPECT_LT(rootMeanSquare(first, truth), 0.35 * aliased);
  nextFrame(flight(5));
  EXPECT_EQ(render(flight(0)).pixels, first.pixels);
}

TEST_F(AntiAliasing, InMotionItIsCloserToTheTruthThanOneSampleIs) {
  const Image truth = supersampled(flight(24));
  const double aliased = rootMeanSquare(render(flight(24)), truth);
  set({{"anti_aliasing", "on"}});
  for (int frame = 0; frame < 24; ++frame) nextFrame(flight(frame));
  EXPECT_LT(rootMeanSquare(nextFrame(flight(24)), truth), 0.6 * aliased);
}

/// Sunlit hills and shallow lakes from high above, which are all far field.
class FarField : public PictureTest {
 protected:
  void SetUp() override {
    open({.height = [](dvec2 p) { return 30 * std::sin(p.x / 90) * std::sin(p.y / 70); }, .spacing = {20, 20}});
    set({{"anti_aliasing", "on"}, {"sun.elevation", "30"}, {"water", "on"}, {"water.level", "-15"}});
    set({{"water.waves", "0"}});
    for (int frame = 0; frame < kFrames; ++frame) frame == 0 ? render(flight(0)) : nextFrame(flight(frame));
  }

  static Camera flight(int frame) { return {.eye = {2.0 * frame, 700, 300}, .at = {2.0 * frame, 0, 0}, .fovY = 30}; }

  static constexpr int kFrames = 24;
};

TEST_F(FarField, KeepsUpWithAFlightWhicheverHalfIsShaded) {
  const std::array moving{nextFrame(flight(kFrames)), nextFrame(flight(kFrames + 1))};
  for (int i = 0; i < 2; ++i) {
    const Image still = render(flight(kFrames + i));
    EXPECT_LT(rootMeanSquare(moving[size_t(i)], still), rootMeanSquare(render(flight(kFrames + i + 2)), still)) << i;
  }
}

TEST_F(FarField, ANewLightShowsEverywhereByTheSecondFrame) {
  set({{"sun.intensity", "0"}, {"sky.background", "#000000"}});
  nextFrame(flight(kFrames));
  const Image image = nextFrame(flight(kFrames + 1));
  // The rows beside a resting band are held back by its colours for one more frame.
  EXPECT_GT(std::ranges::count(image.pixels, Rgba(0, 0, 0, 255)), 0.93 * double(image.pixels.size()));
}

TEST_F(AntiAliasing, AJumpLeavesNoGhost) {
  set({{"anti_aliasing", "on"}});
  render(flight(0));
  for (const Rgba pixel : nextFrame({.eye = {0, 900, 100}, .at = {0, 900, 0}}).pixels) ASSERT_EQ(pixel, Rgba(255));
}

TEST_F(AntiAliasing, AViewerAtRestSettles) {
  set({{"anti_aliasing", "on"}});
  render(flight(0));
  nextFrame(flight(1));
  EXPECT_FALSE(offscreen->scene.settled());
  for (int frame = 0; frame < 30; ++frame) nextFrame(flight(1));
  EXPECT_TRUE(offscreen->scene.settled());
}

TEST_F(AntiAliasing, HalfResolutionRegainsDetailOverFrames) {
  const Image truth = supersampled(flight(0));
  set({{"resolution", "0.5"}});
  const double stretched = rootMeanSquare(render(flight(0)), truth);
  EXPECT_EQ(offscreen->scene.view().size, kSize / 2U);
  set({{"anti_aliasing", "on"}});
  EXPECT_LT(rootMeanSquare(render(flight(0)), truth), 0.4 * stretched);
}

}  // namespace
}  // namespace farfield::test
