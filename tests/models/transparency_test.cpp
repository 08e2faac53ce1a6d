#include <gdal_priv.h>
#include <gmock/gmock.h>

#include "core/native/file.h"
#include "import/image_file.h"
#include "import/native/gdal.h"
#include "models/byte_writer.h"
#include "support/folders.h"
#include "support/results.h"

namespace farfield::test {
namespace {

using testing::ElementsAre;

std::vector<float> alphasOf(const Bytes& file) {
  std::vector<float> alphas;
  for (const vec4 pixel : must(import::decodeImageFile(file)).pixels) alphas.push_back(pixel.a);
  return alphas;
}

Rgba firstPixelOf(const Bytes& file) { return {must(import::decodeImageFile(file)).pixels[0] * 255.0f + 0.5f}; }

/// One pixel above another, stored from the bottom.
Bytes tgaOf(uint64_t type, int depth, uint64_t alphaBits, uint64_t top, uint64_t bottom) {
  ByteWriter file;
  file.each(8, {0, 0, type, 0, 0, 0, 0, 0}).each(16, {0, 0, 1, 2}).each(8, {uint64_t(depth), alphaBits});
  for (const uint64_t pixel : {bottom, top}) file.bits(type > 8 ? 8 : 0, 0x80).bits(depth, pixel);
  return file.bytes;
}

TEST(Transparency, OfTgaIsReadAtEveryDepthWhateverItsHeaderCounts) {
  for (const Bytes& file : {tgaOf(2, 32, 8, 0xFF00F800, 0x0000F800), tgaOf(2, 32, 0, 0xFF00F800, 0x0000F800),
                            tgaOf(10, 32, 0, 0xFF00F800, 0x0000F800), tgaOf(2, 16, 1, 0x83E0, 0x03E0),
                            tgaOf(10, 16, 1, 0x83E0, 0x03E0), tgaOf(3, 16, 8, 0xFFF8, 0x00F8)}) {
    EXPECT_THAT(alphasOf(file), ElementsAre(1, 0)) << int(file[2]) << " " << int(file[16]);
    EXPECT_EQ(firstPixelOf(file).g, 0xF8) << int(file[2]) << " " << int(file[16]);
  }
  EXPECT_THAT(alphasOf(tgaOf(2, 32, 0, 0x0000F800, 0x0000F800)), ElementsAre(1, 1));
}

Bytes bmpOf(uint64_t headerBytes, uint64_t compression, uint32_t top, uint32_t bottom) {
  ByteWriter file;
  file.each(8, {'B', 'M'}).each(32, {22 + headerBytes, 0, 14 + headerBytes, headerBytes, 1, 2}).each(16, {1, 32});
  file.each(32, {compression, 8, 0, 0, 0, 0, 0xFF0000, 0xFF00, 0xFF, 0xFF000000}).bytes.resize(14 + headerBytes);
  return file.each(32, {bottom, top}).bytes;
}

TEST(Transparency, OfBmpIsReadWithOrWithoutAMask) {
  EXPECT_THAT(alphasOf(bmpOf(124, 3, 0xFF00F800, 0x0000F800)), ElementsAre(1, 0));
  EXPECT_THAT(alphasOf(bmpOf(40, 0, 0xFF00F800, 0x0000F800)), ElementsAre(1, 0));
  EXPECT_THAT(alphasOf(bmpOf(40, 0, 0x0000F800, 0x0000F800)), ElementsAre(1, 1));
}

/// Two pixels, as GDAL saves them. `bands` has both values of each.
Bytes savedAs(
    const char* format, std::vector<uint8_t> bands, std::vector<const char*> options = {},
    const std::function<void(GDALDataset&)>& alter = [](GDALDataset&) {}) {
  import::startGdal();
  GDALDriverManager& drivers = *GetGDALDriverManager();
  const int count = int(bands.size() / 2);
  const GDALDatasetUniquePtr pixels(drivers.GetDriverByName("MEM")->Create("", 2, 1, count, GDT_Byte, nullptr));
  EXPECT_EQ(pixels->RasterIO(GF_Write, 0, 0, 2, 1, bands.data(), 2, 1, GDT_Byte, count, nullptr, 0, 0, 0), CE_None);
  alter(*pixels);
  const ScratchFolder folder;
  options.push_back(nullptr);
  GDALClose(drivers.GetDriverByName(format)->CreateCopy((folder / "image").c_str(), pixels.get(), FALSE, options.data(),
                                                        nullptr, nullptr));
  return must(readFile(folder / "image"));
}

TEST(Transparency, OfTiffIsAnyExtraChannelOrItsMask) {
  EXPECT_THAT(alphasOf(savedAs("GTiff", {9, 9, 9, 9, 9, 9, 255, 0}, {"PHOTOMETRIC=RGB", "ALPHA=UNSPECIFIED"})),
              ElementsAre(1, 0));
  EXPECT_THAT(alphasOf(savedAs("GTiff", {9, 9, 9, 9, 9, 9, 255, 0, 7, 7}, {"PHOTOMETRIC=RGB"})), ElementsAre(1, 0));
  EXPECT_THAT(alphasOf(savedAs("GTiff", {9, 9, 255, 0})), ElementsAre(1, 0));
  const auto addMask = [](GDALDataset& image) {
    std::array<uint8_t, 2> mask{255, 0};
    image.CreateMaskBand(GMF_PER_DATASET);
    EXPECT_EQ(image.GetRasterBand(1)->GetMaskBand()->RasterIO(GF_Write, 0, 0, 2, 1, mask.data(), 2, 1, GDT_Byte, 0, 0),
              CE_None);
  };
  EXPECT_THAT(alphasOf(savedAs("GTiff", {9, 9, 9, 9, 9, 9}, {}, addMask)), ElementsAre(1, 0));
}

TEST(Transparency, PremultipliedTiffGetsItsColourBack) {
  const auto markAlpha = [](GDALDataset& image) { image.GetRasterBand(4)->SetColorInterpretation(GCI_AlphaBand); };
  EXPECT_EQ(firstPixelOf(
                savedAs("GTiff", {12, 0, 32, 0, 8, 0, 51, 0}, {"PHOTOMETRIC=RGB", "ALPHA=PREMULTIPLIED"}, markAlpha)),
            Rgba(60, 160, 40, 51));
}

TEST(Transparency, OfPngAndGifMayBeOneColourOrInThePalette) {
  const auto clearNines = [](GDALDataset& image) {
    for (GDALRasterBand* band : image.GetBands()) band->SetNoDataValue(9);
  };
  EXPECT_THAT(alphasOf(savedAs("PNG", {9, 9, 200, 9, 9, 9}, {}, clearNines)), ElementsAre(1, 0));
  EXPECT_THAT(alphasOf(savedAs("PNG", {200, 9}, {}, clearNines)), ElementsAre(1, 0));
  EXPECT_THAT(alphasOf(savedAs("PNG", {9, 9, 255, 0})), ElementsAre(1, 0));
  const auto addPalette = [](GDALDataset& image) {
    GDALColorTable palette;
    const GDALColorEntry green{0, 200, 0, 255}, clear{0, 0, 0, 0};
    palette.SetColorEntry(0, &green);
    palette.SetColorEntry(1, &clear);
    image.GetRasterBand(1)->SetColorTable(&palette);
    image.GetRasterBand(1)->SetNoDataValue(1);
  };
  for (const char* format : {"PNG", "GIF"})
    EXPECT_THAT(alphasOf(savedAs(format, {0, 1}, {}, addPalette)), ElementsAre(1, 0));
}

}  // namespace
}  // namespace farfield::test
