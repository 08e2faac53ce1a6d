#include "editor/annotation.h"

#include "editor/list/fields.h"
#include "editor/list/lines.h"

namespace farfield::editor {

std::string annotationLine(uint32_t order, const Edit* feature) {
  return concat("[", order, ",", feature && isAnnotation(*feature) ? lineOf(*feature) : "null", "]\n");
}

}  // namespace farfield::editor
