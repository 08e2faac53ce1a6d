#include "import/native/assimp/obj_size.h"

#include <set>

#include "import/model/source_model.h"
#include "import/native/assimp/line_words.h"

namespace farfield::import {

Status checkObjSize(std::string_view file) {
  uint64_t triangles = 0, vertices = 0;
  std::set<std::string_view> materials;
  while (!file.empty()) {
    std::string_view line = takeLine(file);
    const std::string_view keyword = takeWord(line);
    if (keyword == "v") ++vertices;
    if (keyword == "usemtl") materials.insert(line);
    for (int corner = 0; keyword == "f" && !takeWord(line).empty(); ++corner) triangles += corner >= 2 ? 1 : 0;
    FF_CHECK(checkModelSize(triangles, vertices));
    FF_CHECK(checkMaterialCount(materials.size()));
  }
  return {};
}

}  // namespace farfield::import
