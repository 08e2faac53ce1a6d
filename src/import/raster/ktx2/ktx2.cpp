#include "import/raster/ktx2/ktx2.h"

#include <algorithm>
#include <cstring>
#include <map>

#include "import/image_file.h"
#include "import/packed_files.h"
#include "import/raster/ktx2/etc1s.h"
#include "import/raster/ktx2/uastc.h"

namespace farfield::import {
namespace ktx2 {
namespace {

using Span = std::span<const uint8_t>;

enum class Scheme : uint32_t { None, BasisLz, Zstandard, Zlib };

/// The start of a file, up to the entry of its largest level.
struct Header {
  std::array<char, 12> identifier;
  uint32_t format, typeSize, width, height, depth, layers, faces, levels;
  Scheme scheme;
  uint32_t descriptorOffset, descriptorBytes, keysOffset, keysBytes;
  uint64_t globalOffset, globalBytes;
  uint64_t levelOffset, levelBytes, unpackedLevelBytes;
};

/// The start of a data format descriptor, up to the channel of its first sample.
struct Descriptor {
  std::array<uint32_t, 3> sizes;
  uint8_t model, primaries, transfer, flags;
  std::array<uint8_t, 15> layout;
  uint8_t channel;
};

struct BasisLzHeader {
  uint16_t endpointCount, selectorCount;
  uint32_t endpointBytes, selectorBytes, tableBytes, extendedBytes;
};

struct BasisLzImage {
  uint32_t flags, colorOffset, colorBytes, alphaOffset, alphaBytes;
};

constexpr uint8_t kEtc1sModel = 163, kUastcModel = 166;

Error damagedFile() { return fail("the KTX2 file is damaged or cut short. Download or export it again."); }

Result<Span> partOf(Span bytes, uint64_t offset, uint64_t length) {
  if (offset > bytes.size() || length > bytes.size() - offset) return damagedFile();
  return bytes.subspan(offset, length);
}

template <class T>
Result<T> structAt(Span bytes, uint64_t offset) {
  FF_TRY(const Span part, partOf(bytes, offset, sizeof(T)));
  T value;
  std::memcpy(&value, part.data(), sizeof(T));
  return value;
}

/// Its codebooks come last in the global data, after an entry for each picture.
Result<Etc1sCodebooks> codebooksOf(Span global) {
  FF_TRY(const auto header, structAt<BasisLzHeader>(global, 0));
  const uint64_t bytes = uint64_t(header.endpointBytes) + header.selectorBytes + header.tableBytes;
  FF_TRY(const Span all, partOf(global, global.size() - bytes - header.extendedBytes, bytes));
  return Etc1sCodebooks{header.endpointCount, header.selectorCount, all.first(header.endpointBytes),
                        all.subspan(header.endpointBytes, header.selectorBytes), all.last(header.tableBytes)};
}

Result<Image> etc1sLevel(Span global, Span level, ivec2 size, const Descriptor& descriptor) {
  FF_TRY(const Etc1sCodebooks codebooks, codebooksOf(global));
  FF_TRY(const auto slices, structAt<BasisLzImage>(global, sizeof(BasisLzHeader)));
  const auto slice = [&](uint32_t offset, uint32_t length) -> Result<Image> {
    FF_TRY(const Span bytes, partOf(level, offset, length));
    auto image = decodeEtc1s(codebooks, bytes, size);
    if (!image) return damagedFile();
    return *std::move(image);
  };
  FF_TRY(Image image, slice(slices.colorOffset, slices.colorBytes));
  if (slices.alphaBytes == 0) return image;
  FF_TRY(const Image second, slice(slices.alphaOffset, slices.alphaBytes));
  constexpr uint8_t kRedAlone = 3;
  for (size_t i = 0; i < image.pixels.size(); ++i) {
    Rgba& pixel = image.pixels[i];
    pixel.a = second.pixels[i].g;
    if (descriptor.channel % 16 == kRedAlone) pixel = {pixel.r, pixel.a, 0, 255};
  }
  return image;
}

/// At least `wanted` bytes.
Result<Bytes> unpackedLevel(const Header& header, Span level, size_t wanted) {
  if (header.scheme == Scheme::None) {
    FF_TRY(const Span part, partOf(level, 0, wanted));
    return Bytes(part.begin(), part.end());
  }
  if (header.unpackedLevelBytes < wanted || header.unpackedLevelBytes > 4 * kMaxImagePixels) return damagedFile();
  auto bytes = decompress(header.scheme == Scheme::Zlib ? Compression::Zlib : Compression::Zstandard, level,
                          header.unpackedLevelBytes);
  if (!bytes) return damagedFile();
  return *std::move(bytes);
}

Result<Image> uastcLevel(const Header& header, Span level, ivec2 size, const Descriptor& descriptor) {
  const ivec2 blocks = blocksIn(size);
  FF_TRY(const Bytes bytes, unpackedLevel(header, level, 16 * size_t(blocks.x) * size_t(blocks.y)));
  Image image(size);
  for (int i = 0; i < blocks.x * blocks.y; ++i) {
    placeBlock(decodeUastc(Span(bytes).subspan(16 * size_t(i)).first<16>()), {i % blocks.x, i / blocks.x}, image);
  }
  constexpr uint8_t kGreenInAlpha = 5;
  if (descriptor.channel % 16 == kGreenInAlpha) {
    for (Rgba& pixel : image.pixels) pixel = {pixel.r, pixel.a, 0, 255};
  }
  return image;
}

/// `channels` has the place in RGBA of each byte of a pixel.
Result<Image> plainLevel(const Header& header, Span level, ivec2 size, std::string_view channels) {
  FF_TRY(const Bytes bytes, unpackedLevel(header, level, channels.size() * size_t(size.x) * size_t(size.y)));
  Image image(size, Rgba(0, 0, 0, 255));
  for (size_t at = 0; Rgba& pixel : image.pixels) {
    for (const char channel : channels) pixel[channel - '0'] = bytes[at++];
    if (channels.size() == 1) pixel.g = pixel.b = pixel.r;
  }
  return image;
}

Result<Image> largestLevel(Span file, const Header& header, const Descriptor& descriptor) {
  // Vulkan's UNORM and SRGB formats of one byte a channel.
  static const std::map<uint32_t, std::string_view> kPlainFormats = {
      {9, "0"},    {15, "0"},   {16, "01"},   {22, "01"},   {23, "012"},  {29, "012"},
      {30, "210"}, {36, "210"}, {37, "0123"}, {43, "0123"}, {44, "2103"}, {50, "2103"}};
  const ivec2 size(header.width, std::max(header.height, 1U));
  FF_TRY(const Span level, partOf(file, header.levelOffset, header.levelBytes));
  if (descriptor.model == kEtc1sModel && header.scheme == Scheme::BasisLz) {
    FF_TRY(const Span global, partOf(file, header.globalOffset, header.globalBytes));
    return etc1sLevel(global, level, size, descriptor);
  }
  if (header.scheme != Scheme::BasisLz && header.scheme <= Scheme::Zlib) {
    if (descriptor.model == kUastcModel) return uastcLevel(header, level, size, descriptor);
    if (kPlainFormats.contains(header.format)) return plainLevel(header, level, size, kPlainFormats.at(header.format));
  }
  return fail("this KTX2 file holds neither ETC1S, UASTC nor plain 8-bit pixels. Save it as one of these, or as PNG.");
}

Result<Image> decodeFile(Span file) {
  FF_TRY(const auto header, structAt<Header>(file, 0));
  if (header.identifier[5] != '2') return fail("it is a KTX file of version 1. Save it as KTX2 or PNG.");
  if (header.width == 0) return damagedFile();
  FF_CHECK(checkImageSize({header.width, std::max(header.height, 1U)}));
  FF_TRY(const auto descriptor, structAt<Descriptor>(file, header.descriptorOffset));
  FF_TRY(const Span keys, partOf(file, header.keysOffset, header.keysBytes));
  FF_TRY(Image image, largestLevel(file, header, descriptor));

  using namespace std::string_view_literals;
  const bool rowsRise = !std::ranges::search(keys, "KTXorientation\0ru"sv).empty();
  for (int y = 0; rowsRise && y < image.size.y / 2; ++y) {
    std::swap_ranges(&image.at(0, y), &image.at(0, y) + image.size.x, &image.at(0, image.size.y - 1 - y));
  }
  const bool premultiplied = descriptor.flags % 2 == 1;
  for (Rgba& pixel : image.pixels) {
    if (premultiplied && pixel.a > 0) pixel = {glm::min(ivec3(pixel) * 255 / int(pixel.a), 255), pixel.a};
  }
  return image;
}

}  // namespace
}  // namespace ktx2

bool isKtx(std::span<const uint8_t> file) { return file.size() > 4 && std::memcmp(file.data(), "\xabKTX", 4) == 0; }

Result<Image> decodeKtx2(std::span<const uint8_t> file) { return ktx2::decodeFile(file); }

}  // namespace farfield::import
