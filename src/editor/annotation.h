#pragma once

#include "farfield/edits.h"

namespace farfield::editor {

/// For whoever draws labels and tracks: a line of JSON, `[order, edit]`. For null or any other feature it is
/// `[order, null]`, which says that the one of this order is gone.
std::string annotationLine(uint32_t order, const edits::Edit* feature);

}  // namespace farfield::editor
