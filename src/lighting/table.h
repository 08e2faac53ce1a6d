#pragma once

#include "core/image.h"

namespace farfield::lighting {

/// A smooth function of the unit square, whose first and last rows and columns lie on the square's edges.
using Table = Raster<vec3>;

Table tabulate(ivec2 size, auto&& valueAt) {
  Table table(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) table.at(x, y) = valueAt(vec2(x, y) / vec2(size - 1));
  }
  return table;
}

inline vec3 lookUp(const Table& table, vec2 point) {
  const vec2 texel = glm::clamp(point, 0.0f, 1.0f) * vec2(table.size - 1);
  const ivec2 low = glm::min(ivec2(texel), table.size - 2);
  const vec2 f = texel - vec2(low);
  const auto row = [&](int y) { return glm::mix(table.at(low.x, y), table.at(low.x + 1, y), f.x); };
  return glm::mix(row(low.y), row(low.y + 1), f.y);
}

/// Maps the sine of an elevation onto [0, 1], with most room near the horizon.
inline float rowFromSine(float sine) { return 0.5f + 0.5f * std::copysign(std::sqrt(std::abs(sine)), sine); }
inline float sineFromRow(float row) { return (2 * row - 1) * std::abs(2 * row - 1); }

}  // namespace farfield::lighting
