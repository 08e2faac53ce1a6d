#pragma once

#include <span>

#include "core/math.h"
#include "farfield/source.h"

namespace farfield::world {

/// Appends the numbers as Rice codes, in blocks that each choose their own parameter. Small numbers take few bits.
void appendRiceCodes(std::span<const uint32_t> numbers, Bytes& to);

/// Reads those numbers back, a part at a time.
class RiceReader {
 public:
  static constexpr size_t kBlock = 32;

  explicit RiceReader(std::span<const uint8_t> bytes);

  /// Every part but the last must be whole blocks. False if the bytes have run out.
  [[nodiscard]] bool read(std::span<uint32_t> numbers);
  [[nodiscard]] bool atEnd() const { return (position_ + 7) / 8 == size_; }

 private:
  /// With room for one more block, so that the end needs checking only between blocks.
  Bytes padded_;
  size_t size_;
  /// In bits.
  size_t position_ = 0;
  uint32_t parameter_;
};

}  // namespace farfield::world
