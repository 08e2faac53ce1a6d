#pragma once

#include "editor/land.h"
#include "editor/list/fields.h"

namespace farfield::editor {

/// What its single fields cannot tell. Those must be sound.
Status checkProp(const world::Manifest& manifest, const edits::Prop& prop);

inline std::span<const edits::Place> placesOf(const edits::Prop& prop) {
  return prop.at ? std::span(&*prop.at, 1) : std::span(prop.points);
}

/// The level ground under each copy.
std::vector<edits::Area> terracesOf(const world::Manifest& manifest, const edits::Prop& prop, Land& land);

/// Each copy, on the finished ground. They have no order or id yet.
world::SolidList standProps(const world::Manifest& manifest, const edits::Prop& prop, Land& land);

}  // namespace farfield::editor
