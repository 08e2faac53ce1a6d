#include "impostor/native/bake_now.h"
#include "reference/impostor/trial.h"
#include "shapes.h"
#include "support/gpu_test.h"

namespace farfield::impostor {
namespace {

using CompressedTree = test::GpuTest;

TEST_F(CompressedTree, ItsCardsAndItsMeshAreAsCloseToTheTruthInAQuarterOfTheMemory) {
  using gpu::Compression;
  world::Model model = test::needleTree();
  const Baked baked = test::must(bakeNow(device(), model, {.grid = {.frames = 8}, .tilePixels = 64}));
  const auto trial = test::must(reference::ImpostorTrial::of(
      model, baked.atlas, {.pixelsTall = 48, .views = reference::scatteredViews(6), .suns = {{50, 40}}}));
  const auto figuresWith = [&](Compression compression) {
    gpu::Device& used = device(compression);
    Preview preview(used, GpuModel(used, model), baked);
    std::vector<reference::ImpostorMatch> matches;
    for (const Variant variant : {Variant::ThreeTiles, Variant::Small, Variant::Mesh})
      matches.push_back(trial.match(test::must(trial.draw(used, preview, variant))));
    return matches;
  };
  const auto plain = figuresWith(Compression::Off), compact = figuresWith(Compression::On);
  for (size_t i = 0; i < plain.size(); ++i) {
    EXPECT_LT(compact[i].colorRmse, 1.05 * plain[i].colorRmse) << i;
    EXPECT_NEAR(compact[i].silhouetteIou, plain[i].silhouetteIou, 0.01) << i;
    EXPECT_NEAR(compact[i].coverageRatio, plain[i].coverageRatio, 0.01) << i;
    EXPECT_NEAR(compact[i].worstLuminanceRatio(), plain[i].worstLuminanceRatio(), 0.02) << i;
  }

  const auto bytesWith = [&](Compression compression) {
    gpu::Device& used = device(compression);
    const uint64_t before = used.allocatedBytes();
    AtlasPool pool(used, {baked.atlas});
    EXPECT_TRUE(pool.install(0, 64, upload(used, baked.maps)));
    {
      gpu::Commands commands(used);
      pool.update(commands);
    }
    return double(used.allocatedBytes() - before);
  };
  EXPECT_LT(bytesWith(Compression::On), 0.27 * bytesWith(Compression::Off));
}

}  // namespace
}  // namespace farfield::impostor
