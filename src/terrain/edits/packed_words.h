#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace farfield::terrain {

/// Part of the buffer of edits.layout.wgsl, with addresses that still count from its own start.
struct PackedWords {
  std::vector<uint32_t> words;
  /// Where those addresses lie, each with how many of its units make a quad.
  std::vector<std::pair<size_t, uint32_t>> addresses;

  /// Makes the word `at` the address of the word `to`.
  void point(size_t at, size_t to, uint32_t perQuad = 1) {
    words[at] = uint32_t(to) * perQuad / 4;
    addresses.emplace_back(at, perQuad);
  }
};

}  // namespace farfield::terrain
