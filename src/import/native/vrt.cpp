#include "import/native/vrt.h"

#include <algorithm>
#include <array>

#include <cpl_minixml.h>
#include <cpl_string.h>

namespace farfield::import {
namespace {

constexpr auto kMosaicElements = std::to_array<std::string_view>(
    {"vrtdataset",   "srs",      "geotransform", "vrtrasterband", "nodatavalue",    "colorinterp", "unittype",
     "offset",       "scale",    "simplesource", "complexsource", "sourcefilename", "sourceband",  "sourceproperties",
     "srcrect",      "dstrect",  "nodata",       "scaleoffset",   "scaleratio",     "usemaskband", "description",
     "overviewlist", "metadata", "mdi",          "colortable",    "entry"});

Error notAMosaic(std::string_view part) {
  return fail("this VRT is more than a mosaic (it uses ", part, "). Convert it to GeoTIFF with gdal_translate.");
}

Status confineSource(CPLXMLNode* source, const std::filesystem::path& folder) {
  const std::string written = CPLGetXMLValue(source, "", "");
  std::error_code error;
  const auto file = std::filesystem::canonical(folder / written, error);
  if (!std::filesystem::is_regular_file(file, error) || std::ranges::mismatch(folder, file).in1 != folder.end()) {
    return fail("it refers to ", written, ", which is not a file in or below its folder. Name the tiles themselves.");
  }
  CPLDestroyXMLNode(std::exchange(source->psChild, nullptr));
  CPLCreateXMLNode(source, CXT_Text, file.string().c_str());
  return {};
}

Status confineNodes(CPLXMLNode* first, const std::filesystem::path& folder, int depth) {
  for (CPLXMLNode* node = first; node; node = node->psNext) {
    if (node->eType != CXT_Element && node->eType != CXT_Attribute) continue;
    const std::string name = CPLString(node->pszValue).tolower();
    // GDAL takes an attribute for the element of the same name.
    const bool allowed = node->eType == CXT_Attribute ? name != "subclass" && !name.starts_with("source")
                                                      : name == "?xml" || std::ranges::count(kMosaicElements, name) > 0;
    if (!allowed || depth > 8) return notAMosaic(node->pszValue);
    FF_CHECK(name == "sourcefilename" ? confineSource(node, folder) : confineNodes(node->psChild, folder, depth + 1));
  }
  return {};
}

}  // namespace

Result<std::string> confinedVrt(const std::filesystem::path& path) {
  const CPLXMLTreeCloser tree(CPLParseXMLFile(path.string().c_str()));
  if (!tree) return fail("the file is not valid XML.");
  std::error_code error;
  const auto folder = std::filesystem::canonical(path.parent_path(), error);
  if (error) return fail("a VRT must be a file on the disk.");
  FF_CHECK(confineNodes(tree.get(), folder, 0));
  const std::unique_ptr<char, VSIFreeReleaser> text(CPLSerializeXMLTree(tree.get()));
  return std::string(text.get());
}

}  // namespace farfield::import
