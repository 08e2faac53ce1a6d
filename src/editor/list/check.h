#pragma once

#include "editor/list/fields.h"
#include "world/manifest.h"

namespace farfield::editor {

constexpr size_t kMostEdits = 1'000'000;

/// Whether an edit's places must lie in the world. Those made for other elevation need only lie near it.
enum class Places { Inside, Near };

/// Whether an edit makes sense by itself in this world. The error starts with the name of the field.
Status checkEdit(const world::Manifest& manifest, const Edit& edit, Places places = Places::Inside);

}  // namespace farfield::editor
