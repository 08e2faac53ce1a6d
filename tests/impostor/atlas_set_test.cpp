#include "impostor/atlas_set.h"

#include <set>

#include "builder/impostor/impostor.h"
#include "gpu/compression/compression.h"
#include "impostor/native/bake_now.h"
#include "shapes.h"
#include "stream/native/site_folder.h"
#include "support/folders.h"
#include "support/gpu_test.h"
#include "support/memory_site.h"

namespace farfield::impostor {
namespace {

/// A site of three balls of radius 1, in red, green and blue, each in another layout.
class Atlases : public test::GpuTest {
 protected:
  static void SetUpTestSuite() {
    folder = std::make_unique<test::ScratchFolder>();
    const auto writer = test::must(builder::SiteWriter::open(folder->path(), {}));
    manifest = test::MemorySite().manifest;
    for (int i = 0; i < 3; ++i) {
      world::Model model = test::ball({0, 1, 0}, 1, mat3(0.5f)[i]);
      const builder::AtlasRecipe recipe{
          .layout = std::string(world::kAtlasLayoutNames[size_t(i)]), .frames = 5, .tileSize = 64};
      manifest.species.push_back({.atlas = test::must(builder::bakeAtlas(device(), model, recipe, *writer))});
    }
  }
  static void TearDownTestSuite() { folder.reset(); }

  /// Arrivals wait for the encoder, and the tests count frames.
  void SetUp() override {
    for (bool ready = false; !ready && device().status(); device().poll()) {
      gpu::Commands commands(device());
      ready = gpu::prepareEncoder(commands);
    }
  }

  void step(AtlasSet& atlases) {
    site.update(0, true);
    gpu::Commands commands(device());
    gpu::Frame frame(commands, View(), 0);
    scope = atlases.update(frame);
  }

  void settle(AtlasSet& atlases) {
    for (int i = 0; i < 6; ++i) step(atlases);
    EXPECT_TRUE(atlases.settled());
    EXPECT_TRUE(site.takeErrors().empty());
  }

  /// For each species, the integral over its card of premultiplied colour, in square metres.
  std::vector<vec4> integrals(float metresPerPixel) const {
    const std::vector<vec2> questions{{0, metresPerPixel}, {1, metresPerPixel}, {2, metresPerPixel}};
    return evaluate<vec4>(R"(#include "impostor/atlas.wgsl"
        fn evaluate(q: vec2f) -> vec4f {
          let tile = impostorTile(u32(q.x), normalize(vec3f(1.0, 0.5, 2.0)), q.y);
          let size = tile.bounds.zw - tile.bounds.xy;
          var sum = vec4f(0.0);
          for (var i = 0u; i < 4096u; i++) {
            let point = tile.bounds.xy + size * (vec2f(vec2u(i % 64u, i / 64u)) + 0.5) / 64.0;
            sum += impostorColor(impostorUv(tile, point), tile.mip);
          }
          return sum * size.x * size.y / 4096.0;
        })",
                          "vec2f", "vec4f", questions, &scope);
  }

  void expectThreeDiscs() const {
    for (const float metresPerPixel : {0.01f, 0.1f, 0.3f, 2.0f}) {
      const std::vector<vec4> found = integrals(metresPerPixel);
      for (int i = 0; i < 3; ++i) {
        EXPECT_LT(glm::distance(found[size_t(i)] / kPi, vec4(mat3(0.5f)[i], 1)), 0.04f)
            << i << " at " << metresPerPixel;
      }
    }
  }

