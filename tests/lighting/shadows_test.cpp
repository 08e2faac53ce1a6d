#include "lighting/lighting.h"
#include "support/gpu_test.h"
#include "support/memory_site.h"

namespace farfield::test {
namespace {

/// A site and its terrain layer.
struct Land {
  Land(gpu::Device& device, const TerrainSketch& sketch)
      : memory(std::make_shared<MemorySite>(sketch)), site(memory, memory->manifest), terrain(device, site, settings) {}

  std::shared_ptr<MemorySite> memory;
  stream::Site site;
  terrain::Settings settings;
  terrain::Terrain terrain;
};

/// The lighting layer under a sun in the west, 30 degrees up, with the eye over the origin.
class Shadows : public GpuTest {
 protected:
  static constexpr dvec3 kEye{0, 10, 0};

  Shadows() {
    settings.sky = lighting::Sky::Hemisphere;
    settings.sunAzimuth = 270;
    settings.sunElevation = 30;
  }

  /// One frame. The lighting is told of no change to the ground but `changed`.
  void draw(lighting::Lighting& lighting, Land& land, bool immediate, const std::vector<Region>& changed = {},
            const std::vector<lighting::Caster>& casters = {}) {
    land.site.update(seconds_ += 1.0 / 60, true);
    gpu::Commands commands(device());
    gpu::Frame frame(commands, View::of({.eye = toVec3(kEye), .at = {0, 0, -100}}, {320, 180}), seconds_);
    frame.immediate = true;
    terrain::Ground ground = land.terrain.update(frame);
    ground.changed.clear();
    for (const Region& region : changed) ground.changed.push_back({world::kEditsHeights, region});
    frame.immediate = immediate;
    scope_ = lighting.update(frame, ground, !casters.empty()).scope.add(frame.scope);
    lighting.drawShadows(frame, casters);
  }

  void load(Land& land) {
    lighting::Lighting unused(device(), land.site, settings);
    for (int frame = 0; frame < 20 && !(land.terrain.ready() && land.site.idle() && land.terrain.settled()); ++frame)
      draw(unused, land, true);
  }

  /// The value of a WGSL expression of `position` at a point of the world, in the last frame.
  [[nodiscard]] float valueAt(const std::string& expression, dvec3 point) const {
    const std::string source =
        concat("#include \"lighting/shadow/cascades.wgsl\"\n#include \"lighting/shadow/horizon.wgsl\"\n",
               "fn evaluate(x: vec4f) -> f32 { let position = x.xyz; return ", expression, "; }");
    return evaluate<float>(source, "vec4f", "f32", std::vector{vec4(point - kEye, 0)}, &scope_).front();
  }

  lighting::Settings settings;

 private:
  gpu::Scope scope_;
  double seconds_ = 0;
};

TEST_F(Shadows, HorizonMapsCatchUpOnlyAroundTheRegionThatChanged) {
  // Two ridges 50 m high, whose shadows are 87 m long.
  const auto ridge = [](double across) { return std::max(0.0, 50 - 2 * std::abs(across)); };
  Land level(device(), {.samples = ivec2(513)});
  Land ridged(device(), {.height = [&](dvec2 p) { return ridge(p.x + 48) + ridge(p.x + 896); }, .samples = ivec2(513)});
  settings.shadowMapSize = 512;
  load(level);
  load(ridged);
  lighting::Lighting lighting(device(), ridged.site, settings);
  const auto sunBehindRidges = [&](const std::vector<Region>& changed) {
    draw(lighting, ridged, false, changed);
    for (int frame = 0; frame < 50 && !lighting.settled(); ++frame) draw(lighting, ridged, false);
    EXPECT_TRUE(lighting.settled());
    const char* sun = "sunOverHorizon(horizonIn(horizonPlace(position.xz, length(position), 0.0)), 0.0)";
    return vec2(valueAt(sun, {-10, 0, 0}), valueAt(sun, {-858, 0, 0}));
  };

  draw(lighting, level, true);
  EXPECT_EQ(sunBehindRidges({}), vec2(1, 1));
  EXPECT_EQ(sunBehindRidges({{{-930, -1024}, {-860, 1024}}}), vec2(1, 0));
  EXPECT_EQ(sunBehindRidges({{{-80, -1024}, {-20, 1024}}}), vec2(0, 0));
}

TEST_F(Shadows, AnyCasterShadesTheGroundWhereGeometryPutsIt) {
  device().pipelines().addFile("roof.wgsl", R"(
    struct Roof { clipFromWorld: mat4x4f, middleAndHalfSide: vec4f }
    var<uniform> roof: Roof;
    @vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
      let corner = 2.0 * vec3f(f32((0x32u >> index) & 1u), 0.5, f32((0x2cu >> index) & 1u)) - 1.0;
      return roof.clipFromWorld * vec4f(roof.middleAndHalfSide.xyz + roof.middleAndHalfSide.w * corner, 1.0);
    })");
  struct Roof {
    mat4 clipFromWorld;
    vec4 middleAndHalfSide;
  };
  // A level square 4 m across and 5 m up, whose shadow lies around `shadow`.
  const auto roofOver = [](dvec3 shadow) -> lighting::Caster {
    const dvec3 middle = shadow + dvec3(-5 * std::sqrt(3.0), 5, 0);
    return [=](const lighting::ShadowView& view) -> lighting::ShadowDraw {
      const std::array roof{Roof{view.clipFromWorld, vec4(middle - kEye, 2)}};
      const gpu::Buffer uniform = device().createBuffer("roof", roof, WGPUBufferUsage_Uniform);
      return [=](gpu::RenderPass& pass) {
        pass.use({.file = "roof.wgsl", .fragment = ""}, gpu::Scope().set("roof", uniform));
        pass.draw(6);
      };
    };
  };
  // One in each map.
  const std::array<dvec3, 3> shadows{{{3, 0, -2}, {-20, 0, 30}, {100, 0, -70}}};
  Land level(device(), {});
  load(level);
  lighting::Lighting lighting(device(), level.site, settings);
  const char* sun = "sunPastCasters(position, length(position), false, 0.0, vec3f(0.0, 0.5, 0.5))";

  draw(lighting, level, true, {}, {roofOver(shadows[0]), roofOver(shadows[1]), roofOver(shadows[2])});
  for (const dvec3 shadow : shadows) {
    EXPECT_EQ(valueAt(sun, shadow), 0) << shadow.x;
    for (const dvec3 beside : {dvec3(4, 0, 0), dvec3(-4, 0, 0), dvec3(0, 0, 4), dvec3(0, 0, -4)})
      EXPECT_EQ(valueAt(sun, shadow + beside), 1) << shadow.x;
    EXPECT_EQ(valueAt(sun, shadow + dvec3(-7 * std::sqrt(3.0), 7, 0)), 1) << "over the roof " << shadow.x;
  }

  for (int frame = 0; frame < lighting::Cascades::kFramesPerRound; ++frame)
    draw(lighting, level, false, {}, {roofOver(shadows[1])});
  EXPECT_EQ(vec3(valueAt(sun, shadows[0]), valueAt(sun, shadows[1]), valueAt(sun, shadows[2])), vec3(1, 0, 1));
}

}  // namespace
}  // namespace farfield::test
