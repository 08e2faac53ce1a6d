#pragma once

#include "impostor/shapes.h"
#include "support/memory_site.h"

namespace farfield::test {

/// 6 m east to west, 4 m deep and 3 m high, with its floor 0.2 m up. A door of 1.2 m is in the middle of its south
/// wall.
inline world::Model hut(const world::ModelMaterial& look = {.color = {0.6f, 0.2f, 0.1f, 1}}) {
  world::Model model;
  const vec3 up(0, 1.5f, 0);
  for (const float side : {-1.0f, 1.0f}) {
    addPanel(model, {3 * side, 1.5f, 0}, {0, 0, -2 * side}, up, look);
    addPanel(model, {1.8f * side, 1.5f, 2}, {1.2f, 0, 0}, up, look);
  }
  addPanel(model, {0, 1.5f, -2}, {-3, 0, 0}, up, look);
  for (const float height : {0.2f, 3.0f}) addPanel(model, {0, height, 0}, {3, 0, 0}, {0, 0, -2}, look);
  return model;
}

constexpr world::Extent kHutExtent{{-3, 0, -2}, {3, 3, 2}};

/// As the prop "hut". Its impostor is that of the site's first species.
inline void addHut(MemorySite& site) {
  site.manifest.props.push_back({.name = "hut",
                                 .model = site.add(world::encodeModel(hut())),
                                 .atlas = site.manifest.species.front().atlas,
                                 .whole = kHutExtent,
                                 .base = kHutExtent});
}

}  // namespace farfield::test
