#include "core/hash.h"
#include "terrain/rig.h"

namespace farfield::test {
namespace {

class Ground : public GpuTest {
 protected:
  /// Runs a vec4f expression of `offset` and `footprint`.
  static std::vector<vec4> lookUp(const TerrainRig& rig, const std::string& expression, const std::vector<vec4>& at) {
    return evaluate<vec4>(concat("#include \"terrain/ground.wgsl\"\nfn evaluate(x: vec4f) -> vec4f {\n",
                                 "let offset = x.xy; let footprint = x.z; return ", expression, "; }"),
                          "vec4f", "vec4f", at, &rig.scope());
  }
};

/// All round the eye, from 10 cm out to `farthest`.
std::vector<vec4> spiral(float farthest, float footprintPerMetre = 0) {
  std::vector<vec4> points;
  for (int i = 0; i < 3000; ++i) {
    const float radius = 0.1f * std::pow(farthest / 0.1f, float(i) / 3000), angle = 2.4f * float(i);
    points.emplace_back(radius * std::cos(angle), radius * std::sin(angle), radius * footprintPerMetre, 0);
  }
  return points;
}

constexpr const char* kNormalAndAltitude = "vec4f(groundNormal(offset, footprint), groundAltitude(offset, footprint))";

/// Of the chords from `half` before a place to `half` past it, along each axis.
vec3 normalAcross(world::Surface& surface, dvec2 position, dvec2 half) {
  const auto rise = [&](dvec2 step) { return *surface.height(position + step) - *surface.height(position - step); };
  return world::GroundPoint{.gradient = dvec2(rise({half.x, 0}), rise({0, half.y})) / (2.0 * half)}.normal();
}

TEST_F(Ground, AltitudesAndNormalsAllRoundTheEyeAreTheSurfaces) {
  for (const bool held : {false, true}) {
    TerrainSketch sketch = hillCountry();
    sketch.heldSteps = held;
    TerrainRig rig(device(), sketch, terrain::Mode::Cdlod);
    const dvec2 eye(-1234.5, 678.9);
    rig.settle({rig.above(eye, 2), {0, 1500, 0}});
    const auto points = spiral(12'000);
    const auto found = lookUp(rig, kNormalAndAltitude, points);
    for (size_t i = 0; i < points.size(); ++i) {
      const double distance = glm::length(vec2(points[i]));
      const dvec2 position = eye + dvec2(points[i]);
      const world::GroundPoint expected = *rig.exact.at(position);
      // Holding a step leaves a crease along its cell's border, which normals a quarter of a cell apart round off.
      const vec3 normal =
          held && distance < 300 ? normalAcross(rig.exact, position, sketch.spacing / 4.0) : expected.normal();
      ASSERT_NEAR(found[i].w, expected.height, 0.002 + distance / 250) << held << " " << distance;
      ASSERT_LT(glm::distance(vec3(found[i]), normal), distance < 300 ? 0.025 : 0.3) << held << " " << distance;
    }
  }
}

TEST_F(Ground, StripsLeaveTheSameGroundAsAFreshStart) {
  TerrainSketch sketch = hillCountry();
  sketch.masks = {[](dvec2 p) { return 0.5 + 0.5 * std::sin(p.x / 90 + p.y / 70); }};
  TerrainRig travelled(device(), sketch, terrain::Mode::Cdlod, 1), fresh(device(), sketch, terrain::Mode::Cdlod, 1);
  travelled.size = fresh.size = {8, 8};
  Camera camera;
  for (int step = 0; step <= 40; ++step) {
    const double toGo = std::pow((40 - step) / 40.0, 4);
    camera = {travelled.above(dvec2(3000, -2000) + toGo * dvec2(-7000, 5000), 2), {0, 0, 0}};
    travelled.draw(camera);
  }
  const auto points = spiral(12'000);
  for (const char* expression : {kNormalAndAltitude, "groundMasks(0u, offset, footprint)"}) {
    travelled.settle(camera);
    const auto afterTravel = lookUp(travelled, expression, points);
    fresh.settle(camera);
    EXPECT_TRUE(afterTravel == lookUp(fresh, expression, points)) << expression;
  }
}

TEST_F(Ground, NormalsHaveNoSeamBetweenLevels) {
  TerrainRig rig(device(), hillCountry(), terrain::Mode::Cdlod);
  rig.settle({rig.above({-4500, 0}, 2), {0, 1500, 0}});
  std::vector<vec4> line;
  line.reserve(36'000);
  for (int step = 0; step < 36'000; ++step) line.emplace_back(0.25 * step, 0.05 * step, 0, 0);
  const auto found = lookUp(rig, kNormalAndAltitude, line);
  for (size_t i = 1; i < line.size(); ++i) ASSERT_LT(glm::distance(vec3(found[i]), vec3(found[i - 1])), 0.012) << i;
}

TEST_F(Ground, MasksAndDrapeAreThoseOfTheSite) {
  const auto wave = [](dvec2 p, int channel) { return 0.5 + 0.5 * std::sin(p.x / 400 + p.y / 500 + channel); };
  TerrainSketch sketch{.samples = {300, 200}, .spacing = dvec2(10)};
  for (int channel = 0; channel < 5; ++channel) sketch.masks.emplace_back([=](dvec2 p) { return wave(p, channel); });
  sketch.drape = [=](dvec2 p) { return vec3(wave(p, 0), wave(p, 1), wave(p, 2)); };
  TerrainRig rig(device(), sketch, terrain::Mode::Cdlod);
  const dvec2 eye(-900, 300);
  const Camera camera{rig.above(eye, 2), {0, 0, 0}};
  const auto points = spiral(3000, 0.01f);
  const auto lookUpAfresh = [&](const char* expression) {
    rig.settle(camera);
    return lookUp(rig, expression, points);
  };
  const auto first = lookUpAfresh("groundMasks(0u, offset, footprint)");
  const auto second = lookUpAfresh("groundMasks(1u, offset, footprint)");
  const auto drape = lookUpAfresh("groundDrape(offset, footprint)");
  for (size_t i = 0; i < points.size(); ++i) {
    const dvec2 p = eye + dvec2(points[i]);
    const double outside = std::max(std::abs(p.x) - 1495, std::abs(p.y) - 995);
    if (outside > 50) ASSERT_EQ(drape[i].a, 0);
    if (outside > 0) continue;
    for (int channel = 0; channel < 4; ++channel) ASSERT_NEAR(first[i][channel], wave(p, channel), 0.01);
    ASSERT_NEAR(second[i].x, wave(p, 4), 0.01);
    ASSERT_NEAR(drape[i].g, linearFromSrgb(float(wave(p, 1))), 0.02);
  }
}

TEST_F(Ground, GpuMemoryDoesNotGrowWithTravel) {
  TerrainRig rig(device(), hillCountry(), terrain::Mode::Cdlod);
  rig.size = {8, 8};
  uint64_t early = 0;
  for (int step = 0; step < 60; ++step) {
    rig.draw({rig.above({-4500 + 150 * step, 100 * step - 3000}, 500), {0, 0, 0}});
    device().wait();
    if (step == 5) early = device().allocatedBytes();
  }
  EXPECT_EQ(device().allocatedBytes(), early);
}

TEST_F(Ground, DetailInWgslIsTheSameAsInCpp) {
  std::vector<vec4> inputs;
  for (uint32_t i = 0; i < 20'000; ++i) {
    const auto random = [&](uint32_t n) { return unitFromHash(hash(4 * i + n)); };
    // One in four lies on a cell's border.
    inputs.emplace_back(i % 4 == 0 ? float(i >> 2 & 1) : random(0), random(1), 3 * random(2) - 1.5f,
                        3 * random(3) - 1.5f);
  }
  const auto found = evaluate<float>(R"(#include "world/detail.wgsl"
    fn evaluate(x: vec4f) -> f32 {
      return detailAt(vec2i(i32(x.z * 9e3) + 14000, i32(x.w * 9e3) + 14000), x.xy, x.zw, vec2f(68.0, 92.0), 1.0, 6);
    })",
                                     "vec4f", "f32", inputs);
  for (size_t i = 0; i < inputs.size(); ++i) {
    const vec4 x = inputs[i];
    const ivec2 cell = ivec2(vec2(x.z, x.w) * 9e3f) + 14000;
    ASSERT_NEAR(found[i], world::detailAt(cell, {x.x, x.y}, {x.z, x.w}, {68, 92}, 1, 6), 0.002) << i;
  }
}

TEST_F(Ground, ASmoothCoastKeepsItsSamplesAndLosesItsStairs) {
  const auto height = [](dvec2 p) { return p.x + p.y > 1 ? 9.0 : 0.0; };
  for (const bool smooth : {true, false}) {
    TerrainRig rig(device(), {.height = height, .spacing = dvec2(30), .smoothCoast = smooth}, terrain::Mode::Cdlod);
    world::Box{ivec2(-3), ivec2(4)}.forEach(
        [&](ivec2 at) { ASSERT_EQ(*rig.exact.height(30.0 * dvec2(at)), height(30.0 * dvec2(at))); });
    std::vector<double> shore;
    for (double along = 0; along < 30; ++along) {
      shore.push_back(-30);
      while (*rig.exact.height({shore.back() + along, shore.back() - along}) < 0.3) shore.back() += 0.05;
    }
    const auto [nearest, furthest] = std::ranges::minmax(shore);
    // Along the grid's stairs it would swing by a quarter of a cell.
    EXPECT_EQ(furthest - nearest < 30.0 / 8, smooth) << furthest - nearest;

    rig.size = {640, 360};
    rig.settle({rig.above({0, 0}, 2), {100, 0, 0}});
    const auto points = spiral(40);
    const auto found = lookUp(rig, kNormalAndAltitude, points);
    for (size_t i = 0; i < points.size(); ++i) ASSERT_NEAR(found[i].w, *rig.exact.height(dvec2(points[i])), 0.1) << i;
  }
}

TEST_F(Ground, BesideAStepItIsTheSurfaceWhetherOrNotStepsAreHeld) {
  for (const bool held : {true, false}) {
    const TerrainSketch sketch{
        .height = [](dvec2 p) { return p.x + 0.4 * p.y > 10 ? 110.0 : 100.0; }, .spacing = dvec2(8), .heldSteps = held};
    TerrainRig rig(device(), sketch, terrain::Mode::Cdlod);
    rig.size = {640, 360};
    rig.settle({rig.above({0, 0}, 2), {100, 100, 0}});
    const auto points = spiral(20);
    const auto found = lookUp(rig, kNormalAndAltitude, points);
    float lowest = 100;
    for (size_t i = 0; i < points.size(); ++i) {
      ASSERT_NEAR(found[i].w, *rig.exact.height(dvec2(points[i])), 0.05) << held << " " << i;
      lowest = std::min(lowest, found[i].w);
    }
    // The plain cubic digs a ditch of 7% of a step, or more at a corner.
    EXPECT_EQ(lowest > 99.9f, held) << lowest;
  }
}

}  // namespace
}  // namespace farfield::test
