#include "world/ground/relief_file.h"

#include <numeric>

#include "world/record.h"
#include "world/tile_codec.h"

namespace farfield::world {
namespace {

constexpr int kTexelsPerStrip = 1 << 15;

}  // namespace

Bytes ReliefFile::encode(const Raster<ReliefTexel>& relief) {
  ReliefFile file;
  file.coneStep_ = 255;
  for (const ReliefTexel texel : relief.pixels) file.coneStep_ = std::gcd(file.coneStep_, texel.y);
  const size_t count = std::min<size_t>(kTexelsPerStrip, relief.pixels.size());
  std::vector<int32_t> heights(count), cones(count);
  for (size_t first = 0; first < relief.pixels.size(); first += count) {
    for (size_t i = 0; i < count; ++i) {
      heights[i] = relief.pixels[first + i].x;
      cones[i] = relief.pixels[first + i].y / file.coneStep_;
    }
    file.strips_.push_back({encodeGrid(heights, relief.size.x), encodeGrid(cones, relief.size.x)});
  }
  return encodeRecord(file);
}

Result<ReliefFile> ReliefFile::open(std::span<const uint8_t> bytes, int side) {
  FF_TRY(auto file, decodeRecord<ReliefFile>(bytes));
  if (file.strips_.empty() || side % file.strips() != 0) return fail("its strips do not fill the map");
  file.side_ = side;
  return file;
}

Result<Raster<ReliefTexel>> ReliefFile::decodeStrip(int index) const {
  Raster<ReliefTexel> strip({side_, side_ / strips()});
  FF_TRY(const auto heights, decodeGrid(strips_[index].heights, strip.size));
  FF_TRY(const auto cones, decodeGrid(strips_[index].cones, strip.size));
  for (size_t i = 0; i < heights.size(); ++i) strip.pixels[i] = ReliefTexel(heights[i], uint8_t(cones[i]) * coneStep_);
  return strip;
}

}  // namespace farfield::world
