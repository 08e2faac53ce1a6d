#pragma once

#include "farfield/edits.h"
#include "world/edits/annotation.h"

namespace farfield::editor {

/// With the defaults filled in. For null or any other feature, it says that the one of this order is gone.
world::Annotation annotationOf(uint32_t order, const edits::Edit* feature);

}  // namespace farfield::editor
