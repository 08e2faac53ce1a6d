#pragma once

#include <optional>
#include <string>
#include <vector>

namespace farfield::import {

/// Turns a node of a glTF file about one of its own axes.
struct Spin {
  std::string node;
  /// "x", "y" or "z".
  std::string axis = "z";
  /// For one turn, counter-clockwise as seen from the axis's end; or clockwise if negative.
  double seconds = 8;

  void fields(auto&& field) {
    field("node", node);
    field("axis", axis);
    field("seconds", seconds);
  }
};

/// What a model's file may leave in doubt. Without an answer here, the model itself decides.
struct ModelOptions {
  /// "y" or "z".
  std::string up;
  /// False where they are data for a shader, and no tint.
  std::optional<bool> vertexColors;
  /// It is no plant, and keeps its metal, its emission and the animation of its nodes.
  bool prop = false;
  std::vector<Spin> spins;
};

}  // namespace farfield::import
