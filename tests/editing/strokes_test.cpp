#include "editing/edited_world.h"

namespace farfield::test {
namespace {

using testing::DoubleNear, testing::Gt, testing::Lt;

/// 90 m samples, and a place 100 km from the origin.
const TerrainSketch kWide{.height = hills, .samples = {2401, 33}, .spacing = dvec2(90)};
const TerrainSketch kHills{.height = hills, .spacing = dvec2(16)};

class Strokes : public testing::Test {
 protected:
  double moved(dvec2 position) { return world.height(position) - bare.height(position); }

  /// The root mean square of the second differences along a line.
  double roughness(dvec2 from, dvec2 step) {
    double sum = 0;
    for (int i = 0; i < 40; ++i) {
      const dvec2 at = from + step * double(i);
      sum += std::pow(world.height(at - step) + world.height(at + step) - 2 * world.height(at), 2);
    }
    return std::sqrt(sum / 40);
  }

  std::shared_ptr<MemorySite> site = landOf(kHills);
  EditedWorld world{site}, bare{site};
};

TEST_F(Strokes, RaiseAddsItsAmountOnThePathAndNothingFromTheRadiusOn) {
  for (const double radius : {0.5, 3.0, 40.0, 333.0}) {
    world.edit(concat(R"({"type":"raise","path":[[0,0],[80,20]],"amount":-12,"radius":)", radius, "}"));
    for (double t = 0; t <= 1; t += 0.037) {
      const dvec2 on = t * dvec2(80, 20), aside = glm::normalize(dvec2(-20, 80)) * radius;
      EXPECT_NEAR(moved(on), -12, 0.025) << radius;
      EXPECT_THAT(moved(on + 0.4 * aside), testing::AllOf(Gt(-12), Lt(-3)));
      EXPECT_EQ(moved(on + aside), 0);
      EXPECT_EQ(moved(on - aside), 0);
    }
    world.undo();
  }
}

TEST_F(Strokes, FlattenIsExactWithinHalfTheRadiusWhateverFinerStrokesLayThere) {
  world.edit(R"({"type":"raise","path":[[3,4]],"radius":2,"amount":5}
                {"type":"flatten","path":[[-9,2]],"radius":4,"height":990}
                {"type":"flatten","path":[[0,0]],"radius":100,"height":1020})");
  for (double turn = 0; turn < 6.3; turn += 0.1) {
    for (const double out : {0.0, 5.0, 9.2, 31.0, 50.0})
      EXPECT_NEAR(world.height(out * dvec2(std::cos(turn), std::sin(turn))), 1020, 0.004);
    EXPECT_EQ(moved(100.0 * dvec2(std::cos(turn), std::sin(turn))), 0);
  }
}

TEST_F(Strokes, FlattenLevelsAllOfAPolygonOverSynthesisedDetail) {
  site->manifest.terrain.detail.strength = 2;
  EditedWorld detailed(site);
  detailed.edit(R"({"type":"flatten","polygon":[[0,0],[200,0],[200,90],[60,90],[60,200],[0,200]],"height":980})");
  for (const dvec2 at :
       {dvec2(0, 0), dvec2(200, 90), dvec2(60, 200), dvec2(30.3, 150.7), dvec2(199, 1), dvec2(60, 90)}) {
    EXPECT_NEAR(detailed.height(at), 980, 0.004);
  }
  EXPECT_EQ(detailed.height({130, 160}), EditedWorld(site).height({130, 160}));
}

TEST_F(Strokes, RaiseOverAFinerFlattenLiftsItToo) {
  world.edit(R"({"type":"flatten","path":[[0,0]],"radius":2,"height":1003}
                {"type":"raise","path":[[0,0]],"radius":400,"amount":10})");
  EXPECT_NEAR(world.height({0.3, 0.2}), 1013, 0.005);
}

TEST_F(Strokes, AMetreWideDitchIsSharpOnCoarseSamplesFarFromTheOrigin) {
  const auto wide = landOf(kWide);
  EditedWorld far(wide), untouched(wide);
  far.edit(R"({"type":"raise","path":[[100000,-20],[100000,20]],"radius":0.5,"amount":-0.8})");
  EXPECT_NEAR(far.height({100000, 3}) - untouched.height({100000, 3}), -0.8, 0.005);
  EXPECT_EQ(far.height({100000.5, 3}), untouched.height({100000.5, 3}));
  const Vec3 above{99999.95, 9000, 3};
  const auto hit = must(
      far.await<std::optional<Ground>>([&](const auto& done) { far.world->raycast(above, {0, -1, 0}, 1e5, done); }));
  EXPECT_NEAR(hit.value().position.y, far.height({99999.95, 3}), 1e-3);
}

TEST_F(Strokes, RampRisesEvenlyBetweenItsEndsAndIsLevelAcross) {
  world.edit(R"({"type":"ramp","path":[[0,0],[100,0]],"radius":10,"from":1000,"to":1020})");
  for (double x = 5; x < 96; x += 7) {
    for (const double z : {-5.0, 0.0, 4.0}) EXPECT_NEAR(world.height({x, z}), 1000 + x / 5, 0.01);
  }
  world.edit(R"({"type":"ramp","path":[[0,200],[200,200]],"radius":10})");
  EXPECT_NEAR(world.height({100, 200}), (bare.height({0, 200}) + bare.height({200, 200})) / 2, 0.01);
}

TEST_F(Strokes, RoughenAddsBumpsWithinItsAmountAndSmoothTakesThemAway) {
  const double before = roughness({-10, 0}, {0.5, 0});
  world.edit(R"({"type":"roughen","path":[[0,0]],"radius":60,"amount":1,"size":4})");
  const double rough = roughness({-10, 0}, {0.5, 0});
  EXPECT_GT(rough, 20 * before);
  for (double x = -60; x < 60; x += 0.7) EXPECT_LE(std::abs(moved({x, 1})), 1.05);
  world.edit(R"({"type":"smooth","path":[[0,0]],"radius":80})");
  EXPECT_LT(roughness({-10, 0}, {0.5, 0}), rough / 8);
  EXPECT_NEAR(moved({0, 0}), 0, 0.5);
}

TEST_F(Strokes, ErodeLowersASpireAndHeapsWhatItLosesAroundIt) {
  world.edit(R"({"type":"flatten","path":[[0,0]],"radius":400,"height":1000}
                {"type":"raise","path":[[0,0]],"radius":40,"amount":60})");
  const auto volume = [&] {
    double sum = 0;
    world::Box{ivec2(-40), ivec2(41)}.forEach([&](ivec2 at) { sum += world.height(2.0 * dvec2(at)) - 1000; });
    return sum;
  };
  const double before = volume();
  world.edit(R"({"type":"erode","path":[[0,0]],"radius":100,"edge":40})");
  EXPECT_LT(world.height({0, 0}), 1045);
  EXPECT_GT(world.height({40, 0}), 1000.5);
  EXPECT_NEAR(volume() / before, 1, 0.15);
}

TEST_F(Strokes, StampLaysItsRowsFromTheNorthAndTurnsAsTreesDo) {
  const std::string stamp =
      R"({"type":"stamp","at":[0,0],"radius":40,"amount":10,"heights":[[0,0,0,0,0],[0,0,1,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0]])";
  world.edit(stamp + "}");
  EXPECT_NEAR(moved({0, -20}), 10, 0.05);
  EXPECT_NEAR(moved({0, 20}), 0, 0.05);
  // A quarter turn takes south to east, and so north to west.
  world.amend(stamp + R"(,"yaw":90})");
  EXPECT_NEAR(moved({-20, 0}), 10, 0.05);
  EXPECT_NEAR(moved({0, -20}), 0, 0.05);
}

TEST_F(Strokes, PressureScalesAStrokeAlongItsPath) {
  world.edit(R"({"type":"raise","path":[[0,0],[200,0]],"pressure":[1,0],"radius":5,"amount":4})");
  EXPECT_THAT(moved({150, 0}), DoubleNear(1, 0.02));
}

TEST_F(Strokes, PaintCoversEarlierPaintOfAnySizeAndNullGivesThePlaceBack) {
  world.edit(R"({"type":"paint","path":[[0,0]],"radius":2,"material":"cobbles"}
                {"type":"paint","path":[[0,0]],"radius":200,"material":"rock"}
                {"type":"paint","path":[[30,0]],"radius":4,"material":null}
                {"type":"paint","path":[[-30,0]],"radius":4,"material":"cobbles","strength":0.25})");
  const auto shares = [&](dvec2 at) { return vec2(world.paint(at).shares[1], world.paint(at).shares[2]); };
  EXPECT_EQ(shares({0, 0}), vec2(1, 0));
  EXPECT_EQ(shares({30, 1}), vec2(0, 0));
  EXPECT_EQ(shares({-30, 1}), vec2(0.75, 0.25));
  EXPECT_EQ(shares({200, 0}), vec2(0, 0));
}

}  // namespace
}  // namespace farfield::test
