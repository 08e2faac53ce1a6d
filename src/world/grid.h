#pragma once

#include <array>

#include "world/pyramid.h"

namespace farfield::world {

/// Cells of a grid from `low` up to, but without, `high`.
struct Box {
  ivec2 low{0}, high{0};

  bool operator==(const Box&) const = default;
  [[nodiscard]] bool empty() const { return low.x >= high.x || low.y >= high.y; }
  [[nodiscard]] bool contains(ivec2 at) const {
    return at.x >= low.x && at.y >= low.y && at.x < high.x && at.y < high.y;
  }
  [[nodiscard]] Box grown(int by) const { return {low - by, high + by}; }
  [[nodiscard]] Box within(const Box& other) const { return {glm::max(low, other.low), glm::min(high, other.high)}; }
  [[nodiscard]] Box joined(const Box& other) const {
    return empty() ? other : Box{glm::min(low, other.low), glm::max(high, other.high)};
  }
  [[nodiscard]] ivec2 size() const { return high - low; }
  [[nodiscard]] int area() const { return size().x * size().y; }
  /// What it touches of a grid whose cells are `2^shift` times as wide. `shift` may be negative.
  [[nodiscard]] Box coarsened(int shift) const {
    return shift < 0 ? Box{low * (1 << -shift), high * (1 << -shift)} : Box{low >> shift, ((high - 1) >> shift) + 1};
  }

  /// Four strips, some of them empty, that make up what `other` does not cover.
  [[nodiscard]] std::array<Box, 4> without(const Box& other) const {
    const Box kept = within(other);
    if (kept.empty()) return {*this};
    return {Box{low, {kept.low.x, high.y}}, Box{{kept.high.x, low.y}, high},
            Box{{kept.low.x, low.y}, {kept.high.x, kept.low.y}}, Box{{kept.low.x, kept.high.y}, {kept.high.x, high.y}}};
  }

  void forEach(auto&& visit) const {
    for (int y = low.y; y < high.y; ++y) {
      for (int x = low.x; x < high.x; ++x) visit(ivec2(x, y));
    }
  }
};

/// Levels here extend a pyramid's both ways: level -1 has twice the samples of the source.
inline Box cellsOf(const world::Pyramid& pyramid, int level) {
  return Box{ivec2(0), pyramid.samples - 1}.coarsened(level);
}

inline double widestSpacing(const world::Pyramid& pyramid) { return std::max(pyramid.spacing.x, pyramid.spacing.y); }

/// A position in cells of level 0.
inline dvec2 cellAt(const world::Pyramid& pyramid, dvec2 position) {
  return (position - pyramid.origin) / pyramid.spacing;
}

/// Rounds down, and stays clear of overflow however far away the eye is.
inline ivec2 cellUnder(dvec2 cell) { return {glm::floor(glm::clamp(cell, -0x1p25, 0x1p29))}; }

inline Box cellsTouching(const Pyramid& pyramid, int level, const Region& region) {
  const double scale = std::ldexp(1.0, -level);
  return {cellUnder(cellAt(pyramid, region.low) * scale), cellUnder(cellAt(pyramid, region.high) * scale) + 1};
}

}  // namespace farfield::world
