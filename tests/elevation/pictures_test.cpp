#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>

#include "core/native/file.h"
#include "elevation/terrain_test.h"
#include "import/image_file.h"

namespace farfield::test {
namespace {

using testing::HasSubstr;

class Pictures : public TerrainTest {
 protected:
  std::filesystem::path writeExr(const std::vector<const char*>& channels, const Values& values) {
    constexpr int kSide = 65;
    std::vector<float> samples(size_t(kSide) * kSide);
    for (size_t i = 0; i < samples.size(); ++i) samples[i] = float(values(int(i) % kSide, int(i) / kSide));
    Imf::Header header(kSide, kSide);
    Imf::FrameBuffer frame;
    for (const char* name : channels) {
      header.channels().insert(name, Imf::Channel(Imf::FLOAT));
      frame.insert(name, Imf::Slice::Make(Imf::FLOAT, samples.data(), header.dataWindow()));
    }
    Imf::OutputFile file((folder / "ground.exr").string().c_str(), header);
    file.setFrameBuffer(frame);
    file.writePixels(kSide);
    return folder / "ground.exr";
  }

  template <class T>
  std::filesystem::path writeRaw(const std::string& name, ivec2 size, bool bigEndian, const Values& values) {
    std::string content;
    for (int i = 0; i < size.x * size.y; ++i) {
      auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(T(values(i % size.x, i / size.x)));
      if (bigEndian) std::ranges::reverse(bytes);
      content.append(bytes.data(), bytes.size());
    }
    return write(name, content);
  }
};

double wholeHills(int x, int y) { return std::floor(hills(x, y)); }

TEST_F(Pictures, EveryLevelOfASixteenBitRampSurvivesAsGreyRgbOrWithAlpha) {
  const Values ramp = [](int x, int y) { return 256 * y + x; }, opaque = [](int, int) { return 65535; };
  for (const std::vector<Values>& bands :
       {std::vector{ramp}, {ramp, opaque}, {ramp, ramp, ramp}, {ramp, ramp, ramp, opaque}}) {
    build(write({"ramp.png", ivec2(256), "UInt16", bands}), {.spacing = 2, .heightRange = {{-20, 80}}});
    EXPECT_LT(worstMiss([&](int x, int y) { return -20 + 100 * ramp(x, y) / 65535; }), 0.1 * 100 / 65535)
        << bands.size();
  }
}

TEST_F(Pictures, AnEightBitRampHasNoTerracesAndItsStepIsReported) {
  const Values level = [](int x, int y) { return std::round((x + y / 3.0) / 12); };
  build(write({"ramp.png", {1300, 40}, "Byte", {level}}), {.spacing = 1, .heightRange = {{0, 510}}});
  EXPECT_THAT(notes, HasSubstr("steps of 2 m"));
  EXPECT_LT(worstMiss([&](int x, int y) { return 2 * level(x, y); }), 1);
  for (int x = 30; x < 1270; ++x) ASSERT_NEAR(site->surface().at(positionOf({x, 20}))->gradient.x, 2.0 / 12, 0.03) << x;
}

TEST_F(Pictures, EightBitHillsComeOutNearerTheTruthThanTheFileIs) {
  const Values truth = [](int x, int y) { return 100 + 20 * std::sin(x / 40.0) * std::cos(y / 25.0); };
  build(write({"hills.png", ivec2(200), "Byte", {truth}}), {.spacing = 1, .heightRange = {{0, 255}}});
  double squares = 0;
  for (int i = 0; i < 200 * 200; ++i)
    squares += std::pow(heightAt(positionOf({i % 200, i / 200})) - truth(i % 200, i / 200), 2);
  const double roundingError = std::sqrt(1.0 / 12);
  EXPECT_LT(std::sqrt(squares) / 200, roundingError / 2);
}

TEST_F(Pictures, RawFilesOfAnyTypeOrderAndShapeGiveTheSameGround) {
  const Values sunken = [](int x, int y) { return wholeHills(x, y) - 520; };
  for (const bool big : {false, true}) {
    for (const ivec2 size : {ivec2(64), ivec2(129), ivec2(90, 37)}) {
      const auto expect = [&](const std::filesystem::path& file, const Values& values) {
        build(file, {.spacing = 10, .rawSize = size.x == size.y ? std::nullopt : std::optional(size)});
        EXPECT_EQ(terrain().heights.samples, size) << notes;
        EXPECT_LT(worstMiss(values), 0.01) << notes;
      };
      expect(writeRaw<uint16_t>("a.r16", size, big, wholeHills), wholeHills);
      expect(writeRaw<uint16_t>("a.raw", size, big, wholeHills), wholeHills);
      expect(writeRaw<int16_t>("a.raw", size, big, sunken), sunken);
      expect(writeRaw<int32_t>("a.raw", size, big, wholeHills), wholeHills);
      expect(writeRaw<float>("a.r32", size, big, hills), hills);
      expect(writeRaw<float>("a.raw", size, big, sunken), sunken);
    }
  }
}

TEST_F(Pictures, AnAmbiguousRawFileNamesTheOptionThatSettlesIt) {
  EXPECT_THAT(refusal(writeRaw<uint16_t>("a.r16", {90, 37}, false, hills)), HasSubstr("--raw-size"));
  EXPECT_THAT(refusal(writeRaw<uint16_t>("a.r16", {256, 64}, false, hills)), HasSubstr("--raw-size 256x64"));
  EXPECT_THAT(refusal(writeRaw<uint16_t>("a.r16", {64, 256}, false, hills)), HasSubstr("--raw-size 64x256"));
  EXPECT_THAT(refusal(write("short.r16", std::string(2 * 64 * 64 - 1, 'a'))), HasSubstr("8191 bytes"));
  const auto low = writeRaw<uint16_t>("a.r16", ivec2(64), false, [](int x, int y) { return x + y; });
  EXPECT_THAT(refusal(low), HasSubstr("--byte-order"));
  build(low, {.byteOrder = "little"});
  EXPECT_EQ(terrain().heightRange(), vec2(0, 126));
}

TEST_F(Pictures, RawRampsAlongEitherAxisAreSquares) {
  for (const ivec2 rise : {ivec2(100, 0), ivec2(0, 100)}) {
    const Values ramp = [&](int x, int y) { return rise.x * x + rise.y * y; };
    build(writeRaw<uint16_t>("a.r16", ivec2(64), false, ramp));
    EXPECT_LT(worstMiss(ramp), 0.01);
  }
}

TEST_F(Pictures, ExrKeepsMetresInAnyChannel) {
  for (const std::vector<const char*>& channels : {std::vector{"R"}, {"Y"}, {"R", "G", "B", "A"}, {"height"}}) {
    build(writeExr(channels, hills), {.spacing = 10});
    EXPECT_LT(worstMiss(hills), 0.01);
  }
}

TEST_F(Pictures, AFileWithoutAScaleIsGivenReliefAndSaysSo) {
  const auto file = writeExr({"Y"}, [](int x, int y) { return hills(x, y) / 1000; });
  build(file);
  EXPECT_THAT(notes, testing::AllOf(HasSubstr("--height-range"), HasSubstr("--spacing")));
  EXPECT_GT(terrain().heightRange().y - terrain().heightRange().x, terrain().heights.extent().size().x / 20);
  build(file, {.heightRange = {{0, 1000}}});
  EXPECT_LT(worstMiss(hills), 0.01);
}

TEST_F(Pictures, TerrainRgbAndTerrariumAreDecodedWithOrWithoutBeingNamed) {
  for (const auto& [name, step, lowest] : {std::tuple("terrain-rgb", 0.1, -10000), {"terrarium", 1.0 / 256, -32768}}) {
    const auto channel = [=](int shift) -> Values {
      return [=](int x, int y) { return int((hills(x, y) - lowest) / step) >> shift & 255; };
    };
    const auto file = write({"tile.png", ivec2(65), "Byte", {channel(16), channel(8), channel(0)}});
    for (const char* encoding : {name, ""}) {
      build(file, {.encoding = encoding});
      EXPECT_LT(worstMiss(hills), step + 0.001) << name;
    }
  }
}

TEST_F(Pictures, AColourPictureIsNeverReadAsGrey) {
  const auto file =
      write({"photo.png",
             ivec2(65),
             "Byte",
             {[](int x, int) { return 3 * x; }, [](int, int y) { return y; }, [](int, int) { return 9; }}});
  EXPECT_THAT(refusal(file), HasSubstr("--encoding"));
}

TEST_F(Pictures, ImagesKeepTheirChannelsThroughPng) {
  Image image({3, 2}, Rgba(10, 20, 30, 40));
  image.at(2, 1) = {255, 0, 51, 0};
  const Raster<vec4> read = must(import::decodeImageFile(must(import::encodePng(image))));
  EXPECT_EQ(read.at(0, 0), vec4(10, 20, 30, 40) / 255.0f);
  EXPECT_EQ(read.at(2, 1), vec4(1, 0, 0.2f, 0));
}

TEST_F(Pictures, RadianceRunsAndExponentsAreDecoded) {
  const std::string file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n" + std::string("\2\2\0\10", 4) +
                           "\x88\x80\x88\x40\x87\x20\1\x10\x88\x82";
  const Raster<vec4> read = must(import::decodeImageFile(Bytes(file.begin(), file.end())));
  EXPECT_LT(glm::distance(read.at(0, 0), vec4(2, 1, 0.5, 1)), 0.02);
  EXPECT_LT(glm::distance(read.at(7, 0), vec4(2, 1, 0.25, 1)), 0.02);
}

}  // namespace
}  // namespace farfield::test
