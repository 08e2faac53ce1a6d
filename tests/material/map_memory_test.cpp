#include "material/sample_maps.h"
#include "renderer/native/offscreen.h"
#include "support/gpu_test.h"
#include "support/memory_site.h"

namespace farfield::test {
namespace {

/// Level ground of one bumpy layer, seen from so near that every texel of its maps shows.
class MapMemory : public GpuTest {
 protected:
  static constexpr int kSide = 256;

  void SetUp() override {
    world::GroundLayer layer{.tileSize = vec2(1), .relief = 0.04f, .paving = true, .variation = 0};
    const auto source = mapsOf(rasterOf(ivec2(kSide), bumps), {0.5f, 0.3f, 0.1f});
    const auto add = [&](std::span<const uint8_t> file) { return site->add(Bytes(file.begin(), file.end())); };
    const auto maps = world::matchMaps(source, kSide, false, layer);
    layer.maps.push_back(must(world::writeGroundMaps(world::packMaps(maps, kSide), add)));
    site->manifest.layers.push_back(layer);
  }

  std::unique_ptr<renderer::Offscreen> open(gpu::Compression compression, const char* pixelError) {
    auto offscreen = std::make_unique<renderer::Offscreen>(device(compression), site, site->manifest);
    for (const auto& [key, value] :
         {std::pair{"sky", "hemisphere"}, {"shadows", "off"}, {"anti_aliasing", "off"}, {"pixel_error", pixelError}})
      must(offscreen->set(key, value));
    return offscreen;
  }

  static Image pictureOf(renderer::Offscreen& offscreen) {
    return must(offscreen.render({.eye = {0, 0.2, 0.2}, .at = {0, 0, 0}}, {96, 64}));
  }

  static double meanDifference(const Image& a, const Image& b) {
    double sum = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i) sum += glm::distance(vec3(a.pixels[i]), vec3(b.pixels[i]));
    return sum / double(a.pixels.size());
  }

  /// Two maps of four bytes, with their mips.
  static constexpr double kWholeBytes = 8.0 * kSide * kSide * 4 / 3;
  std::shared_ptr<MemorySite> site = std::make_shared<MemorySite>(TerrainSketch{.height = [](dvec2) { return 0.0; }});
};

TEST_F(MapMemory, CompressedMapsGiveTheSamePictureInHalfTheMemory) {
  const auto drawnWith = [&](gpu::Compression compression) {
    const auto offscreen = open(compression, "1");
    Image picture = pictureOf(*offscreen);
    const auto held = double(device(compression).allocatedBytes());
    must(offscreen->set("ground", "plain"));
    pictureOf(*offscreen);
    return std::pair(picture, held - double(device(compression).allocatedBytes()));
  };
  const auto [plain, plainBytes] = drawnWith(gpu::Compression::Off);
  const auto [compact, compactBytes] = drawnWith(gpu::Compression::On);
  // Under a level in each channel.
  EXPECT_LT(meanDifference(compact, plain), std::sqrt(3.0));
  EXPECT_NEAR(plainBytes / kWholeBytes, 1, 0.01);
  EXPECT_NEAR(compactBytes / kWholeBytes, 0.5, 0.01);
}

TEST_F(MapMemory, ALargePixelErrorTakesSmallerMapsUntilItIsLowered) {
  for (const auto compression : {gpu::Compression::Off, gpu::Compression::On}) {
    const Image whole = pictureOf(*open(compression, "1"));
    const auto offscreen = open(compression, "3");
    pictureOf(*offscreen);
    const auto held = double(device(compression).allocatedBytes());
    must(offscreen->set("pixel_error", "1"));
    EXPECT_EQ(pictureOf(*offscreen).pixels, whole.pixels);
    EXPECT_GT(double(device(compression).allocatedBytes()) - held, 0.45 * kWholeBytes);
  }
}

}  // namespace
}  // namespace farfield::test
