#include "material/ground_materials.h"
#include "material/sample_maps.h"
#include "renderer/native/offscreen.h"
#include "support/gpu_test.h"
#include "support/memory_site.h"
#include "world/ground/native/ground_sampler.h"
#include "world/ground/tiling.h"

namespace farfield::test {
namespace {

constexpr vec3 kRed{0.8f, 0.02f, 0.02f}, kGreen{0.02f, 0.8f, 0.02f}, kBlue{0.02f, 0.02f, 0.8f};

/// A point of the terrain's surface, relative to the eye.
struct GroundProbe {
  vec4 position, normal;
};

struct GroundLook {
  vec4 albedo, normal;
};

vec3 slopeNormal(float slope, float azimuth) {
  const float tilt = glm::radians(slope), turn = glm::radians(azimuth);
  return {std::sin(tilt) * std::sin(turn), std::cos(tilt), std::sin(tilt) * std::cos(turn)};
}

class LayersTest : public GpuTest {
 protected:
  world::GroundLayer& addLayer(const world::SourceMaps& source, world::GroundLayer layer = {}) {
    const auto maps = world::matchMaps(source, 64, false, layer);
    const auto add = [&](std::span<const uint8_t> file) { return memory->add(Bytes(file.begin(), file.end())); };
    for (const int side : {16, 64})
      layer.maps.push_back(must(world::writeGroundMaps(world::packMaps(maps, side), add)));
    return memory->manifest.layers.emplace_back(layer);
  }

  world::GroundSampler sampler() {
    return must(
        world::GroundSampler::open(memory->manifest, [&](const auto& file) { return memory->files.at(file.name()); }));
  }

  /// What the near band's shaders get once everything has arrived. It holds until the next commands.
  gpu::Scope nearScope(dvec3 eye, dvec3 centre, float focal) {
    stream::Site site(memory, memory->manifest);
    const terrain::Settings terrainSettings{.ribs = false};
    terrain::Terrain terrain(device(), site, terrainSettings);
    material::GroundMaterials materials(device(), site, settings);
    const View wide = View::of({toVec3(eye), toVec3(centre)}, {64, 64});
    View view = wide;
    view.focal = focal;
    gpu::Scope scope;
    for (int i = 0; i == 0 || !site.idle() || !materials.settled(); ++i) {
      site.update(i, true);
      gpu::Commands commands(device());
      gpu::Frame coarse(commands, wide, 0), frame(commands, view, 0);
      coarse.immediate = frame.immediate = true;
      const terrain::Ground ground = terrain.update(coarse);
      const material::Materials shown = materials.update(frame, ground, 0);
      scope = gpu::Scope().add(frame.scope).add(ground.scope).add(shown.scope).add(shown.near);
    }
    return scope;
  }

  /// What the near band shows on a square of a plane, `width` metres wide around `centre`, averaged over `lots`.
  Raster<GroundLook> look(dvec3 eye, dvec3 centre, vec3 normal, float width, float focal = 1e4f) {
    const gpu::Scope scope = nearScope(eye, centre, focal);
    const auto probeAt = [&](vec2 uv) {
      return GroundProbe{vec4(onPlane(centre, normal, width, uv) - eye, lots), vec4(normal, 0)};
    };
    std::vector<GroundProbe> probes;
    probes.reserve(grid.pixels.size());
    for (const vec2 uv : grid.pixels) probes.push_back(probeAt(uv));
    Raster<GroundLook> looks;
    looks.size = grid.size;
    // The plane is not the terrain's, so its layers cannot come from the cache.
    looks.pixels = evaluate<GroundLook>(R"(
      #include "material/ground_material.wgsl"
      fn evaluate(probe: mat2x4f) -> mat2x4f {
        let sight = groundSight(probe[0].xyz, probe[1].xyz);
        let mixed = groundMixAt(probe[0].xz, GroundPoint(altitudeOf(probe[0].xyz), probe[1].xyz), sight.footprint);
        var sum = mat2x4f();
        for (var i = 0.5; i < probe[0].w; i += 1.0) {
          let lots = vec3f(0.5, fract(0.618034 * i), i / probe[0].w);
          let surface = layeredGround(sight, mixed, Paved(), vec3f(), lots).surface;
          sum += mat2x4f(vec4f(surface.albedo, surface.roughness), vec4f(surface.normal, 0.0));
        }
        return sum * (1.0 / probe[0].w);
      })",
                                        "mat2x4f", "mat2x4f", probes, &scope);
    return looks;
  }

