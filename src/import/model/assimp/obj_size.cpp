#include "import/model/assimp/obj_size.h"

#include <algorithm>
#include <set>

#include "import/model/source_model.h"

namespace farfield::import {
namespace {

bool isGap(char c) { return c == ' ' || c == '\t'; }

/// Removes the first word from `line`.
std::string_view takeWord(std::string_view& line) {
  const auto start = std::ranges::find_if_not(line, isGap), end = std::find_if(start, line.end(), isGap);
  line = {end, line.end()};
  return {start, end};
}

}  // namespace

Status checkObjSize(std::string_view file) {
  uint64_t triangles = 0, vertices = 0;
  std::set<std::string_view> materials;
  while (!file.empty()) {
    std::string_view line(file.begin(), std::ranges::find_if(file, [](char c) { return c == '\n' || c == '\r'; }));
    file.remove_prefix(std::min(line.size() + 1, file.size()));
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
