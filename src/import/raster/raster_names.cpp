#include "import/raster/raster_names.h"

#include <algorithm>
#include <array>

#include "import/letter_case.h"
#include "import/packed_files.h"
#include "import/raster/named_tiles.h"
#include "import/text_encoding.h"

namespace farfield::import {
namespace {

constexpr auto kRasterExtensions =
    std::to_array<std::string_view>({"tif", "tiff", "hgt", "asc", "dem", "dt0", "dt1", "dt2", "img", "bil", "flt",
                                     "xyz", "png", "bt", "ter", "jp2", "nc"});
constexpr uint64_t kMaxUnpackedBytes = uint64_t(16) << 30;
constexpr int kDeepestTileFolder = 2;

using Names = std::vector<std::string>;

/// Files of other formats count in a folder where their names or their world files show them to be tiles.
bool isRaster(const std::string& entry, const Names& entries) {
  constexpr auto kOthers =
      std::to_array<std::string_view>({"jpg", "jpeg", "webp", "exr", "raw", "r8", "r16", "r32", "f32"});
  const std::string extension = extensionOf(entry);
  if (std::ranges::count(kOthers, extension) == 0) return std::ranges::count(kRasterExtensions, extension) > 0;
  const auto isThere = [&](const char* sidecar) {
    const std::string wanted = lowerCase(std::filesystem::path(entry).replace_extension(sidecar).generic_string());
    return std::ranges::find(entries, wanted, lowerCase) != entries.end();
  };
  return tileNameOf(entry) || std::ranges::any_of(std::array{"jgw", "jpgw", "jpw", "wld", "jpg.aux.xml"}, isThere);
}

/// Downloads come with pictures, and those of ASTER, ALOS, Copernicus and GEBCO with maps of their quality.
bool isCompanion(const std::string& name) {
  constexpr auto kEndings =
      std::to_array<std::string_view>({"_num", "_msk", "_stk", "_edm", "_flm", "_hem", "_wbm", "_ql"});
  const std::string stem = lowerCase(std::filesystem::path(name).stem().string());
  const std::string extension = extensionOf(name);
  return extension == "png" || extension == "jpg" || extension == "jpeg" || stem.find("_tid_") != std::string::npos ||
         std::ranges::any_of(kEndings, [&](auto end) { return stem.ends_with(end); });
}

void dropCompanions(std::vector<std::string>& names) {
  if (!std::ranges::all_of(names, isCompanion)) std::erase_if(names, isCompanion);
}

bool isHidden(const std::string& entry) {
  return entry.starts_with(".") || entry.find("__MACOSX") != std::string::npos || entry.find("/.") != std::string::npos;
}

/// `entries` are relative to `folder`, which may be an archive.
std::vector<std::string> rastersAmong(const Names& entries, const std::string& folder) {
  std::vector<std::string> names;
  for (const std::string& entry : entries) {
    if (!isHidden(entry) && isRaster(entry, entries)) names.push_back(concat(folder, "/", entry));
  }
  std::ranges::sort(names);
  dropCompanions(names);
  return names;
}

Result<std::vector<std::string>> rastersInZip(const std::string& path) {
  const auto names = rastersAmong(openZip(path).value_or(Names()), zipFolder(path));
  if (names.empty()) return fail("this archive is damaged or holds no raster. Unpack it, and name the file.");
  double unpacked = 0;
  for (const std::string& name : names) unpacked += double(sizeOfFile(name).value_or(0));
  if (unpacked > kMaxUnpackedBytes) {
    return fail("it unpacks to more than ", kMaxUnpackedBytes >> 30, " GB. Unpack it yourself, and name the files.");
  }
  return names;
}

Result<std::vector<std::string>> rastersInFile(const std::string& name) {
  if (extensionOf(name) == "zip") return rastersInZip(name);
  if (extensionOf(name) != "gz") return std::vector{name};
  FF_CHECK(openGzip(name));
  return std::vector{gzipName(name)};
}

/// Those that lie in it or, if there are none, those of its archives and of the folders down to `depth` below it.
Result<std::vector<std::string>> rastersInFolder(const std::string& folder, int depth) {
  std::error_code error;
  // An Arc/Info grid is a folder.
  if (std::filesystem::exists(folder + "/hdr.adf", error)) return std::vector{folder};
  Names entries;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error))
    entries.push_back(entry.path().filename().string());
  std::vector<std::string> names = rastersAmong(entries, folder);
  if (!names.empty()) return names;
  std::ranges::sort(entries, {}, [](const std::string& entry) { return std::pair(lowerCase(entry), entry); });
  for (const std::string& entry : entries) {
    const std::string path = concat(folder, "/", entry);
    const bool isFolder = std::filesystem::is_directory(path, error);
    const bool isArchive = extensionOf(entry) == "zip" || extensionOf(entry) == "gz";
    if (isHidden(entry) || !(isFolder ? depth > 0 : isArchive)) continue;
    const auto inner = isFolder ? rastersInFolder(path, depth - 1) : rastersInFile(path);
    if (!inner) return inner.error().in(entry);
    names.insert(names.end(), inner->begin(), inner->end());
  }
  dropCompanions(names);
  return names;
}

}  // namespace

std::string extensionOf(const std::string& name) {
  return lowerCase(std::filesystem::path(name).extension().string()).erase(0, 1);
}

Error unknownRasterFormat(const std::string& name) {
  const std::string start = startOfFile(name, 3), extension = extensionOf(name);
  if (const Status text = checkNotUtf16(start); !text) return text.error();
  if (start == "\xEF\xBB\xBF") return fail("it begins with a byte-order mark. Save it as plain ASCII text.");
  if (extension == "hgt") {
    return fail("an SRTM tile needs a name such as N42E001.hgt, and 1201 or 3601 samples a side. ",
                "This one was renamed or cut short.");
  }
  if (std::ranges::count(kRasterExtensions, extension) > 0)
    return fail("the file is damaged, or is no .", extension, " file.");
  return fail("this is not a raster format that Farfield reads. Convert it to GeoTIFF or PNG, as gdal_translate does.");
}

Result<std::vector<std::string>> rasterNames(const std::filesystem::path& path) {
  std::error_code error;
  // An absolute path to something on the disk cannot be taken for a URL or for one of GDAL's connection strings.
  const std::string name = std::filesystem::absolute(path, error).string();
  if (!std::filesystem::exists(path, error) || name.starts_with("/vsi")) {
    return fail("there is no such file. Only files on this computer are read.");
  }
  if (std::filesystem::is_other(path, error)) return fail("this is a pipe or a device. Save it as a file first.");
  if (std::filesystem::file_size(path, error) == 0) return fail("the file is empty.");
  if (!std::filesystem::is_directory(path, error)) return rastersInFile(name);
  FF_TRY(const auto names, rastersInFolder(name, kDeepestTileFolder));
  if (names.empty()) return fail("this folder holds no raster. Name the files themselves.");
  return names;
}

}  // namespace farfield::import
