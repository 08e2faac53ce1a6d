#pragma once

#include <string>

#include "farfield/edits.h"
#include "import/vector/shape.h"

namespace farfield::builder {

/// A stretch of a road or of a waterway. Maps break them wherever any tag changes.
struct Way {
  struct Kind {
    /// Lower ones are laid first, and others then meet them at their heights.
    int rank = 0;
    double width = 0;
    std::string_view material;
    bool bridge = false, tunnel = false;

    auto operator<=>(const Kind&) const = default;
  };

  std::string id;
  Kind kind;
  import::Line points;
};

/// Joins ways of one kind end to end, the straightest pairs first, so that they are graded as one. A chain takes the id
/// of one of its ways. They come by their ranks, the longest first.
std::vector<Way> chainsOf(std::vector<Way> ways, bool keepDirections);

/// With no side longer than `longest`.
import::Line densified(const import::Line& points, double longest);

/// The same for all points within half a centimetre of one place.
uint64_t nodeAt(dvec2 point);

std::vector<edits::Place> placesAlong(std::span<const dvec2> points);

}  // namespace farfield::builder
