#include "world/rice_code.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace farfield::world {
namespace {

constexpr size_t kRiceBlock = RiceReader::kBlock;
/// So many zero bits announce a number written in full. No code is then longer than the 56 bits of one load.
constexpr int kRiceEscape = 24;
constexpr size_t kLongestRiceBlock = 7 * kRiceBlock + 16;
/// The parameter of a block of zeros, which takes no further bits.
constexpr uint32_t kZeroBlock = 31;

/// Fills bytes from their lowest bit. It writes eight bytes at a time, so the buffer needs that much slack.
struct BitWriter {
  uint8_t* next;
  uint64_t pending = 0;
  uint32_t count = 0;

  void put(uint64_t bits, uint32_t length) {
    pending |= bits << count;
    count += length;
    std::memcpy(next, &pending, sizeof pending);
    next += count / 8;
    pending >>= count & ~7U;
    count %= 8;
  }
};

uint32_t bestRiceParameter(std::span<const uint32_t> block) {
  uint64_t sum = 0;
  for (const uint32_t number : block) sum += number;
  if (sum == 0) return kZeroBlock;
  // For a geometric distribution, the best divisor is near the mean.
  return std::min(uint32_t(std::bit_width((sum + block.size() / 4) / block.size() / 2)), kZeroBlock - 1);
}

uint64_t bitsAt(const uint8_t* bytes, size_t position) {
  uint64_t bits = 0;
  std::memcpy(&bits, bytes + position / 8, sizeof bits);
  return bits >> (position % 8);
}

size_t readRiceBlock(const uint8_t* bytes, size_t position, uint32_t parameter, std::span<uint32_t> block) {
  const uint32_t lowBits = (1U << parameter) - 1;
  for (uint32_t& number : block) {
    const uint64_t bits = bitsAt(bytes, position);
    const auto quotient = uint32_t(std::countr_zero(bits | 1U << kRiceEscape));
    if (quotient == kRiceEscape) [[unlikely]] {
      number = uint32_t(bits >> kRiceEscape);
      position += kRiceEscape + 32;
    } else {
      number = quotient << parameter | (uint32_t(bits >> (quotient + 1)) & lowBits);
      position += quotient + 1 + parameter;
    }
  }
  return position;
}

}  // namespace

void appendRiceCodes(std::span<const uint32_t> numbers, Bytes& to) {
  BitWriter writer{};
  size_t used = to.size();
  uint32_t previous = kZeroBlock;
  for (size_t first = 0; first < numbers.size(); first += kRiceBlock) {
    if (to.size() < used + kLongestRiceBlock) to.resize(2 * used + kLongestRiceBlock);
    writer.next = &to[used];
    const auto block = numbers.subspan(first, std::min(kRiceBlock, numbers.size() - first));
    const uint32_t parameter = bestRiceParameter(block);
    parameter == previous ? writer.put(0, 1) : writer.put(parameter << 1 | 1, 6);
    previous = parameter;
    for (const uint64_t number : parameter == kZeroBlock ? block.first(0) : block) {
      const auto quotient = uint32_t(number >> parameter);
      if (quotient >= kRiceEscape) [[unlikely]] {
        writer.put(number << kRiceEscape, kRiceEscape + 32);
      } else {
        writer.put(((number & ((1U << parameter) - 1)) << 1 | 1) << quotient, quotient + 1 + parameter);
      }
    }
    used = size_t(writer.next - to.data());
  }
  to.resize(used + (writer.count > 0 ? 1 : 0));
}

RiceReader::RiceReader(std::span<const uint8_t> bytes)
    : padded_(bytes.size() + kLongestRiceBlock), size_(bytes.size()), parameter_(kZeroBlock) {
  std::ranges::copy(bytes, padded_.begin());
}

bool RiceReader::read(std::span<uint32_t> numbers) {
  for (size_t first = 0; first < numbers.size(); first += kRiceBlock) {
    if (position_ / 8 >= size_) return false;
    const uint64_t bits = bitsAt(padded_.data(), position_);
    if (bits & 1) parameter_ = (bits >> 1) & 31;
    position_ += bits & 1 ? 6 : 1;
    const auto block = numbers.subspan(first, std::min(kRiceBlock, numbers.size() - first));
    if (parameter_ == kZeroBlock) {
      std::ranges::fill(block, 0);
    } else {
      position_ = readRiceBlock(padded_.data(), position_, parameter_, block);
    }
  }
  return true;
}

}  // namespace farfield::world
