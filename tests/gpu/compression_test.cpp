#include "gpu/compression/compression.h"

#include <random>

#include "gpu/paint.h"
#include "support/gpu_test.h"

namespace farfield::gpu {
namespace {

/// The adapter's own decoder is the judge of every block.
class Compressed : public test::GpuTest {
 protected:
  void SetUp() override {
    if (compactFormat(compressing(), WGPUTextureFormat_RGBA8Unorm) != WGPUTextureFormat_BC7RGBAUnorm)
      GTEST_SKIP() << "the adapter has no BC7";
  }

  static Device& compressing() { return device(Compression::On); }

  static Image decoded(const Texture& texture, uint32_t mip) {
    compressing().pipelines().addFile("decode.wgsl", R"(#include "gpu/fullscreen.wgsl"
        var blocks: texture_2d<f32>;
        @fragment fn decode(@builtin(position) at: vec4f) -> @location(0) vec4f {
          return textureLoad(blocks, vec2u(at.xy), 0);
        })");
    const Texture level = compressing().view(texture, {.mip = mip});
    Texture plain;
    {
      Commands commands(compressing());
      plain = painted(commands, {"decode.wgsl", "decode"}, Scope().set("blocks", level), level.size);
    }
    return test::must(readRaster(compressing(), plain));
  }

  static Texture uploaded(const Image& image) {
    const Texture texture = compressing().createTexture({.size = uvec2(image.size)});
    compressing().write(texture, image.pixels);
    return texture;
  }

  static Texture compact(uvec2 size, uint32_t mips = 1) {
    const WGPUTextureFormat format = compactFormat(compressing(), WGPUTextureFormat_RGBA8Unorm, size);
    return compressing().createTexture({.format = format, .size = size, .mips = mips});
  }

  static void store(const Image& image, const Texture& to, const TextureRegion& at, const Fidelity& fidelity = {}) {
    Commands commands(compressing());
    storeCompactly(commands, uploaded(image), to, at, fidelity);
  }

  static Image roundTrip(const Image& image, const Fidelity& fidelity = {}) {
    const Texture texture = compact(image.size);
    store(image, texture, {}, fidelity);
    return decoded(texture, 0);
  }

  /// `texel` gives values from 0 to 1, from numbers that are random for each block and for each texel.
  static Image blocksOf(auto&& texel) {
    std::mt19937 random(1);
    const auto draw = [&] { return vec4(uvec4(random(), random(), random(), random()) >> 8U) / 16777216.0f; };
    Image image(ivec2(72, 64));
    for (int block = 0; block < 18 * 16; ++block) {
      const std::array own{draw(), draw()};
      for (int i = 0; i < 16; ++i)
        image.at(block % 18 * 4 + i % 4, block / 18 * 4 + i / 4) = Rgba(255.0f * texel(own[0], own[1], draw()) + 0.5f);
    }
    return image;
  }

  struct Errors {
    vec4 rms{0}, mean{0};
  };

  static Errors errorsOf(const Image& image, const Fidelity& fidelity = {}) {
    const Image back = roundTrip(image, fidelity);
    Errors errors;
    for (size_t i = 0; i < image.pixels.size(); ++i) {
      const vec4 error = vec4(back.pixels[i]) - vec4(image.pixels[i]);
      errors.rms += error * error / float(image.pixels.size());
      errors.mean += error / float(image.pixels.size());
    }
    errors.rms = glm::sqrt(errors.rms);
    return errors;
  }

  static float largest(vec4 v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z), std::abs(v.w)}); }
};

TEST_F(Compressed, AnEvenBlockKeepsItsColourToALevel) {
  EXPECT_LT(largest(errorsOf(blocksOf([](vec4 a, vec4, vec4) { return a; })).rms), 0.75f);
}

// Even steps over a range r leave an error of r / steps / sqrt(12). Between two random ends, r is 104 in the mean
// square.
TEST_F(Compressed, ABlockOnOneLineHasTheErrorOfSixteenLevels) {
  const Errors errors = errorsOf(blocksOf([](vec4 a, vec4 b, vec4 lot) { return glm::mix(a, b, lot.x); }));
  EXPECT_LT(largest(errors.rms), 104 / 15.0f / std::sqrt(12.0f));
  EXPECT_LT(largest(errors.mean), 0.15f);
}

TEST_F(Compressed, AnyOneChannelMayVaryOnItsOwn) {
  for (int lone = 0; lone < 4; ++lone) {
    // From ranges at which the ends' precision counts most, to those at which the number of levels does.
    for (const float range : {0.08f, 1.0f}) {
      const Errors errors = errorsOf(blocksOf([&](vec4 a, vec4 b, vec4 lot) {
        vec4 along(lot.x);
        along[lone] = lot.y;
        return glm::mix(a, b, range * along);
      }));
      EXPECT_LT(largest(errors.rms), 0.4f + range * 104 / 3 / std::sqrt(12.0f)) << lone << " " << range;
      EXPECT_LT(largest(errors.mean), 0.3f) << lone << " " << range;
    }
  }
}

