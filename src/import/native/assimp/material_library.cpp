#include "import/native/assimp/material_library.h"

#include "core/name_words.h"
#include "core/text.h"
#include "import/letter_case.h"
#include "import/native/assimp/line_words.h"

namespace farfield::import {
namespace {

/// Removes up to three numbers from `line`. The first two replace those of `values`.
vec2 takeNumbers(std::string_view& line, vec2 values) {
  for (int i = 0; i < 3; ++i) {
    std::string_view rest = line;
    const auto number = parseNumber(takeWord(rest));
    if (!number) break;
    if (i < 2) values[i] = float(*number);
    line = rest;
  }
  return values;
}

/// Leaves the file's name in `line`.
MapPlacement takeOptions(std::string_view& line) {
  MapPlacement placement;
  for (std::string_view rest = line;; line = rest) {
    const std::string option = lowerCase(std::string(takeWord(rest)));
    if (option == "-s") {
      placement.scale = takeNumbers(rest, placement.scale);
    } else if (option == "-o") {
      placement.offset = takeNumbers(rest, placement.offset);
    } else if (option == "-clamp") {
      placement.clamp = lowerCase(std::string(takeWord(rest))) == "on";
    } else if (isAmong("-t -mm -bm -boost -texres", option)) {
      takeNumbers(rest, {});
    } else if (isAmong("-blendu -blendv -cc -imfchan -type -colorspace", option)) {
      takeWord(rest);
    } else {
      return placement;
    }
  }
}

std::string withoutGapsAround(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(" \t") + 1));
}

}  // namespace

std::string takeMapOptions(std::string_view library, std::map<std::string, MapPlacements>& placements) {
  std::string plain, material;
  if (library.starts_with("\xEF\xBB\xBF")) library.remove_prefix(3);
  while (!library.empty()) {
    std::string_view line = takeLine(library);
    const std::string_view keyword = takeWord(line);
    const std::string kind = lowerCase(std::string(keyword));
    if (kind == "newmtl") material = withoutGapsAround(line);
    if (kind == "map_kd") placements[material].color = takeOptions(line);
    if (kind == "map_d") placements[material].opacity = takeOptions(line);
    if (isAmong("map_bump bump norm map_kn", kind)) placements[material].normal = takeOptions(line);
    plain += concat(keyword, line, "\n");
  }
  return plain;
}

}  // namespace farfield::import
