#include "world/tile_codec.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <functional>

#include "world/rice_code.h"

namespace farfield::world {
namespace {

/// A sample is predicted as its northern neighbour plus a weighted sum of how five others differ from that one.
constexpr size_t kTaps = 5;
constexpr int kWeightBits = 6;
using TapWeights = std::array<int16_t, kTaps>;

struct GridHeader {
  /// Columns and rows past these repeat the last one.
  uint32_t width = 0, height = 0;
  TapWeights weights{};
  /// How many low bits are zero in every sample.
  uint16_t shift = 0;
};
static_assert(sizeof(GridHeader) == 20);

/// Arithmetic on samples wraps around, which keeps the code exact for any input.
std::array<uint32_t, kTaps> tapsAt(const uint32_t* sample, ptrdiff_t stride) {
  const uint32_t north = sample[-stride];
  return {sample[-1] - north, sample[-2] - north, sample[-stride - 1] - north, sample[-stride + 1] - north,
          sample[-2 * stride] - north};
}

/// Calls `visit(x, prediction)` along a row. When decoding, `visit` stores the sample that the next call relies on.
void predictRow(const uint32_t* row, ptrdiff_t stride, const GridHeader& header, uint32_t y, auto&& visit) {
  const auto plane = [&](ptrdiff_t x) {
    if (y == 0) return x == 0 ? 0 : row[x - 1];
    return x == 0 ? row[-stride] : row[x - 1] + row[x - stride] - row[x - stride - 1];
  };
  const TapWeights weights = header.weights;
  const auto width = ptrdiff_t(header.width);
  ptrdiff_t x = 0;
  if (y >= 2 && width > 2) {
    for (; x < 2; ++x) visit(x, plane(x));
    for (; x < width - 1; ++x) {
      const auto taps = tapsAt(row + x, stride);
      uint32_t sum = 1U << (kWeightBits - 1);
      for (size_t i = kTaps; i-- > 0;) sum += uint32_t(weights[i]) * taps[i];
      visit(x, row[x - stride] + uint32_t(int32_t(sum) >> kWeightBits));
    }
  }
  for (; x < width; ++x) visit(x, plane(x));
}

/// Least squares over a sparse subset. A slight pull towards the plane through three neighbours keeps it solvable.
TapWeights fitWeights(const uint32_t* samples, ptrdiff_t stride, const GridHeader& header) {
  constexpr std::array<double, kTaps> kPlane{1, 0, -1, 0, 0};
  std::array<std::array<double, kTaps + 1>, kTaps> system{};
  for (ptrdiff_t y = 2; y < ptrdiff_t(header.height); y += 7) {
    for (ptrdiff_t x = 2 + y % 5; x + 1 < ptrdiff_t(header.width); x += 5) {
      const uint32_t* sample = samples + y * stride + x;
      const auto taps = tapsAt(sample, stride);
      for (size_t i = 0; i < kTaps; ++i) {
        for (size_t j = 0; j < kTaps; ++j) system[i][j] += double(int32_t(taps[i])) * int32_t(taps[j]);
        system[i][kTaps] += double(int32_t(taps[i])) * int32_t(*sample - sample[-stride]);
      }
    }
  }
  for (size_t i = 0; i < kTaps; ++i) {
    const double pull = 1 + 1e-9 * system[i][i];
    system[i][i] += pull;
    system[i][kTaps] += pull * kPlane[i];
  }
  for (size_t pivot = 0; pivot < kTaps; ++pivot) {
    for (size_t i = 0; i < kTaps; ++i) {
      const double factor = i == pivot ? 0 : system[i][pivot] / system[pivot][pivot];
      for (size_t j = 0; j <= kTaps; ++j) system[i][j] -= factor * system[pivot][j];
    }
  }
  TapWeights weights{};
  for (size_t i = 0; i < kTaps; ++i) {
    weights[i] = int16_t(std::lround(std::clamp(system[i][kTaps] / system[i][i], -8.0, 8.0) * (1 << kWeightBits)));
  }
  // A slope is predicted exactly only if the weights balance on each axis, which rounding may have spoilt.
  const auto balance = [](int16_t& weight, int exact) {
    weight = int16_t(std::abs(exact - weight) <= 2 ? exact : weight);
  };
  balance(weights[2], weights[3] - weights[0] - 2 * weights[1]);
  balance(weights[4], weights[0] + weights[1] - (1 << kWeightBits));
  return weights;
}

GridHeader measureGrid(std::span<const int32_t> values, size_t stride) {
  const auto row = [&](size_t y) { return values.subspan(y * stride, stride); };
  GridHeader header{.width = 1, .height = uint32_t(values.size() / stride)};
  while (header.height > 1 && std::ranges::equal(row(header.height - 1), row(header.height - 2))) --header.height;
  for (size_t y = 0; y < header.height; ++y) {
    size_t width = stride;
    while (width > header.width && row(y)[width - 1] == row(y)[width - 2]) --width;
    header.width = uint32_t(width);
  }
  uint32_t bits = 1U << 31;
  for (const int32_t value : values) bits |= uint32_t(value);
  header.shift = uint16_t(std::countr_zero(bits));
  return header;
}

size_t valuesPerTile(const Pyramid& pyramid) {
  const size_t side = tileSide(pyramid);
  return side * side * size_t(pyramid.channels);
}

Error damagedTile() { return fail("the tile is damaged"); }

Result<std::vector<std::span<const uint8_t>>> gridsOfTile(const Pyramid& pyramid, std::span<const uint8_t> bytes) {
  std::vector<std::span<const uint8_t>> grids;
  for (int channel = 0; channel < pyramid.channels; ++channel) {
    uint32_t length = 0;
    if (bytes.size() < sizeof length) return damagedTile();
    std::memcpy(&length, bytes.data(), sizeof length);
    bytes = bytes.subspan(sizeof length);
    if (length > bytes.size()) return damagedTile();
    grids.push_back(bytes.first(length));
    bytes = bytes.subspan(length);
  }
  if (!bytes.empty()) return damagedTile();
  return grids;
}

}  // namespace

class GridDecoder {
 public:
  static Result<GridDecoder> open(std::span<const uint8_t> bytes, ivec2 size) {
    GridHeader header;
    if (bytes.size() < sizeof header) return damagedTile();
    std::memcpy(&header, bytes.data(), sizeof header);
    if (header.width - 1 >= uint32_t(size.x) || header.height - 1 >= uint32_t(size.y) || header.shift > 31) {
      return damagedTile();
    }
    return GridDecoder(header, bytes.subspan(sizeof header), size);
  }