  static inline std::unique_ptr<test::ScratchFolder> folder;
  static inline world::Manifest manifest;
  stream::Site site{folderSource(folder->path()), manifest};
  gpu::Scope scope;
};

TEST_F(Atlases, CoverNothingUntilTheSmallestSizeArrivesAndThenLoadOnlyWhatIsNeeded) {
  AtlasSet atlases(device(), site);
  atlases.need(0, 500);
  atlases.need(1, 20);
  step(atlases);
  EXPECT_EQ(integrals(0.1f)[0], vec4(0));
  step(atlases);
  EXPECT_EQ(atlases.tilePixels(0), 16);
  expectThreeDiscs();
  settle(atlases);
  EXPECT_EQ(ivec3(atlases.tilePixels(0), atlases.tilePixels(1), atlases.tilePixels(2)), ivec3(64, 32, 16));
  EXPECT_EQ(site.traffic().finished, 3U * 5);
  expectThreeDiscs();
}

TEST_F(Atlases, WhatIsNoLongerNeededStaysUntilItsRoomIsWanted) {
  constexpr uint64_t kRoomForOneLarge = 2'200'000;
  const uint64_t before = device().allocatedBytes();
  AtlasSet atlases(device(), site, kRoomForOneLarge);
  atlases.need(0, 64);
  settle(atlases);
  atlases.need(0, 1);
  settle(atlases);
  EXPECT_EQ(atlases.tilePixels(0), 64);
  atlases.need(2, 64);
  settle(atlases);
  EXPECT_LT(atlases.tilePixels(0), 64);
  EXPECT_EQ(atlases.tilePixels(2), 64);
  EXPECT_LT(device().allocatedBytes() - before, kRoomForOneLarge);
  expectThreeDiscs();
}

TEST_F(Atlases, RoomChangesHandsOnlyOnceNeedsHaveStoppedFalling) {
  AtlasSet atlases(device(), site, 2'200'000);
  atlases.need(0, 64);
  settle(atlases);
  atlases.need(2, 64);
  settle(atlases);
  atlases.need(0, 1);
  for (int frame = 0; frame < 20; ++frame) step(atlases);
  EXPECT_EQ(atlases.tilePixels(0), 64);
  EXPECT_FALSE(atlases.settled());
  for (int frame = 0; frame < 60; ++frame) step(atlases);
  EXPECT_EQ(atlases.tilePixels(2), 64);
  EXPECT_TRUE(atlases.settled());
}

TEST_F(Atlases, AtlasesThatWereExpectedTogetherArriveInOneSetOfTextures) {
  std::vector<world::Atlas> descriptions;
  std::vector<AtlasTextures> textures;
  for (int i = 0; i < 3; ++i) {
    world::Model model = test::ball({0, 1, 0}, 1, mat3(0.5f)[i]);
    const Baked baked = test::must(bakeNow(device(), model, {.grid = {.frames = 5}, .tilePixels = 32}));
    descriptions.push_back(baked.atlas);
    textures.push_back(upload(device(), baked.maps));
  }
  AtlasPool pool(device(), descriptions);
  for (size_t species = 0; species < 3; ++species) pool.expect(species, 32);
  std::set<uint64_t> colorTextures;
  for (size_t species = 0; species < 3; ++species) {
    EXPECT_TRUE(pool.install(species, 32, textures[species]));
    gpu::Commands commands(device());
    scope = pool.update(commands);
    colorTextures.insert(std::get<gpu::Texture>(*scope.find("atlasColors")).id);
  }
  EXPECT_EQ(colorTextures.size(), 1U);
  expectThreeDiscs();
}

TEST_F(Atlases, AnImageOfTheWrongSizeIsAnError) {
  world::Manifest damaged = manifest;
  damaged.species[0].atlas.levels[0].color = damaged.species[0].atlas.levels[1].color;
  stream::Site damagedSite(folderSource(folder->path()), damaged);
  AtlasSet atlases(device(), damagedSite);
  step(atlases);
  damagedSite.update(0, true);
  EXPECT_EQ(damagedSite.takeErrors().size(), 1U);
}

TEST_F(Atlases, CheckRefusesADescriptionThatLacksAPart) {
  const world::Atlas& whole = manifest.species[0].atlas;
  EXPECT_TRUE(whole.check());
  std::vector<world::Atlas> damaged(5, whole);
  damaged[0].outlines.pop_back();
  damaged[1].levels.erase(damaged[1].levels.begin() + 1);
  damaged[2].silhouettes.clear();
  damaged[3].grid.layout = world::AtlasLayout(9);
  damaged[4].radius = 0;
  for (const world::Atlas& atlas : damaged) EXPECT_FALSE(atlas.check());
}

}  // namespace
}  // namespace farfield::impostor