  static dvec3 onPlane(dvec3 centre, vec3 normal, float width, vec2 uv) {
    const vec3 across = normal.y < 1 ? glm::normalize(glm::cross(vec3(0, 1, 0), normal)) : vec3(1, 0, 0);
    return centre + dvec3(width * ((uv.x - 0.5f) * across + (uv.y - 0.5f) * glm::cross(across, normal)));
  }

  /// Of the green channel, with itself some points further on.
  static float correlationAt(const Raster<GroundLook>& looks, ivec2 shift) {
    dvec2 sums(0);
    double products = 0, count = 0;
    for (int y = 0; y + shift.y < looks.size.y; ++y) {
      for (int x = 0; x + shift.x < looks.size.x; ++x, ++count) {
        const double value = looks.at(x, y).albedo.g;
        sums += dvec2(value, value * value);
        products += value * looks.at(x + shift.x, y + shift.y).albedo.g;
      }
    }
    sums /= count;
    return float((products / count - sums.x * sums.x) / (sums.y - sums.x * sums.x));
  }

  const Raster<vec2> grid = rasterOf({64, 64}, [](vec2 uv) { return uv; });
  std::shared_ptr<MemorySite> memory =
      std::make_shared<MemorySite>(TerrainSketch{.height = [](dvec2 p) { return 2 * (p.x + 256); }});
  material::Settings settings{.parallax = material::Parallax::Flat, .cover = false};
  int lots = 16;
};

TEST_F(LayersTest, ShadersBlendAsTheCpuDoesAtTheOriginAnd100KilometresOut) {
  testsCompression = gpu::Compression::Off;
  // So dark that no patch reaches an albedo of one, where shaders clamp each and the CPU their blend.
  addLayer(mapsOf(gravel(64), 0.5f * kRed));
  addLayer(mapsOf(rasterOf({64, 48}, bumps), 0.5f * kGreen), {.rule = {.slope = {30, 90}}, .tileSize = vec2(3.3f)});
  addLayer(mapsOf(gravel(64), 0.5f * kBlue), {.rule = {.altitude = {500, 1e6f}}, .paving = true});
  const world::GroundSampler cpu = sampler();
  lots = 256;
  for (const dvec3 centre : {dvec3(0, 500, 0), dvec3(100'000.3, 495, -99'999.1)}) {
    for (const vec3 normal : {slopeNormal(0, 0), slopeNormal(33, 21), slopeNormal(85, 180), slopeNormal(60, 293)}) {
      const dvec3 eye = centre + 40.0 * dvec3(normal);
      const auto looks = look(eye, centre, normal, 20, 2e4f);
      for (size_t i = 0; i < grid.pixels.size(); ++i) {
        const dvec3 position = onPlane(centre, normal, 20, grid.pixels[i]);
        const world::GroundSample expected = cpu.at(position, normal, float(glm::distance(position, eye)));
        ASSERT_LT(glm::distance(vec3(looks.pixels[i].albedo), expected.albedo), 0.025f) << i;
        ASSERT_GT(glm::dot(glm::normalize(vec3(looks.pixels[i].normal)), expected.normal), 0.999f) << i;
      }
    }
  }
}

TEST_F(LayersTest, TheCacheNearTheEyeHoldsTheLayersThatTheCpuFinds) {
  memory = std::make_shared<MemorySite>(TerrainSketch{.height = [](dvec2 p) { return p.x / 5; }});
  addLayer(mapsOf(Raster<float>({64, 64}, 0.5f), 0.5f * kRed));
  addLayer(mapsOf(Raster<float>({64, 64}, 0.5f), 0.5f * kGreen), {.rule = {.altitude = {20, 1e6f}}});
  const world::GroundSampler cpu = sampler();
  const vec3 normal = glm::normalize(vec3(-1, 5, 0));
  const dvec3 centre(100, 20, -70), eye = centre + dvec3(0, 2, 0);
  std::vector<vec4> places;
  places.reserve(grid.pixels.size());
  for (const vec2 uv : grid.pixels) places.emplace_back(onPlane(centre, normal, 60, uv) - eye, 0);
  const gpu::Scope scope = nearScope(eye, centre, 1000);
  const auto cached = evaluate<vec4>(R"(
    #include "material/mix_cache.wgsl"
    fn evaluate(place: vec4f) -> vec4f {
      var roadNear = false;
      let mixed = cachedGroundMix(place.xyz, vec3f(0.5), &roadNear);
      return vec4f(mixed.color, f32(mixed.shown.ids.x));
    })",
                                     "vec4f", "vec4f", places, &scope);
  double error = 0, green = 0, mistaken = 0;
  for (size_t i = 0; i < places.size(); ++i) {
    const vec3 expected = cpu.at(eye + dvec3(places[i]), normal, 0).albedo;
    error += glm::distance(vec3(cached[i]), expected) / double(places.size());
    green += cached[i].w / double(places.size());
    mistaken += std::abs(cached[i].w - float(expected.g > expected.r)) / double(places.size());
  }
  // The two layers are 0.55 apart.
  EXPECT_LT(error, 0.055);
  EXPECT_NEAR(green, 0.5, 0.4);
  EXPECT_LT(mistaken, 0.05);
}