  [[nodiscard]] bool finished() const { return nextRow_ == size_.y; }

  /// Appends the next rows to `values`, each sample as `convert` gives it.
  template <class Value>
  Status appendBand(std::vector<Value>& values, auto&& convert) {
    const uint32_t rows = std::min(kBandRows, size_.y - nextRow_);
    FF_CHECK(decodeRows(rows));
    const std::span<const uint32_t> band =
        std::span(samples_).subspan(size_t(kRowsAbove) * size_.x, size_t(rows) * size_.x);
    values.resize(values.size() + band.size());
    std::ranges::transform(band, values.end() - std::ssize(band), [convert, shift = header_.shift](uint32_t sample) {
      return convert(int32_t(sample << shift));
    });
    return {};
  }

 private:
  static constexpr uint32_t kBandRows = TileDecoder::kBandRows, kRowsAbove = 2;
  static_assert(kBandRows % RiceReader::kBlock == 0);

  GridDecoder(const GridHeader& header, std::span<const uint8_t> codes, uvec2 size)
      : header_(header), codes_(codes), size_(size) {}

  Status decodeRows(uint32_t rows) {
    samples_.resize(size_t(kRowsAbove + kBandRows) * size_.x);
    std::ranges::copy(std::span(samples_).last(size_t(kRowsAbove) * size_.x), samples_.begin());
    const uint32_t first = nextRow_;
    nextRow_ += rows;
    residuals_.resize(size_t(std::min(nextRow_, header_.height) - std::min(first, header_.height)) * header_.width);
    if (!codes_.read(residuals_) || (finished() && !codes_.atEnd())) return damagedTile();
    for (uint32_t i = 0; i < rows; ++i) {
      uint32_t* row = &samples_[size_t(kRowsAbove + i) * size_.x];
      if (first + i >= header_.height) {
        std::copy(row - size_.x, row, row);
        continue;
      }
      const uint32_t* in = &residuals_[size_t(i) * header_.width];
      predictRow(row, ptrdiff_t(size_.x), header_, first + i,
                 [&](ptrdiff_t x, uint32_t prediction) { row[x] = prediction + (in[x] >> 1 ^ (0 - (in[x] & 1))); });
      std::fill(row + header_.width, row + size_.x, row[header_.width - 1]);
    }
    return {};
  }

