#include "world/ground/cone_map.h"

#include "world/ground/wrapped.h"

namespace farfield::world {
namespace {

// Each level of the pyramid is searched this many blocks to either side of a texel's block on the next level. That
// keeps blocks at least twice their size away, so taking their nearest point narrows a cone only a little.
constexpr int kReach = 2;
// Cones are stored in these steps, which halves their size on disk and costs few reads.
constexpr int kConeStep = 5;

/// Texels or blocks from which the surface falls away in each of the four diagonal directions: the greatest height
/// of those, or zero. Direction 0 is right and down; 1 mirrors x, and 2 mirrors y.
using Crests = Raster<Rgba>;

Crests findCrests(const Raster<uint8_t>& heights) {
  Crests crests(heights.size);
  const int last = heights.size.x - 1;
  for (int y = 0; y <= last; ++y) {
    for (int x = 0; x <= last; ++x) {
      for (int direction = 0; direction < 4; ++direction) {
        const int nextX = (x + (direction & 1 ? -1 : 1)) & last;
        const int nextY = (y + (direction & 2 ? -1 : 1)) & last;
        const uint8_t lowest = std::min({heights.at(nextX, y), heights.at(x, nextY), heights.at(nextX, nextY)});
        if (lowest < heights.at(x, y)) crests.at(x, y)[direction] = heights.at(x, y);
      }
    }
  }
  return crests;
}

Crests highestOfFour(const Crests& fine) {
  Crests coarse(fine.size / 2);
  for (int y = 0; y < fine.size.y; ++y) {
    for (int x = 0; x < fine.size.x; ++x) coarse.at(x / 2, y / 2) = glm::max(coarse.at(x / 2, y / 2), fine.at(x, y));
  }
  return coarse;
}

/// For each block, the highest crest among those that `steepestRise` looks at from the four blocks within it.
Raster<uint8_t> highestInReach(const Crests& crests) {
  Raster<uint8_t> highest = converted(crests, [](Rgba c) { return std::max({c.r, c.g, c.b, c.a}); });
  const int last = crests.size.x - 1;
  for (int pass = 0; pass < 2; ++pass) {
    Raster<uint8_t> transposed(crests.size);
    for (int y = 0; y <= last; ++y) {
      for (int x = 0; x <= last; ++x) {
        uint8_t top = 0;
        for (int i = -kReach; i <= kReach; ++i) top = std::max(top, highest.at((x + i) & last, y));
        transposed.at(y, x) = top;
      }
    }
    highest = std::move(transposed);
  }
  return highest;
}

/// The square of the steepest rise per texel from `apex` to a crest of one level that the finer levels do not cover,
/// if that exceeds `steepest`.
float steepestRise(const Crests& crests, int level, ivec2 apex, int height, float steepest) {
  constexpr int kSpan = 4 * kReach + 2;
  const int last = crests.size.x - 1;
  const ivec2 own = apex >> level;
  const ivec2 first = (own / 2 - kReach) * 2;
  const auto squaredGap = [&](int block, int from) {
    const int gap = std::max({block * (1 << level) - from, from - (block + 1) * (1 << level) + 1, 0});
    return float(gap * gap);
  };
  const int covered = level == 0 ? 0 : kReach;
  for (int y = first.y; y < first.y + kSpan; ++y) {
    const Rgba* row = &crests.at(0, y & last);
    const float down = squaredGap(y, apex.y);
    const auto search = [&](int from, int to, int mirrorX) {
      // A block in line with the apex lies in two directions.
      const int direction = mirrorX + (y < own.y ? 2 : 0), other = mirrorX + (y > own.y ? 0 : 2);
      for (int x = from; x <= to; ++x) {
        const int rise = std::max(row[x & last][direction], row[x & last][other]) - height;
        if (rise > 0) steepest = std::max(steepest, float(rise * rise) / (squaredGap(x, apex.x) + down));
      }
    };
    const int skipped = std::abs(y - own.y) <= covered ? covered + 1 : 0;
    search(first.x, own.x - skipped, 1);
    search(own.x + skipped, first.x + kSpan - 1, 0);
  }
  return steepest;
}

struct CrestLevel {
  Crests crests;
  /// At half the size.
  Raster<uint8_t> highest;
};

uint8_t coneAt(const std::vector<CrestLevel>& pyramid, ivec2 apex, int height) {
  const float widestRise = 255 / (kWidestCone * float(pyramid[0].crests.size.x));
  float steepest = widestRise * widestRise;
  for (int level = 0; level < int(pyramid.size()); ++level) {
    const int rise = pyramid[level].highest.at(apex.x >> (level + 1), apex.y >> (level + 1)) - height;
    const float bound = float(rise) / float(level == 0 ? 1 : (kReach << level) + 1);
    if (rise > 0 && bound * bound > steepest)
      steepest = steepestRise(pyramid[level].crests, level, apex, height, steepest);
  }
  return uint8_t(int(255 * std::sqrt(widestRise / std::sqrt(steepest))) / kConeStep * kConeStep);
}

/// With the least of each 3 x 3 neighbourhood, a filtered cone is no wider than any of the four that it mixes.
Raster<uint8_t> narrowedForFiltering(const Raster<uint8_t>& cones) {
  Raster<uint8_t> narrowed(cones.size, 255);
  const int last = cones.size.x - 1;
  for (int y = 0; y <= last; ++y) {
    for (int x = 0; x <= last; ++x) {
      for (int i = 0; i < 9; ++i) {
        narrowed.at(x, y) = std::min(narrowed.at(x, y), cones.at((x + i % 3 - 1) & last, (y + i / 3 - 1) & last));
      }
    }
  }
  return narrowed;
}

}  // namespace

Raster<uint8_t> buildConeMap(const Raster<uint8_t>& heights) {
  std::vector<CrestLevel> pyramid;
  for (Crests crests = findCrests(heights); crests.size.x > 1;) {
    Crests coarser = highestOfFour(crests);
    pyramid.push_back({std::move(crests), highestInReach(coarser)});
    crests = std::move(coarser);
  }
  Raster<uint8_t> cones(heights.size);
  for (int y = 0; y < heights.size.y; ++y) {
    for (int x = 0; x < heights.size.x; ++x) cones.at(x, y) = coneAt(pyramid, {x, y}, heights.at(x, y));
  }
  return narrowedForFiltering(cones);
}

}  // namespace farfield::world
