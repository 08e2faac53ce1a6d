#pragma once

#include <cstdint>
#include <span>

namespace farfield::editor {

/// Marching cubes (Lorensen and Cline, 1987). Corner i of a cube lies at the bits of i, with x lowest, and `solid` has
/// bit i set if that is in rock. Gives three edges for each triangle, counter-clockwise from the air: each as three
/// times its lower corner plus its axis. Two cubes always agree on the face between them.
std::span<const uint8_t> trianglesOfCube(uint8_t solid);

}  // namespace farfield::editor
