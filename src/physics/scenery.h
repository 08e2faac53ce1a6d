#pragma once

#include "world/manifest.h"
#include "world/surface.h"
#include "world/tree.h"

namespace farfield::physics {

/// An index into Manifest::props, or else into Manifest::species.
struct ModelKey {
  bool ofProp = false;
  uint32_t index = 0;
};

/// What colliders are made from. An answer is nothing while a file is not at hand; asking makes it come.
class Scenery {
 public:
  virtual ~Scenery() = default;

  [[nodiscard]] virtual const world::Manifest& manifest() const = 0;
  virtual world::TileSource& tiles() = 0;
  /// As world::treesIn.
  virtual std::optional<std::vector<world::Tree>> treesIn(const Region& region) = 0;
  /// As world::trianglesOf. A model whose file has failed has none.
  virtual std::optional<std::vector<vec3>> trianglesOf(ModelKey model, float tolerance) = 0;
  /// As stream::Site::change.
  virtual std::optional<world::Change> change(uint32_t serial) = 0;
};

}  // namespace farfield::physics