TEST_F(LayersTest, TexturesHoldStillWhileTheEyeMovesByMillimetresFarFromTheOrigin) {
  addLayer(mapsOf(gravel(64)), {.tileSize = vec2(0.07f)});
  const dvec3 centre(100'000, 300, 100'000);
  const auto first = look(centre + dvec3(0, 1, 0), centre, {0, 1, 0}, 0.2f);
  for (int step = 1; step < 5; ++step) {
    const auto moved = look(centre + dvec3(0.001 * step, 1, 0), centre, {0, 1, 0}, 0.2f);
    for (size_t i = 0; i < first.pixels.size(); ++i)
      ASSERT_NEAR(moved.pixels[i].albedo.g, first.pixels[i].albedo.g, 0.02);
  }
}

TEST_F(LayersTest, OnlyPavingRepeats) {
  world::GroundLayer& layer = addLayer(mapsOf(gravel(64)), {.variation = 0});
  const auto repeats = [&] { return correlationAt(look({0, 200, 0}, {0, 0, 0}, {0, 1, 0}, 32, 1000), {4, 0}); };
  EXPECT_LT(repeats(), 0.2);
  layer.paving = true;
  EXPECT_GT(repeats(), 0.95);
}

TEST_F(LayersTest, ReliefIsAsDeepOnASlopeAsOnLevelGround) {
  // All but one texel lies at the bottom, half the relief below the surface; the colour is a ramp across the map.
  Raster<float> floor({64, 64});
  floor.at(0, 0) = 1;
  addLayer({.color = rasterOf({64, 64}, [](vec2 uv) { return vec3(uv.x); }), .height = floor},
           {.tileSize = vec2(1), .relief = 0.6f, .paving = true, .variation = 0});
  for (const float slope : {0.0f, 25.0f, 60.0f, 85.0f}) {
    const vec3 normal = slopeNormal(slope, 0);
    const auto seen = [&](material::Parallax method) {
      settings.parallax = method;
      return look(5.0 * dvec3(normal) - dvec3(5, 0, 0), dvec3(0), normal, 0.001f).at(32, 32).albedo.g;
    };
    EXPECT_NEAR(seen(material::Parallax::Cones) - seen(material::Parallax::Flat), 0.3, 0.02) << slope;
  }
}

TEST_F(LayersTest, FarGroundHasTheMeanColourOfNearGround) {
  addLayer(mapsOf(gravel(64)), {.paving = true, .variation = 0});
  float near = 0;
  for (const GroundLook& point : look({0, 9, 0}, {0, 0, 0}, {0, 1, 0}, 2).pixels) near += point.albedo.g / 4096;
  for (const double height : {30, 100, 300, 5000}) {
    float far = 0;
    for (const GroundLook& point : look({0, height, 0}, {0, 0, 0}, {0, 1, 0}, 2, 1000).pixels)
      far += point.albedo.g / 4096;
    EXPECT_NEAR(far / near, 1, 0.02) << height;
  }
}

