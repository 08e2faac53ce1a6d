#pragma once

#include "world/edits/edit_reader.h"

/// How each kind of edit changes what is known of the ground in a square.
namespace farfield::world {

/// `cells` of the sheet's tile hold the square, which is 16 cells of a level that is `finer` levels finer.
GroundBounds throughSheet(const GroundBounds& under, const Sheet& sheet, const Box& cells, int finer);
GroundBounds throughShapes(GroundBounds under, std::span<const Shape> shapes, const Region& square);
GroundBounds withSummary(const GroundBounds& under, const EditSummary& summary);

}  // namespace farfield::world
