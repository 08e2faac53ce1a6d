#include "import/material/material_files.h"

#include <algorithm>

#include "import/image_file.h"
#include "import/letter_case.h"
#include "import/packed_files.h"

namespace farfield::import {
namespace {

// Downloads keep their maps in a folder such as NAME_1k/textures.
constexpr int kDeepestMapFolder = 3;

/// It stops one past the most that a material may have.
std::optional<std::vector<std::string>> filesBelow(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  using enum fs::directory_options;
  std::error_code error, unknown;
  fs::recursive_directory_iterator entry(folder, follow_directory_symlink | skip_permission_denied, error);
  if (error) return std::nullopt;
  std::vector<std::string> names;
  for (; entry != fs::end(entry) && names.size() <= kMaxMaterialFiles; entry.increment(error)) {
    if (entry.depth() == kDeepestMapFolder) entry.disable_recursion_pending();
    if (!entry->is_directory(unknown)) names.push_back(entry->path().lexically_relative(folder).generic_string());
  }
  return names;
}

Result<std::vector<std::string>> mapsAmong(std::optional<std::vector<std::string>> names) {
  if (!names) return fail("it cannot be opened; if it is a zip, it is damaged. Download it again.");
  if (names->size() > kMaxMaterialFiles) {
    return fail("it holds more than ", kMaxMaterialFiles, " files. Name the folder of one material.");
  }
  // This leaves out hidden files, and the entries of an archive that point out of it.
  std::erase_if(*names, [](const std::string& name) {
    return ("/" + name).find("/.") != std::string::npos || std::ranges::count(name, '/') > kDeepestMapFolder;
  });
  std::ranges::sort(*names);
  return *std::move(names);
}

Result<Bytes> readMapFile(const std::string& path) {
  const std::optional<uint64_t> size = sizeOfFile(path);
  if (!size) return fail("it is not a file that can be read.");
  if (*size > kMaxMapFileBytes) {
    return fail("it is larger than ", kMaxMapFileBytes >> 20, " MB. Use a version of lower resolution.");
  }
  Bytes bytes(*size);
  if (readStart(path, bytes) != bytes.size()) return fail("it is damaged, or cannot be read.");
  return bytes;
}

/// A material's files: what each is called, and its name as in packed_files.h.
struct FileList {
  std::vector<std::string> names, paths;

  void add(const std::string& name, const std::string& path) {
    names.push_back(name);
    paths.push_back(path);
  }

  /// Its place in the list, to which it is added if it lies elsewhere.
  Result<size_t> include(const std::filesystem::path& file) {
    std::error_code error;
    const bool exists = std::filesystem::exists(file, error);
    for (size_t i = 0; i < names.size(); ++i) {
      if (exists ? std::filesystem::equivalent(paths[i], file, error)
                 : std::filesystem::path(names[i]).filename() == file.filename()) {
        return i;
      }
    }
    if (!exists)
      return fail("there is no map ", file.string(), ". Give its path from world.toml, or its name in the source.");
    add(file.filename().string(), std::filesystem::absolute(file, error).string());
    return names.size() - 1;
  }
};

Result<FileList> filesOf(const std::filesystem::path& source) {
  FileList files;
  if (source.empty()) return files;
  FF_CHECK(checkMaterialExists(source));
  std::error_code error;
  const std::filesystem::path path = std::filesystem::absolute(source, error);
  const bool folder = std::filesystem::is_directory(path, error);
  if (folder || lowerCase(path.extension().string()) == ".zip") {
    const std::string root = folder ? path.string() : zipFolder(path.string());
    FF_TRY(const auto names, mapsAmong(folder ? filesBelow(path) : openZip(path.string())));
    for (const std::string& name : names) files.add(name, concat(root, "/", name));
  } else {
    files.add(path.filename().string(), path.string());
  }
  return files;
}

}  // namespace

Status checkMaterialExists(const std::filesystem::path& source) {
  if (std::error_code error; std::filesystem::exists(source, error)) return {};
  return fail("there is no such folder or file. A material is a folder or zip of maps, or polyhaven:ID.");
}

Result<MaterialFiles> readMapFiles(const std::filesystem::path& source, int resolution,
                                   std::span<const StatedMapFile> stated) {
  FF_TRY(FileList files, filesOf(source));
  std::vector<world::StatedMap> statedMaps;
  for (const StatedMapFile& map : stated) {
    FF_TRY(const size_t file, files.include(map.path));
    statedMaps.push_back({file, map.role, map.channel});
  }
  FF_TRY(const auto chosen, world::chooseMaps(files.names, resolution, statedMaps));
  MaterialFiles material{.unused = world::unusedPictures(files.names, chosen)};
  for (const world::NamedMap& map : chosen) {
    Result<Bytes> content = readMapFile(files.paths[map.file]);
    if (!content) return content.error().in(files.names[map.file]);
    material.maps.push_back({files.names[map.file], map, *std::move(content)});
  }
  return material;
}

Result<world::SourceMaps> decodeMapFiles(std::span<const MapFile> files, int resolution) {
  world::SourceMaps maps;
  for (const MapFile& file : files) {
    const Result<Raster<vec4>> picture = decodeImageFile(file.content);
    if (!picture) return picture.error().in(file.name);
    world::addSourceMap(maps, file.map, *picture, lowerCase(file.name).ends_with(".exr"), resolution);
  }
  return maps;
}

}  // namespace farfield::import
