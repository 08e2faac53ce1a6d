#pragma once

#include "editor/list/fields.h"
#include "world/manifest.h"

/// The materials, species and props that edits name. "starter:NAME" is the same as NAME.
namespace farfield::editor {

Result<uint32_t> materialNamed(const world::Manifest& manifest, std::string_view name);
Result<uint32_t> speciesNamed(const world::Manifest& manifest, std::string_view name);
Result<uint32_t> propNamed(const world::Manifest& manifest, std::string_view name);

/// The first paving that is no crop, else the first stony ground, else -1.
int usualPaving(const world::Manifest& manifest);
/// The layer that the rules lay on the steepest ground.
uint32_t usualRock(const world::Manifest& manifest);

/// The names must be known.
std::vector<world::Sowing> sowingsOf(const world::Manifest& manifest, std::span<const edits::Share> mix,
                                     double density);

}  // namespace farfield::editor
