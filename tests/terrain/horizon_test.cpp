#include "terrain/mesh/horizon.h"

#include <gtest/gtest.h>

#include "core/hash.h"

namespace farfield::test {
namespace {

using terrain::Bounds;

Bounds squareAt(vec2 centre, float half, float height) {
  return {{centre.x - half, height, centre.y - half}, {centre.x + half, height, centre.y + half}};
}

/// The line from the eye to `point` passes under the square.
bool passesUnder(vec3 point, const Bounds& square) {
  float enters = 0, leaves = 1;
  for (const int axis : {0, 2}) {
    const float a = square.low[axis] / point[axis], b = square.high[axis] / point[axis];
    enters = std::max(enters, std::min(a, b));
    leaves = std::min(leaves, std::max(a, b));
  }
  return enters <= leaves && std::min(enters * point.y, leaves * point.y) < square.low.y;
}

TEST(Horizon, AHillHidesLowerGroundBehindItInEveryDirection) {
  for (int degrees = 0; degrees < 360; degrees += 5) {
    const vec2 direction(std::cos(glm::radians(float(degrees))), std::sin(glm::radians(float(degrees))));
    terrain::Horizon horizon(0);
    horizon.raise(squareAt(1000.0f * direction, 200, 300));
    EXPECT_TRUE(horizon.hides(squareAt(5000.0f * direction, 300, 600))) << degrees;
    EXPECT_FALSE(horizon.hides(squareAt(5000.0f * direction, 300, 2000))) << degrees;
    EXPECT_FALSE(horizon.hides(squareAt(-5000.0f * direction, 300, 600))) << degrees;
  }
}

TEST(Horizon, HidesNothingThatALineOfSightReaches) {
  uint32_t seed = 0;
  const auto random = [&] { return 2 * unitFromHash(hash(++seed)) - 1; };
  int hidden = 0;
  for (int i = 0; i < 5000; ++i) {
    const vec2 place = 1000.0f * glm::normalize(vec2{random(), random()});
    const Bounds hill = squareAt(place, 300, 200 * random());
    const Bounds far = squareAt(4.0f * place + 1200.0f * vec2{random(), random()}, 300, 800 * random());
    terrain::Horizon horizon(0);
    horizon.raise(hill);
    if (!horizon.hides(far)) continue;
    ++hidden;
    for (int corner = 0; corner < 4; ++corner) {
      const vec3 point(corner % 2 == 0 ? far.low.x : far.high.x, far.high.y, corner < 2 ? far.low.z : far.high.z);
      ASSERT_TRUE(passesUnder(point, hill)) << i;
    }
  }
  EXPECT_GT(hidden, 500);
}

}  // namespace
}  // namespace farfield::test
