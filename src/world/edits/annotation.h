#pragma once

#include <string>
#include <vector>

#include "core/math.h"
#include "farfield/source.h"

namespace farfield::world {

/// A label or a track, for whoever draws it. The fields are those of its edit.
struct Annotation {
  /// Among the features.
  uint32_t order = 0;
  /// "track", or the kind of a label. In a change, it is empty for one that is gone.
  std::string kind;
  std::string id, text, color;
  float rank = 0;
  /// The x and z of each place in centimetres, as 32-bit integers.
  Bytes packedPlaces;

  [[nodiscard]] bool isTrack() const { return kind == "track"; }
  [[nodiscard]] std::vector<dvec2> places() const;
  void addPlace(dvec2 place);

  void fields(auto&& field) {
    field("order", order);
    field("kind", kind);
    field("id", id);
    field("text", text);
    field("color", color);
    field("rank", rank);
    field("places", packedPlaces);
  }
};

/// A site's file of them, or what an editor has changed.
struct Annotations {
  std::vector<Annotation> all;

  void fields(auto&& field) { field("all", all); }
};

}  // namespace farfield::world