  GridHeader header_;
  RiceReader codes_;
  uvec2 size_;
  uint32_t nextRow_ = 0;
  /// The last band, below the rows that it was predicted from.
  std::vector<uint32_t> samples_;
  std::vector<uint32_t> residuals_;
};

Bytes encodeGrid(std::span<const int32_t> values, int width) {
  GridHeader header = measureGrid(values, size_t(width));
  std::vector<uint32_t> samples(size_t(header.height) * size_t(width));
  for (size_t i = 0; i < samples.size(); ++i) samples[i] = uint32_t(values[i] >> header.shift);
  header.weights = fitWeights(samples.data(), width, header);

  std::vector<uint32_t> residuals(size_t(header.width) * header.height);
  for (uint32_t y = 0; y < header.height; ++y) {
    const uint32_t* row = &samples[size_t(y) * size_t(width)];
    uint32_t* out = &residuals[size_t(y) * header.width];
    predictRow(row, width, header, y, [&](ptrdiff_t x, uint32_t prediction) {
      const uint32_t miss = row[x] - prediction;
      out[x] = miss << 1 ^ uint32_t(int32_t(miss) >> 31);
    });
  }
  Bytes bytes(sizeof header);
  std::memcpy(bytes.data(), &header, sizeof header);
  appendRiceCodes(residuals, bytes);
  return bytes;
}

Result<std::vector<int32_t>> decodeGrid(std::span<const uint8_t> bytes, ivec2 size) {
  FF_TRY(auto decoder, GridDecoder::open(bytes, size));
  std::vector<int32_t> values;
  values.reserve(size_t(size.x) * size_t(size.y));
  while (!decoder.finished()) FF_CHECK(decoder.appendBand(values, std::identity()));
  return values;
}

Bytes encodeLevels(std::span<const int32_t> levels, int side) {
  Bytes bytes;
  const size_t area = size_t(side) * size_t(side);
  for (size_t first = 0; first < levels.size(); first += area) {
    const Bytes grid = encodeGrid(levels.subspan(first, area), side);
    const auto length = std::bit_cast<std::array<uint8_t, 4>>(uint32_t(grid.size()));
    bytes.insert(bytes.end(), length.begin(), length.end());
    bytes.insert(bytes.end(), grid.begin(), grid.end());
  }
  return bytes;
}

Result<std::vector<int32_t>> decodeLevels(const Pyramid& pyramid, std::span<const uint8_t> bytes) {
  FF_TRY(const auto grids, gridsOfTile(pyramid, bytes));
  std::vector<int32_t> levels;
  for (const auto grid : grids) {
    FF_TRY(auto decoder, GridDecoder::open(grid, ivec2(tileSide(pyramid))));
    levels.reserve(valuesPerTile(pyramid));
    while (!decoder.finished()) FF_CHECK(decoder.appendBand(levels, std::identity()));
  }
  return levels;
}

Result<Tile> decodeTile(const Pyramid& pyramid, std::span<const uint8_t> bytes) {
  FF_TRY(auto decoder, TileDecoder::open(pyramid, bytes));
  Tile tile;
  while (!decoder.finished()) FF_CHECK(decoder.decodeBand(tile));
  return tile;
}

Result<TileDecoder> TileDecoder::open(const Pyramid& pyramid, std::span<const uint8_t> bytes) {
  FF_TRY(const auto grids, gridsOfTile(pyramid, bytes));
  TileDecoder decoder;
  decoder.pyramid_ = &pyramid;
  for (const auto grid : grids) {
    FF_TRY(auto channel, GridDecoder::open(grid, ivec2(tileSide(pyramid))));
    decoder.channels_.push_back(std::make_shared<GridDecoder>(std::move(channel)));
  }
  return decoder;
}

Status TileDecoder::decodeBand(Tile& tile) {
  tile.side = tileSide(*pyramid_);
  tile.values.reserve(valuesPerTile(*pyramid_));
  FF_CHECK(channels_.front()->appendBand(tile.values, [this](int32_t level) { return valueOf(*pyramid_, level); }));
  if (channels_.front()->finished()) channels_.erase(channels_.begin());
  return {};
}

}  // namespace farfield::world
