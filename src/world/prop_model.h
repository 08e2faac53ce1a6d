#pragma once

#include "world/atlas.h"
#include "world/model.h"

namespace farfield::world {

constexpr size_t kMaxPropModels = 256;

/// A box in a model's own units.
struct Extent {
  vec3 low{0}, high{0};

  [[nodiscard]] vec3 corner(int index) const {
    return glm::mix(low, high, glm::bvec3((index & 1) != 0, (index & 2) != 0, (index & 4) != 0));
  }

  void fields(auto&& field) {
    field("low", low);
    field("high", high);
  }
};

/// A model that edits may place. It keeps the origin and the units of its file.
struct PropModel {
  std::string name;
  /// Absent if the model could not be read. Its props are then left out.
  FileRef model;
  Atlas atlas;
  /// The metres of one of its units, for a prop whose own scale is one.
  float scale = 1;
  /// All that it reaches as it moves, and its lowest part.
  Extent whole, base;
  /// Some material is metal; gives light; or moves.
  bool metal = false, glows = false, moves = false;

  void fields(auto&& field) {
    field("name", name);
    field("model", model);
    field("atlas", atlas);
    field("scale", scale);
    field("whole", whole);
    field("base", base);
    field("metal", metal);
    field("glows", glows);
    field("moves", moves);
  }
};

/// Where the meshes of props come from.
class PropSource {
 public:
  virtual ~PropSource() = default;
  /// Null while it is not at hand; asking makes it come. One whose file has failed has no levels.
  virtual std::shared_ptr<const Model> propModel(uint32_t index) = 0;
};

}  // namespace farfield::world
