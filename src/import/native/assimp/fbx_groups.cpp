#include "import/native/assimp/fbx_groups.h"

namespace farfield::import {

std::set<std::string> lodGroupsOfFbx(std::string_view file) {
  using namespace std::string_view_literals;
  constexpr std::string_view kClass = "LodGroup";
  constexpr size_t kLongestName = 255;
  // In a binary file, a string is an S, its length in four bytes, and its letters.
  constexpr std::string_view kBinaryEnd = "\0\1ModelS\10\0\0\0"sv, kTextStart = "\"Model::";
  std::set<std::string> names;
  for (size_t at = file.find(kClass); at != std::string_view::npos; at = file.find(kClass, at + 1)) {
    std::string_view before = file.substr(0, at).substr(at - std::min(at, kLongestName));
    if (before.ends_with(kBinaryEnd)) {
      before.remove_suffix(kBinaryEnd.size());
      names.emplace(before.substr(before.rfind('\0') + 1));
    } else if (const size_t start = before.rfind(kTextStart); start != std::string_view::npos) {
      before.remove_prefix(start + kTextStart.size());
      const size_t end = before.find('"');
      if (end != std::string_view::npos && before.find_first_not_of("\", \t", end) == std::string_view::npos) {
        names.emplace(before.substr(0, end));
      }
    }
  }
  return names;
}

}  // namespace farfield::import
