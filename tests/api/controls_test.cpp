#include "farfield/controls.h"

#include <random>

#include <gmock/gmock.h>

#include "api/late_site.h"

namespace farfield::test {
namespace {

double hills(dvec2 p) { return 100 + 60 * std::sin(p.x / 70) * std::cos(p.y / 90); }

const TerrainSketch kHills{.height = hills, .samples = ivec2(257), .tileCells = 32};

double altitudeOf(const Camera& camera) { return camera.eye.y - hills({camera.eye.x, camera.eye.z}); }

void rest(LateSite& site, Controls& controls) {
  for (int frame = 0; frame < 100 && controls.moving(); ++frame) {
    site.deliver();
    controls.step({}, 0.1);
  }
  EXPECT_FALSE(controls.moving());
}

TEST(Controls, EyeIsNeverUnderTheGroundWhileTilesAreLate) {
  for (const ControlMode mode : {ControlMode::Walk, ControlMode::Fly, ControlMode::Orbit}) {
    LateSite site(kHills);
    Controls controls(site.open());
    controls.setMode(mode);
    std::mt19937 random(1);
    std::uniform_real_distribution<double> any(-1, 1);
    double travelled = 0;
    for (int frame = 0; frame < 1500; ++frame) {
      if (frame % 25 == 24) site.deliver();
      if (frame % 300 == 100) controls.jumpTo(500 * any(random), 500 * any(random));
      if (frame % 300 == 250) controls.setCamera({.eye = {500 * any(random), -50, 500 * any(random)}});
      const Camera before = controls.camera();
      const Camera after = controls.step({.up = -0.3, .forward = 1, .turnRight = any(random) / 9, .fast = true}, 0.05);
      travelled += glm::distance(xz(toGlm(before.eye)), xz(toGlm(after.eye)));
      if (std::max(std::abs(after.eye.x), std::abs(after.eye.z)) <= 512) ASSERT_GT(altitudeOf(after), 0.05) << frame;
    }
    EXPECT_GT(travelled, 200);
  }
}

TEST(Controls, WalkerGoesRoundTrunks) {
  LateSite site({});
  site.files.manifest.species.push_back(
      {.name = "post", .model = site.files.add({1}), .trunkRadius = 0.6f, .spacing = 4, .scale = {1, 1}});
  const auto world = site.open();
  Controls controls(world);
  controls.setMode(ControlMode::Walk);
  rest(site, controls);
  double nearest = 1e9;
  for (int frame = 0; frame < 600; ++frame) {
    site.deliver();
    const Vec3 eye = controls.step({.forward = 1, .turnRight = 0.004, .fast = true}, 0.02).eye;
    world->treesNear(eye.x, eye.z, 3, [&](const auto& trees) {
      if (frame > 10 && !trees->empty())
        nearest = std::min(nearest, std::hypot(trees->front().position.x - eye.x, trees->front().position.z - eye.z));
    });
  }
  EXPECT_GT(nearest, 0.8);
  EXPECT_LT(nearest, 1.0) << "the walk met no trunk";
}

TEST(Controls, PlacedCameraStaysExactlySoAndChoosesItsMode) {
  LateSite site(kHills);
  Controls controls(site.open());
  for (const auto& [altitude, mode] : {std::pair(50.0, ControlMode::Fly), std::pair(2.5, ControlMode::Walk)}) {
    const Camera placed{.eye = {10, hills({10, 20}) + altitude, 20}, .at = {300, 90, 0}};
    controls.setCamera(placed);
    rest(site, controls);
    EXPECT_EQ(controls.step({}, 0.1).eye, placed.eye);
    EXPECT_EQ(controls.camera().at, placed.at);
    EXPECT_EQ(controls.mode(), mode);
  }
  controls.jumpTo(-400, 300);
  rest(site, controls);
  EXPECT_NEAR(altitudeOf(controls.camera()), 1.7, 0.02);
}

TEST(Controls, TourClearsTheHillsAndEndsAtItsLastPoint) {
  LateSite site(kHills);
  site.files.manifest.tour = {
      {{-400, 150, 0}, {0, 100, 0}}, {{-110, 45, 0}, {0, 100, 0}}, {{400, 120, 0}, {500, 0, 0}}};
  Controls controls(site.open());
  must(controls.playTour());
  for (int frame = 0; frame < 1000 && controls.moving(); ++frame) {
    site.deliver();
    ASSERT_GT(altitudeOf(controls.step({}, 0.1)), 0.9);
  }
  EXPECT_NEAR(controls.camera().eye.x, 400, 1e-6);
}

/// Walks on for some seconds, and gives the last camera.
Camera walkNorth(LateSite& site, Controls& controls, double seconds, double up = 0) {
  for (int frame = 0; frame < int(seconds * 50); ++frame) {
    site.deliver();
    controls.step({.up = up, .forward = 1}, 0.02);
  }
  return controls.camera();
}

void standAt(LateSite& site, Controls& controls, Vec3 eye) {
  controls.setCamera({.eye = eye, .at = {eye.x, eye.y, eye.z - 1}});
  controls.setMode(ControlMode::Walk);
  rest(site, controls);
}

/// Level south of z = -10, and rising to the north of it.
TerrainSketch ramp(double degrees) {
  return {.height = [=](dvec2 p) { return std::tan(glm::radians(degrees)) * std::clamp(-10 - p.y, 0.0, 40.0); },
          .spacing = dvec2(1)};
}

TEST(Walker, KeepsItsPaceAlongASlopeOf35Degrees) {
  LateSite site(ramp(35));
  Controls controls(site.open());
  standAt(site, controls, {0, 1.7, 0});
  const Vec3 before = walkNorth(site, controls, 5).eye, after = walkNorth(site, controls, 4).eye;
  EXPECT_NEAR(after.y - before.y, 12 * std::sin(glm::radians(35.0)), 0.1);
  EXPECT_NEAR(before.z - after.z, 12 * std::cos(glm::radians(35.0)), 0.1);
}

TEST(Walker, NeitherClimbsNorJumpsUpACliff) {
  for (const double degrees : {48, 55, 72}) {
    for (const double up : {0, 1}) {
      LateSite site(ramp(degrees));
      Controls controls(site.open());
      standAt(site, controls, {0, 1.7, 0});
      EXPECT_LT(walkNorth(site, controls, 20, up).eye.z, -9);
      rest(site, controls);
      EXPECT_LT(controls.camera().eye.y, 1.7 + 1.5) << degrees << " degrees, up " << up;
    }
  }
}

TEST(Walker, SlidesToTheFootOfACliff) {
  LateSite site(ramp(72));
  Controls controls(site.open());
  standAt(site, controls, {0, 0, -20});
  walkNorth(site, controls, 0.1);
  rest(site, controls);
  EXPECT_LT(controls.camera().eye.y, 1.7 + 0.5);
}

TEST(Walker, JumpsInAParabolaAtAnyFrameRate) {
  for (const double seconds : {0.01, 0.15}) {
    LateSite site({});
    Controls controls(site.open());
    standAt(site, controls, {0, 1.7, 0});
    controls.step({.up = 1}, seconds);
    for (int frame = 2; frame * seconds < 0.9; ++frame) {
      const double t = frame * seconds;
      ASSERT_NEAR(controls.step({}, seconds).eye.y, 1.7 + 4.5 * t - 9.81 * t * t / 2, 1e-3);
    }
    rest(site, controls);
    EXPECT_NEAR(controls.camera().eye.y, 1.7, 1e-3);
  }
}

TEST(Walker, FallsFromALedgeNoFasterThanGravityPulls) {
  LateSite site({.height = [](dvec2 p) { return 30 * glm::smoothstep(-7.0, -5.0, p.y); }, .spacing = dvec2(0.25)});
  Controls controls(site.open());
  standAt(site, controls, {0, 31.7, -3});
  double falling = 0;
  for (int frame = 0; frame < 500 && controls.camera().eye.y > 2; ++frame) {
    if (walkNorth(site, controls, 0.02).eye.y < 31) falling += 0.02;
  }
  const double freeFall = std::sqrt(2 * 29.7 / 9.81) - std::sqrt(2 * 0.7 / 9.81);
  EXPECT_GT(falling, 0.9 * freeFall);
  EXPECT_LT(falling, 1.5 * freeFall);
}

TEST(Controls, ChoosingTheModeWhileTilesAreLateKeepsTheDestination) {
  LateSite site(kHills);
  Controls controls(site.open());
  const Camera placed{.eye = {10, hills({10, 20}) + 2, 20}, .at = {300, 90, 0}};
  controls.setMode(ControlMode::Orbit);
  controls.setCamera(placed);
  controls.chooseMode();
  EXPECT_FALSE(controls.inPlace());
  EXPECT_EQ(controls.intendedCamera(), placed);
  rest(site, controls);
  EXPECT_TRUE(controls.inPlace());
  EXPECT_EQ(controls.camera(), placed);
  EXPECT_EQ(controls.mode(), ControlMode::Walk);
}

TEST(Controls, AWalkersTourFliesAndCanBeStopped) {
  LateSite site({});
  site.files.manifest.tour = {{{0, 2, 0}, {0, 2, -100}}, {{0, 800, -100}, {0, 0, -200}}};
  Controls controls(site.open());
  standAt(site, controls, {0, 1.7, 0});
  must(controls.playTour());
  rest(site, controls);
  EXPECT_NEAR(controls.camera().eye.y, 800, 1e-6);
  EXPECT_EQ(controls.mode(), ControlMode::Fly);

  must(controls.playTour());
  controls.step({}, 0.01);
  EXPECT_TRUE(controls.touring());
  controls.stopTour();
  EXPECT_FALSE(controls.moving());
  EXPECT_EQ(controls.mode(), ControlMode::Walk) << "it has hardly left the ground";
}

TEST(Controls, AWalkerStrandedByAnOutageArrivesAfterARetry) {
  LateSite site(kHills);
  const auto world = site.open();
  Controls controls(world);
  standAt(site, controls, {0, 0, 0});
  auto files = std::exchange(site.files.files, {});
  controls.jumpTo(-400, 300);
  rest(site, controls);
  EXPECT_TRUE(controls.arriving());
  EXPECT_EQ(world->takeErrors().size(), world->missingFiles());

  world->retry();
  rest(site, controls);
  EXPECT_GT(world->missingFiles(), 0U);
  EXPECT_THAT(world->takeErrors(), testing::IsEmpty());

  site.files.files = std::move(files);
  world->retry();
  rest(site, controls);
  EXPECT_EQ(world->missingFiles(), 0U);
  EXPECT_NEAR(altitudeOf(controls.intendedCamera()), 1.7, 0.02);
  EXPECT_LT(walkNorth(site, controls, 2).eye.z, 296);
}

TEST(WorldQuery, WaitsForItsTileAndFailsWhenThatIsMissing) {
  LateSite site(kHills);
  const auto world = site.open();
  std::vector<Result<Ground>> answers;
  const auto keep = [&](const Result<Ground>& ground) { answers.push_back(ground); };
  world->groundAt(100, 200, keep);
  EXPECT_TRUE(answers.empty());
  site.deliver();
  ASSERT_EQ(answers.size(), 1U);
  EXPECT_NEAR(must(answers[0]).position.y, hills({100, 200}), 0.01);

  site.files.files.clear();
  world->groundAt(-400, -400, keep);
  for (int frame = 0; frame < 100 && world->busy(); ++frame) site.deliver();
  ASSERT_EQ(answers.size(), 2U);
  EXPECT_THAT(errorOf(answers[1]), testing::HasSubstr("could not be loaded"));
  EXPECT_FALSE(world->takeErrors().empty());
}

TEST(Controls, WalkerStandsOnDryLandBelowTheWatersLevel) {
  LateSite site({.height = [](dvec2) { return -5.0; }, .masks = {[](dvec2 p) { return p.x > 0 ? 1.0 : 0.0; }}});
  site.files.manifest.climate.waterLevel = 0;
  site.files.manifest.climate.dryMask = 0;
  Controls controls(site.open());
  controls.setMode(ControlMode::Walk);
  const auto eyeAt = [&](double x) {
    controls.jumpTo(x, 0);
    rest(site, controls);
    return controls.camera().eye.y;
  };
  const double afloat = eyeAt(-100);
  EXPECT_GT(afloat, 0);
  EXPECT_NEAR(eyeAt(100), afloat - 5, 0.01);
}

TEST(Controls, WalkerWadesSwimsDivesAndFloatsUp) {
  LateSite site({.height = [](dvec2 p) { return p.y / 10; }});
  site.files.manifest.climate.waterLevel = 0;
  Controls controls(site.open());
  controls.setMode(ControlMode::Walk);
  controls.setCamera({.eye = {0, 3.7, 20}, .at = {0, 3.7, 0}});
  rest(site, controls);
  const auto after = [&](double seconds, const ControlInput& input) {
    for (int frame = 0; frame < 20 * seconds; ++frame) {
      site.deliver();
      controls.step(input, 0.05);
    }
    return controls.camera().eye;
  };
  const Vec3 wading = after(9, {.forward = 1});
  EXPECT_LT(wading.z, -3);
  EXPECT_NEAR(wading.y, wading.z / 10 + 1.7, 0.02);
  const Vec3 swimming = after(30, {.forward = 1});
  EXPECT_NEAR(swimming.y, 0.3, 0.01);
  EXPECT_NEAR(swimming.z - after(2, {.forward = 1}).z, 2.7, 0.1);
  const Vec3 dived = after(5, {.up = -1});
  EXPECT_NEAR(dived.y, dived.z / 10 + 1.7, 0.02);
  rest(site, controls);
  EXPECT_NEAR(controls.camera().eye.y, 0.3, 0.01);
}

TEST(Overview, ShowsWhichLandIsDry) {
  LateSite site({.masks = {[](dvec2 p) { return p.x > 0 ? 1.0 : 0.0; }}});
  site.files.manifest.climate.waterLevel = 0;
  site.files.manifest.climate.dryMask = 0;
  const auto world = site.open();
  std::vector<uint8_t> dry;
  world->dryLandOverview(2, 2, [&](const Result<std::vector<uint8_t>>& answer) { dry = must(answer); });
  for (int frame = 0; frame < 10 && world->busy(); ++frame) site.deliver();
  EXPECT_EQ(dry, (std::vector<uint8_t>{0, 1, 0, 1}));
}

}  // namespace
}  // namespace farfield::test
