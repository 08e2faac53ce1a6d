#include <algorithm>
#include <random>

#include "core/hash.h"
#include "terrain/rig.h"

namespace farfield::test {
namespace {

using terrain::Mode;

class Mesh : public GpuTest, public testing::WithParamInterface<Mode> {};
INSTANTIATE_TEST_SUITE_P(, Mesh, testing::Values(Mode::Clipmap, Mode::Cdlod),
                         [](const auto& info) { return info.param == Mode::Clipmap ? "Clipmap" : "Cdlod"; });

Camera looking(Vec3 eye, dvec3 direction) { return {eye, toVec3(toGlm(eye) + direction)}; }

double percentile99(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() * 99 / 100);
}

/// The most that the ground moved between two frames, in pixels. Pixels that crossed an outline are left out.
double movement(TerrainRig& rig, const DepthPicture& before, const DepthPicture& after) {
  double worst = 0;
  for (const ivec2 pixel : after.coveredPixels()) {
    if (!before.covers(pixel)) continue;
    const double distance = glm::distance(after.pointAt(pixel), after.view.eye);
    if (glm::distance(before.pointAt(pixel), after.pointAt(pixel)) > 0.2 * distance) continue;
    worst = std::max(worst, after.pixelsOf(rig.errorAt(after, pixel) - rig.errorAt(before, pixel), pixel));
  }
  return worst;
}

TEST_P(Mesh, NearGroundIsWithinACentimetreOfTheQuery) {
  for (const float detail : {0.0f, 1.0f}) {
    TerrainRig rig(device(), hillCountry(), GetParam(), detail);
    for (const dvec2 place : {dvec2(0, 0), dvec2(-2210.3, 977.7), dvec2(4785, -4977)}) {
      rig.settle(looking(rig.above(place, 1.7), {-1, -0.8, 0.4}));
      const DepthPicture picture = rig.picture();
      double worst = -1;
      for (const ivec2 pixel : picture.coveredPixels()) {
        if (glm::distance(picture.pointAt(pixel), picture.view.eye) > 10) continue;
        worst = std::max(worst, std::abs(rig.errorAt(picture, pixel)));
      }
      EXPECT_THAT(worst, testing::AllOf(testing::Ge(0), testing::Lt(0.01))) << "detail " << detail << " x " << place.x;
    }
  }
}

TEST_P(Mesh, NearGroundIsRightOnTheGentlestCurve) {
  const auto dome = [](dvec2 p) { return 100 - 1e-7 * glm::dot(p, p); };
  TerrainRig rig(device(), {.height = dome, .samples = ivec2(33), .spacing = dvec2(2000)}, GetParam());
  rig.curvature = float(0.5 / kEarthRadius);
  rig.settle(looking(rig.above({1100, 900}, 1.7), {0, -1, 0}));
  EXPECT_NEAR(rig.errorAt(rig.picture(), {80, 45}), 0, 0.01);
}

TEST_P(Mesh, ErrorOnScreenIsUnderThePixelError) {
  TerrainRig rig(device(), hillCountry(), GetParam(), 1);
  rig.size = {480, 270};
  for (const double altitude : {2.0, 300.0, 3000.0}) {
    rig.settle(looking(rig.above({-3000, 1000}, altitude), {1, -0.1 - altitude / 5000, -0.3}));
    const DepthPicture picture = rig.picture();
    std::vector<double> errors;
    for (const ivec2 pixel : picture.coveredPixels())
      errors.push_back(picture.pixelsOf(rig.errorAt(picture, pixel), pixel));
    EXPECT_LT(percentile99(errors), 1) << altitude;
  }
}

TEST_P(Mesh, CliffsHaveNoCracksWhileTilesAreLate) {
  const auto cliffs = [](dvec2 p) {
    return std::sin(p.x / 310 + 1) * std::sin(p.y / 270 + p.x / 900) > 0.2 ? 1000 : 0;
  };
  TerrainRig rig(device(), {.height = cliffs, .samples = {700, 600}, .spacing = dvec2(10)}, GetParam());
  rig.pixelError = 4;
  rig.draw({}, true);
  rig.draw({}, true);
  rig.source->holding = true;
  const Region world = rig.site.manifest().terrain.heights.extent();
  std::mt19937 random(4);
  const auto between = [&](double low, double high) { return low + (high - low) * double(random()) / 0x1p32; };
  dvec2 place(0);
  for (int frame = 0; frame < 100; ++frame) {
    place = frame % 12 == 0 ? dvec2(between(-2500, 2500), between(-2000, 2000)) : place + between(-30, 30);
    if (!rig.source->waiting.empty()) rig.source->answer(random() % rig.source->waiting.size());
    rig.draw(looking({place.x, *rig.terrain.ceilingAt(place) + between(2, 400), place.y},
                     {between(-1, 1), between(-1.5, -0.2), between(-1, 1)}));
    // A ray that gets below all ground without leaving the world must have met it.
    const DepthPicture picture = rig.picture();
    const auto holes = std::ranges::count_if(picture.pixels(), [&](ivec2 pixel) {
      const dvec3 ray = picture.view.ray(vec2(pixel) + 0.5f);
      const dvec3 below = picture.view.eye + ray * ((-400 - picture.view.eye.y) / ray.y);
      return !picture.covers(pixel) && ray.y < 0 && world.contains(xz(below));
    });
    ASSERT_EQ(holes, 0) << "frame " << frame;
  }
}

TEST_P(Mesh, GeomorphingKeepsMovementUnderAPixel) {
  // A rough hillside under a coarse mesh, so that a change of level moves it by several pixels.
  const auto rough = [](dvec2 p) { return 0.8 * p.x + 0.3 * std::sin(p.x * 1.5) * std::sin(p.y * 1.3); };
  const auto worstMovement = [&](bool geomorph) {
    TerrainRig rig(device(), {.height = rough, .samples = {257, 65}, .spacing = dvec2(1)}, GetParam());
    rig.settings.geomorph = geomorph;
    rig.settings.ringSize = 128;
    rig.pixelError = 9;
    rig.size = {32, 32};
    const auto cameraAt = [](int step) { return Camera{{-55 + 0.05 * step, 0, 0.3}, {0, 0, 0.3}, {0, 1, 0}, 4}; };
    rig.settle(cameraAt(0));
    DepthPicture before = rig.picture();
    double worst = 0;
    for (int step = 1; step < 400 && worst <= 1; ++step) {
      rig.draw(cameraAt(step));
      DepthPicture after = rig.picture();
      worst = std::max(worst, movement(rig, before, after));
      before = std::move(after);
    }
    return worst;
  };
  EXPECT_LT(worstMovement(true), 1);
  EXPECT_GT(worstMovement(false), 1);
}

TEST_P(Mesh, LateTilesMorphIn) {
  TerrainRig rig(device(), hillCountry(), GetParam());
  const Camera camera = looking(rig.above({100, 200}, 120), {0.7, -1, 0.5});
  rig.source->holding = true;
  while (!rig.terrain.ready()) {
    if (!rig.source->waiting.empty()) rig.source->answer(0);
    rig.draw(camera);
  }
  const DepthPicture coarse = rig.picture();
  rig.source->holding = false;
  rig.source->answerAll();
  DepthPicture before = coarse;
  for (int frame = 0; !rig.loaded(); ++frame) {
    ASSERT_LT(frame, 400);
    rig.draw(camera);
    DepthPicture after = rig.picture();
    ASSERT_LT(movement(rig, before, after), 1) << "frame " << frame;
    before = std::move(after);
  }
  EXPECT_GT(movement(rig, coarse, before), 3);

  TerrainRig still(device(), hillCountry(), GetParam());
  still.settle(camera);
  EXPECT_EQ(still.picture().depth.pixels, before.depth.pixels);
}

TEST_P(Mesh, AJumpToALoadedTileShowsItAtOnce) {
  TerrainRig rig(device(), hillCountry(), GetParam());
  rig.settle(looking(rig.above({-4500, -4500}, 2), {0, -1, 0}));
  const dvec2 landing(4100, 4000);
  world::Surface streamed = rig.site.surface();
  ASSERT_EQ(streamed.height(landing), std::nullopt);
  rig.site.update(0, true);
  rig.draw(looking(rig.above(landing, 2), {0, -1, 0}));
  EXPECT_NEAR(rig.errorAt(rig.picture(), {80, 45}), 0, 0.01);
}

TEST_P(Mesh, AfterAJumpAheadOfTheTilesTheGroundEndsExactAndNeverCoversTheEye) {
  TerrainRig rig(device(), hillCountry(), GetParam(), 1);
  rig.size = {9, 9};
  rig.settle(looking(rig.above({-4500, -4500}, 2), {0, -1, 0}));
  const dvec2 landing(4100, 4000);
  for (int frames = 0; frames < 3 || !rig.terrain.settled() || !rig.site.idle(); ++frames) {
    ASSERT_LT(frames, 500);
    rig.draw(looking({landing.x, rig.terrain.ceilingAt(landing).value_or(0) + 1.7, landing.y}, {0, -1, 0}));
    ASSERT_TRUE(rig.picture().covers({4, 4})) << "frame " << frames;
  }
  EXPECT_EQ(rig.terrain.ceilingAt(landing), rig.exact.height(landing));
  EXPECT_NEAR(rig.errorAt(rig.picture(), {4, 4}), 0, 0.01);
}

TEST_P(Mesh, NothingThatShowsThroughAGapInARidgeIsCulled) {
  const auto ridge = [](dvec2 p) { return std::abs(p.y + 1000) < 500 && std::abs(p.x) >= 60 ? 500 : 0; };
  const auto behind = [](dvec2 p) { return std::max(-p.y - 1600, 0.0) * 0.6; };
  const auto height = [&](dvec2 p) { return ridge(p) + behind(p); };
  TerrainRig rig(device(), {.height = height, .samples = {257, 513}, .spacing = dvec2(12)}, GetParam());
  rig.size = {48, 48};
  for (const double x : {0.0, 35.0, 70.0}) {
    rig.settle({{x, 30, 0}, {0, 200, -2000}, {0, 1, 0}, 10});
    const DepthPicture picture = rig.picture();
    EXPECT_EQ(picture.coveredPixels().size(), picture.pixels().size());
    EXPECT_GT(std::ranges::count_if(picture.pixels(), [&](ivec2 at) { return picture.pointAt(at).z < -1600; }), 200);
  }
}

TEST_P(Mesh, NoPixelSeesThroughAHill) {
  TerrainRig rig(device(), hillCountry(), GetParam());
  std::mt19937 random(9);
  const auto between = [&](double low, double high) { return low + (high - low) * double(random()) / 0x1p32; };
  const Region world = rig.site.manifest().terrain.heights.extent();
  for (int shot = 0; shot < 6; ++shot) {
    Camera camera = looking(rig.above({between(-3000, 3000), between(-3000, 3000)}, between(2, 400)),
                            {between(-1, 1), between(-0.4, 0.1), between(-1, 1)});
    camera.up = {between(-1, 1), 1, between(-1, 1)};
    rig.settle(camera);
    const DepthPicture picture = rig.picture();
    const auto passesUnderground = [&](ivec2 pixel) {
      const dvec3 ray = glm::normalize(dvec3(picture.view.ray(vec2(pixel) + 0.5f)));
      const double drawn = picture.covers(pixel) ? glm::distance(picture.pointAt(pixel), picture.view.eye) : 1e5;
      for (double along = 5; along < drawn; along *= 1.2) {
        const dvec3 point = picture.view.eye + along * ray;
        if (!world.contains(xz(point))) break;
        if (*rig.exact.height(xz(point)) - point.y > 3 * along / picture.view.focal) return true;
      }
      return false;
    };
    EXPECT_EQ(std::ranges::count_if(picture.pixels(), passesUnderground), 0) << "shot " << shot;
  }
}

TEST_P(Mesh, TurningChangesNoHeight) {
  TerrainRig rig(device(), hillCountry(), GetParam());
  rig.pixelError = 8;
  Camera camera = looking(rig.above({310, -420}, 400), {0, -1, 0});
  camera.up = {0, 0, -1};
  rig.settle(camera);
  const DepthPicture north = rig.picture();
  camera.up = {1, 0, 0};
  rig.draw(camera);
  const DepthPicture east = rig.picture();
  double worst = 0;
  for (int y = 0; y < 90; ++y) {
    for (int x = 0; x < 90; ++x) {
      worst = std::max(worst, glm::distance(north.pointAt({35 + x, y}), east.pointAt({35 + y, 89 - x})));
    }
  }
  EXPECT_LT(worst, 0.03);  // The rasteriser rounds vertices to 1/256 of a pixel, and a pixel is 5 m.
}

TEST_P(Mesh, GroundIsAsSteady100KilometresOutAsAtTheOrigin) {
  constexpr double kFar = 102'400;
  const auto repeating = [](dvec2 p) { return 3000 + 500 * std::sin(p.x * 2 * std::numbers::pi / 6400 + 0.5); };
  TerrainRig rig(device(), {.height = repeating, .samples = {513, 33}, .spacing = dvec2(800)}, GetParam());
  for (const double x : {0.0, kFar}) {
    const Vec3 start = rig.above({x, 0}, 1);
    std::optional<double> first;
    for (int step = 0; step < 10; ++step) {
      rig.settle(looking({x + 0.001 * step, start.y + 0.001 * step, 0}, {0.5, -1, 0}));
      const double error = rig.errorAt(rig.picture(), {80, 45});
      EXPECT_LT(std::abs(error), 0.001);
      EXPECT_NEAR(error, first.value_or(error), 0.0001) << x;
      first = first.value_or(error);
    }
  }
}

TEST_P(Mesh, EndsExactlyAtTheEdgeOfTheWorld) {
  for (const ivec2 samples : {ivec2(2, 2), ivec2(301, 78), ivec2(129, 257)}) {
    TerrainRig rig(device(), {.samples = samples, .spacing = {3, 5}}, GetParam());
    const Region world = rig.site.manifest().terrain.heights.extent();
    const double width = glm::length(world.size());
    rig.settle({{0.7 * width, 0.5 * width, 0.4 * width}, {0, 0, 0}});
    const DepthPicture picture = rig.picture();
    const auto wrong = std::ranges::count_if(picture.pixels(), [&](ivec2 pixel) {
      const dvec3 ray = picture.view.ray(vec2(pixel) + 0.5f);
      const dvec2 beyond = glm::abs(xz(picture.view.eye - ray * (picture.view.eye.y / ray.y))) - world.high;
      const double outside = ray.y < 0 ? std::max(beyond.x, beyond.y) : width;
      return std::abs(outside) > width * 1e-3 && picture.covers(pixel) != (outside < 0);
    });
    EXPECT_EQ(wrong, 0) << samples.x;
    EXPECT_GT(picture.coveredPixels().size(), 500U);
  }
}

TEST_P(Mesh, TheSeaCurvesAwayToItsHorizon) {
  TerrainRig rig(device(), {.samples = ivec2(257), .spacing = dvec2(1000)}, GetParam());
  rig.curvature = float(0.5 / kEarthRadius);
  Camera camera = looking({0, 500, 0}, {0, 0, -1});
  camera.fovY = 4;
  rig.settle(camera);
  const DepthPicture picture = rig.picture();
  const double dip = std::sqrt(2 * 500 / kEarthRadius);
  EXPECT_NEAR(picture.coveredPixels().front().y, 45 + dip * picture.view.focal, 1.5);
}

TEST_P(Mesh, AFailedTileLeavesItsParentOnScreen) {
  TerrainRig rig(device(), hillCountry(), GetParam());
  const world::Pyramid& heights = rig.site.manifest().terrain.heights;
  const world::TileKey key{0, {3, 2}};
  rig.pixelError = 0.5f;  // A pixel is 2.6 m here, which would hide which tile is drawn.
  rig.source->memory.files.at(heights.record(key).file.name())[20] ^= 1;
  const dvec2 centre = heights.origin + (dvec2(key.at) + 0.5) * 64.0 * heights.spacing;
  rig.settle(looking({centre.x, hills(centre) + 200, centre.y}, {0, -1, 0}));
  EXPECT_EQ(rig.site.takeErrors().size(), 1U);
  const DepthPicture picture = rig.picture();
  ASSERT_EQ(picture.coveredPixels().size(), picture.pixels().size());
  for (const ivec2 pixel : picture.pixels()) {
    const dvec3 point = picture.pointAt(pixel);
    ASSERT_NEAR(point.y, *rig.exact.height(xz(point), 60), 1.5);
  }
}

TEST_P(Mesh, AnEyeAboveTheCeilingIsNeverUnderTheGround) {
  TerrainRig rig(device(), hillCountry(), GetParam(), 1);
  rig.size = {9, 9};
  rig.source->holding = true;
  dvec2 place(-3000, 2000);
  for (int frame = 0; frame < 60; ++frame) {
    place = frame % 20 == 19 ? -0.8 * place : place + 3.0;
    if (!rig.source->waiting.empty()) rig.source->answer(0);
    const auto ceiling = rig.terrain.ceilingAt(place);
    rig.draw(looking({place.x, ceiling.value_or(0) + 1.7, place.y}, {0, -1, 0}));
    if (ceiling) ASSERT_TRUE(rig.picture().covers({4, 4})) << "frame " << frame;
  }
  rig.source->holding = false;
  rig.source->answerAll();
  rig.settle(looking(rig.above(place, 1.7), {0, -1, 0}));
  EXPECT_EQ(rig.terrain.ceilingAt(place), rig.exact.height(place));
}

class Cdlod : public GpuTest {};

TEST_F(Cdlod, PlainsStayCoarseBesideMountains) {
  const auto half = [](dvec2 p) { return (hills(4.0 * p) - 1500) / 2 * glm::smoothstep(0.0, 500.0, p.x); };
  TerrainRig rig(device(), {.height = half, .samples = ivec2(513), .spacing = dvec2(20), .tileCells = 256},
                 Mode::Cdlod);
  rig.size = {480, 270};
  rig.settle(looking({1200, 400, 0}, {1, -0.2, 0}));
  const uint64_t overMountains = rig.triangles;
  rig.settle(looking({-1200, 400, 0}, {-1, -0.2, 0}));
  EXPECT_LT(rig.triangles * 5, overMountains);
}

TEST_F(Cdlod, FineLevelsReachFurtherOverRoughGround) {
  // Ripples four cells long, and out of view a wall that gives the tiles the stored errors of mountains.
  const auto rough = [](dvec2 p) { return 0.6 * p.x + 3 * std::sin(p.x / 3.3) + (std::abs(p.y - 312.5) < 1 ? 30 : 0); };
  const TerrainSketch sketch{.height = rough, .samples = {1100, 130}, .spacing = dvec2(5)};
  TerrainRig flown(device(), sketch, Mode::Cdlod), still(device(), sketch, Mode::Cdlod);
  // The ground in view is 65 to 120 cells away, where a window of the usual 256 has ended.
  const auto cameraAt = [](double x) {
    return Camera{{x, 0.6 * x + 250, 0}, {x + 1, 0.6 * x + 250, 0}, {0, 1, 0}, 20.5};
  };
  flown.settle(cameraAt(-2000));
  for (int x = -2000; x < 0; x += 100) flown.draw(cameraAt(x));
  flown.settle(cameraAt(0));
  still.settle(cameraAt(0));
  const DepthPicture picture = flown.picture();
  EXPECT_EQ(picture.depth.pixels, still.picture().depth.pixels);
  std::vector<double> errors;
  for (const ivec2 pixel : picture.coveredPixels()) {
    errors.push_back(picture.pixelsOf(flown.errorAt(picture, pixel), pixel));
  }
  EXPECT_LT(percentile99(errors), 1);
}

TEST_F(Cdlod, ASpikeBetweenCoarseSamplesIsDrawn) {
  const dvec2 peak(10, 10);
  const auto spike = [&](dvec2 p) { return glm::distance(p, peak) < 1 ? 400 : 0; };
  TerrainRig rig(device(), {.height = spike, .samples = ivec2(257), .spacing = dvec2(10)}, Mode::Cdlod);
  rig.settle({{peak.x, 100, 600}, {peak.x, 100, 0}});
  EXPECT_TRUE(rig.picture().covers({80, 45}));
}

class Clipmap : public GpuTest {};

TEST_F(Clipmap, RingSizeAndCountSetTheNumberOfTriangles) {
  TerrainRig rig(device(), {.samples = ivec2(513)}, Mode::Clipmap);
  Camera camera = looking({0, 20, 0}, {0, -1, 0});
  camera.fovY = 179.5;  // All of the ground is in view.
  rig.size = {64, 64};
  for (const auto [size, rings] : {std::pair(128, 1), std::pair(128, 3), std::pair(256, 2)}) {
    rig.settings.ringSize = size;
    rig.settings.rings = rings;
    rig.settle(camera);
    EXPECT_EQ(rig.triangles, 2 * size * size * (1 + 0.75 * (rings - 1)));
  }
}

}  // namespace
}  // namespace farfield::test
