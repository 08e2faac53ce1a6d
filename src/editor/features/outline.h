#pragma once

#include <array>

#include "core/math.h"

namespace farfield::editor {

constexpr std::array<ivec2, 4> kSides{ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1)};

/// Goes round the nodes of a grid that connect by their sides to `start`, which must be the furthest east in its row.
/// `visit` gets each node on the outline with each step that leads out from it, diagonal ones at corners.
void walkOutline(ivec2 start, auto&& covers, auto&& visit) {
  ivec2 node = start;
  size_t side = 0;
  do {
    const ivec2 out = kSides[side], ahead = kSides[(side + 1) % 4];
    visit(node, out);
    if (!covers(node + ahead)) {
      visit(node, out + ahead);
      side = (side + 1) % 4;
    } else if (covers(node + ahead + out)) {
      node += ahead + out;
      side = (side + 3) % 4;
    } else {
      node += ahead;
    }
  } while (node != start || side != 0);
}

}  // namespace farfield::editor