TEST_F(LayersTest, SixteenLayersEachLieInTheirOwnBand) {
  for (int i = 0; i < 16; ++i) {
    const vec3 color(0.05f * float(i + 1));
    memory->manifest.layers.push_back(
        {.rule = {.altitude = {64 * i, 64 * i + 64}}, .variation = 0, .meanColor = color});
  }
  for (int i = 0; i < 16; ++i) {
    const dvec3 centre(1000 * i, 64 * i + 32, 0);
    EXPECT_NEAR(look(centre + dvec3(0, 5, 0), centre, {0, 1, 0}, 1).at(0, 0).albedo.g, 0.05 * (i + 1), 0.015) << i;
  }
}

TEST_F(LayersTest, MasksAndTheDrapeColourTheTerrain) {
  memory = std::make_shared<MemorySite>(TerrainSketch{.masks = {[](dvec2 p) { return p.x > 0 ? 1.0 : 0.0; }},
                                                      .drape = [](dvec2) { return srgbFromLinear(kBlue); }});
  addLayer(mapsOf(gravel(64), kRed));
  addLayer(mapsOf(gravel(64), kGreen), {.rule = {.mask = 0}});
  renderer::Offscreen offscreen(device(), memory, memory->manifest);
  for (const auto& [key, value] :
       {std::pair{"sky", "hemisphere"}, {"haze", "0"}, {"shadows", "off"}, {"anti_aliasing", "off"}}) {
    must(offscreen.set(key, value));
  }
  const auto strongest = [&](Vec3 eye) {
    const Rgba pixel = must(offscreen.render({eye, {eye.x, 0, eye.z}}, {32, 32})).at(16, 16);
    return pixel.r > std::max(pixel.g, pixel.b) ? "red" : pixel.g > pixel.b ? "green" : "blue";
  };
  EXPECT_STREQ(strongest({-20, 2, 0}), "red");
  EXPECT_STREQ(strongest({20, 2, 0}), "green");
  EXPECT_STREQ(strongest({20, 400, 0}), "blue");
}

TEST(GroundProjections, StretchMapsByLessThanAThirdOnAnySlope) {
  for (int slope = 0; slope <= 90; ++slope) {
    for (int azimuth = 0; azimuth < 360; azimuth += 3) {
      const vec3 normal = slopeNormal(float(slope), float(azimuth));
      const auto [across, down] = world::groundProjection(world::chooseProjections(normal).ids[0]);
      ASSERT_LT(1 / glm::dot(glm::cross(down, across), normal), 1.33f) << slope << " " << azimuth;
    }
  }
}

TEST(GroundRules, ABorderWandersAroundItsLimitUnlessItIsMadeCrisp) {
  const auto coverage = [](float border, float slope) {
    const world::RuleRamps ramps = world::ruleRamps({.rule = {.slope = {35, 90}}, .border = border}, {0, 1000});
    vec2 meanAndSquare(0);
    for (int i = 0; i < 4000; ++i) {
      const float value = world::ruleCoverage(ramps, slope, 0, world::groundNoise({37.0 * i, 11.0 * i}, {0, 1, 0}));
      meanAndSquare += vec2(value, value * value) / 4000.0f;
    }
    return vec2(meanAndSquare.x, meanAndSquare.y - meanAndSquare.x * meanAndSquare.x);
  };
  EXPECT_NEAR(coverage(1, 35).x, 0.5, 0.06);
  EXPECT_GT(coverage(1, 35).y, 0.1);
  EXPECT_LT(coverage(1, 22).x, 0.01);
  EXPECT_GT(coverage(1, 48).x, 0.99);
  EXPECT_EQ(coverage(0, 34.9f).x, 0);
  EXPECT_NEAR(coverage(0, 35.1f).x, 1, 1e-3);
}

}  // namespace
}  // namespace farfield::test