TEST_F(Compressed, ChannelsThatDoNotCountTakeNothingFromTheOthers) {
  const Image image =
      blocksOf([](vec4 a, vec4 b, vec4 lot) { return glm::mix(a, b, vec4(lot.x, lot.y, vec2(lot.z))); });
  const vec4 rms = errorsOf(image, {.channels = {0, 0, 1, 1}}).rms;
  EXPECT_LT(std::max(rms.z, rms.w), 104 / 15.0f / std::sqrt(12.0f));
}

TEST_F(Compressed, CoverageStaysEmptyAndWholeAndHiddenTexelsGiveWay) {
  const Image image = blocksOf([](vec4 a, vec4 b, vec4 lot) {
    const float coverage = glm::clamp(3 * lot.a + 3 * b.a - 2.5f, 0.0f, 1.0f);
    return vec4(coverage > 0 ? vec3(a) : vec3(lot), coverage);
  });
  const Image back = roundTrip(image, {.shown = uploaded(image), .alphaIsCoverage = true});
  const Image unweighted = roundTrip(image, {.alphaIsCoverage = true});
  dvec2 coverages(0), errors(0);
  for (size_t i = 0; i < image.pixels.size(); ++i) {
    const Rgba texel = image.pixels[i];
    if (texel.a == 0 || texel.a == 255) ASSERT_EQ(back.pixels[i].a, texel.a) << i;
    coverages += dvec2(texel.a, back.pixels[i].a);
    errors += double(texel.a) * dvec2(glm::distance(vec3(texel), vec3(back.pixels[i])),
                                      glm::distance(vec3(texel), vec3(unweighted.pixels[i])));
  }
  EXPECT_NEAR(coverages.y / coverages.x, 1, 0.005);
  EXPECT_LT(errors.x, 0.7 * errors.y);
}

TEST_F(Compressed, APictureLandsAtItsPlaceAlsoInMipsSmallerThanABlock) {
  const Texture texture = compact({24, 12}, 5);
  const Rgba red(201, 1, 1, 255), blue(1, 1, 201, 255);
  for (uint32_t mip = 0; mip < texture.mips; ++mip)
    store(Image(ivec2(regionSize(texture, {.mip = mip})), red), texture, {.mip = mip});
  store(Image(ivec2(4), blue), texture, {.origin = {8, 4}});
  for (uint32_t mip = 0; mip < texture.mips; ++mip) {
    const Image back = decoded(texture, mip);
    EXPECT_EQ(std::ranges::count(back.pixels, red), back.pixels.size() - (mip == 0 ? 16 : 0)) << mip;
  }
  EXPECT_EQ(decoded(texture, 0).at(8, 4), blue);
}

TEST_F(Compressed, AFillNeedsNoEncoder) {
  const Texture texture = compact({16, 8});
  const Rgba ground(10, 128, 254, 0), patch(200, 0, 36, 90);
  fillCompactly(compressing(), ground, texture, {});
  fillCompactly(compressing(), patch, texture, {.origin = {4, 0}, .size = {8, 8}});
  const Image back = decoded(texture, 0);
  for (int i = 0; i < 16 * 8; ++i) ASSERT_EQ(back.at(i % 16, i / 16), i % 16 >= 4 && i % 16 < 12 ? patch : ground) << i;
}

TEST_F(Compressed, TheEncoderCompilesInTheBackground) {
  const NativeDevice fresh = test::must(openDevice(Compression::On));
  const auto prepared = [&] {
    Commands commands(*fresh.device);
    return prepareEncoder(commands);
  };
  EXPECT_FALSE(prepared());
  while (fresh.device->pipelines().compiling()) fresh.device->poll();
  EXPECT_TRUE(prepared());
  EXPECT_TRUE(fresh.device->status());
}

TEST_F(Compressed, ItTakesAQuarterOfTheMemoryWhereTheDeviceAndTheSizeAllow) {
  const uint64_t before = compressing().allocatedBytes();
  const Texture texture = compact({64, 32});
  EXPECT_EQ(compressing().allocatedBytes() - before, 64U * 32);
  EXPECT_EQ(compact({64, 30}).format, WGPUTextureFormat_RGBA8Unorm);
  EXPECT_EQ(compactFormat(device(Compression::Off), WGPUTextureFormat_RGBA8Unorm), WGPUTextureFormat_RGBA8Unorm);
}

}  // namespace
}  // namespace farfield::gpu
