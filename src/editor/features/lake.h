#pragma once

#include "editor/features/curve.h"
#include "editor/land.h"

namespace farfield::editor {

/// No flood spreads further from its place, east, west, north or south.
constexpr double kWidestFlood = 20'000;

struct LaidLake {
  /// Nothing if it holds no water.
  std::optional<world::Shape> shape;
  /// For a flood: the ground that was looked at, on which alone the result depends.
  std::optional<Region> seen;
};

/// At a level at which it does not spill. `notes` gains a line if that is not the one that it asked for.
LaidLake layLake(const edits::Lake& lake, uint32_t order, Land& land, std::vector<std::string>& notes);

/// The lowest and highest ground on an outline, from the stage before.
dvec2 rimOf(std::span<const dvec2> corners, Land& land, Land::Stage stage);

}  // namespace farfield::editor
