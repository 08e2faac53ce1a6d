#include "editor/volumes/cubes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

namespace farfield::editor {
namespace {

constexpr uint8_t kNoEdge = 255;

uint8_t edgeBetween(unsigned a, unsigned b) { return uint8_t(3 * std::min(a, b) + unsigned(std::countr_zero(a ^ b))); }

/// For each edge that the surface crosses, the next one around it. On a face, each run of solid corners is cut off.
std::array<uint8_t, 24> linksOf(unsigned solid) {
  std::array<uint8_t, 24> next{};
  next.fill(kNoEdge);
  for (unsigned face = 0; face < 6; ++face) {
    const unsigned axis = face / 2, base = (face % 2) << axis, u = 1U << (axis + 1) % 3, v = 1U << (axis + 2) % 3;
    std::array<unsigned, 4> ring{base, base | u, base | u | v, base | v};
    if (face % 2 == 0) std::ranges::reverse(ring);
    const auto isSolid = [&](size_t i) { return (solid >> ring[i % 4] & 1U) != 0; };
    for (size_t first = 0; first < 4; ++first) {
      if (isSolid(first) || !isSolid(first + 1)) continue;
      size_t last = first + 1;
      while (isSolid(last + 1)) ++last;
      next[edgeBetween(ring[first], ring[(first + 1) % 4])] = edgeBetween(ring[last % 4], ring[(last + 1) % 4]);
    }
  }
  return next;
}

std::vector<uint8_t> fansOf(unsigned solid) {
  std::array<uint8_t, 24> next = linksOf(solid);
  std::vector<uint8_t> triangles;
  for (uint8_t first = 0; first < 24; ++first) {
    if (next[first] == kNoEdge) continue;
    for (uint8_t edge = std::exchange(next[first], kNoEdge); edge != first;) {
      const uint8_t after = std::exchange(next[edge], kNoEdge);
      if (after != first) triangles.insert(triangles.end(), {first, edge, after});
      edge = after;
    }
  }
  return triangles;
}

}  // namespace

std::span<const uint8_t> trianglesOfCube(uint8_t solid) {
  static const auto kTable = [] {
    std::array<std::vector<uint8_t>, 256> table;
    for (unsigned i = 0; i < table.size(); ++i) table[i] = fansOf(i);
    return table;
  }();
  return kTable[solid];
}

}  // namespace farfield::editor
