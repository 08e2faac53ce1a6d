#include "core/view.h"

#include <gtest/gtest.h>

namespace farfield::test {
namespace {

TEST(View, ARayProjectsBackToItsPixelWithReversedDepth) {
  View view = View::of({.eye = {1e5, 20, -3}, .at = {1e5 + 4, 18, 7}}, {640, 360});
  view.jitter = {0.25f, -0.4f};
  const vec4 clip = view.clipFromWorld() * vec4(view.ray({100.5f, 30.5f}) * 50.0f, 1);
  EXPECT_NEAR((clip.x / clip.w + 1) * 320, 100.5, 1e-3);
  EXPECT_NEAR((1 - clip.y / clip.w) * 180, 30.5, 1e-3);
  EXPECT_NEAR(clip.z / clip.w, view.nearPlane / 50, 1e-8);
}

TEST(View, LookingStraightDownHasNorthAtTheTop) {
  const View view = View::of({.eye = {0, 100, 0}, .at = {0, 0, 0}}, {64, 64});
  EXPECT_EQ(view.up, vec3(0, 0, -1));
  EXPECT_EQ(view.right, vec3(1, 0, 0));
}

}  // namespace
}  // namespace farfield::test
