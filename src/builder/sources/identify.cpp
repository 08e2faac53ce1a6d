#include "builder/sources/identify.h"

#include <algorithm>
#include <map>
#include <set>

#include "builder/sources/raster_kind.h"
#include "builder/sources/vector_kind.h"
#include "core/name_words.h"
#include "import/model/model_file.h"
#include "import/packed_files.h"
#include "import/raster/raster_names.h"
#include "import/trees/inventory.h"
#include "import/vector/stored_vectors.h"
#include "world/ground/map_names.h"

namespace farfield::builder {
namespace {

namespace fs = std::filesystem;

using Paths = std::vector<std::string>;

constexpr std::string_view kModelExtensions = "gltf glb obj fbx";
constexpr std::string_view kListExtensions = "csv tsv xlsx ods";
/// These belong to another file, if to any.
constexpr std::string_view kLesserExtensions =
    "prj tfw pgw jgw wld xml ovr msk hdr mtl dbf shx cpg txt md html url pdf";

bool hasExtension(const std::string& path, std::string_view list) { return isAmong(list, import::extensionOf(path)); }

/// A colour map and at least one other.
bool isTextureSet(const Paths& names) {
  constexpr int kAnyResolution = 1024;
  const auto maps = world::chooseMaps(names, kAnyResolution);
  return maps && maps->size() > 1;
}

class Sorter {
 public:
  explicit Sorter(const fs::path& folder) {
    std::error_code error;
    root_ = fs::canonical(folder, error);
    for (fs::recursive_directory_iterator entry(root_, error), end; entry != end; entry.increment(error)) {
      const std::string path = relative(entry->path());
      const bool hidden = ("/" + path).find("/.") != std::string::npos || path.find("__MACOSX") != std::string::npos;
      if (!hidden && entry->is_regular_file(error)) all_.insert(path);
    }
    left_ = all_;
  }

  std::vector<FoundSource> sort() {
    forEachLeft(kModelExtensions, &Sorter::addModel);
    forEachLeft("toml jsonl hdr", &Sorter::addProjectFile);
    forEachLeft(kListExtensions, &Sorter::addTreeList);
    forEachLeft("zip", &Sorter::addArchive);
    for (const std::string& path : std::set(left_)) {
      if (left_.contains(path) && import::isVectorFile(pathOf(path))) addVectors(path);
    }
    std::map<std::string, Paths> folders;
    for (const std::string& path : left_) folders[fs::path(path).parent_path().generic_string()].push_back(path);
    for (const auto& [folder, paths] : folders) addFolder(folder, paths);
    for (const std::string& path : std::set(left_))
      refuse(path, fail("Farfield has no use for this file on its own.").in(path));
    std::ranges::sort(found_, {}, &FoundSource::path);
    return found_;
  }

 private:
  [[nodiscard]] std::string relative(const fs::path& file) const {
    return file.lexically_normal().lexically_relative(root_).generic_string();
  }

  /// As the user knows it, where the folder is the working one.
  [[nodiscard]] fs::path pathOf(const std::string& path) const {
    std::error_code error;
    return fs::current_path(error) == root_ ? fs::path(path) : root_ / path;
  }

  void forEachLeft(std::string_view extensions, void (Sorter::*add)(const std::string&)) {
    for (const std::string& path : std::set(left_)) {
      if (hasExtension(path, extensions)) (this->*add)(path);
    }
  }

  void add(const std::string& path, std::vector<SourceKind> kinds, std::span<const fs::path> files = {}) {
    std::set<std::string> own{path};
    std::error_code error;
    for (const fs::path& file : files) own.insert(relative(fs::absolute(file, error)));
    std::erase_if(own, [&](const std::string& file) { return !all_.contains(file); });
    for (const std::string& file : own) left_.erase(file);
    found_.push_back({path, std::move(kinds), {own.begin(), own.end()}});
  }

  void refuse(const std::string& path, const Error& error, std::span<const fs::path> files = {}) {
    add(path, {}, files);
    found_.back().problem = error.message;
  }

  void addModel(const std::string& path) {
    const auto model = import::openModel(pathOf(path));
    if (model) return add(path, {SourceKind::Model}, model->files);
    // Its buffer would pass for raw heights.
    refuse(path, model.error(), std::array{pathOf(path).replace_extension(".bin")});
  }

  void addProjectFile(const std::string& path) {
    if (!hasExtension(path, "hdr"))
      return add(path, {hasExtension(path, "toml") ? SourceKind::Recipe : SourceKind::Edits});
    if (import::startOfFile((root_ / path).string(), 2) == "#?") add(path, {SourceKind::Sky});
  }

  void addTreeList(const std::string& path) {
    bool hasRows = false;
    const auto faults = import::readInventory(pathOf(path), [&](const auto& /*form*/, auto /*rows*/) -> Status {
      hasRows = true;
      return fail("the first rows are enough");
    });
    const auto files = import::filesOfVectors(pathOf(path));
    hasRows || faults ? add(path, {SourceKind::TreeList}, files) : refuse(path, faults.error(), files);
  }

  void addVectors(const std::string& path) {
    // A geodatabase is a folder of tables.
    const std::string whole = hasExtension(path, "gdbtable") ? fs::path(path).parent_path().generic_string() : path;
    const auto kinds = kindsOfVectors(pathOf(whole));
    const auto files = import::filesOfVectors(pathOf(whole));
    kinds ? add(whole, *kinds, files) : refuse(whole, kinds.error().in(whole), files);
  }

  void addArchive(const std::string& path) {
    const Paths names = import::openZip((root_ / path).string()).value_or(Paths());
    const auto needsUnpacking = [](const std::string& name) {
      return hasExtension(name, kModelExtensions) || hasExtension(name, "toml");
    };
    if (isTextureSet(names) && std::ranges::none_of(names, needsUnpacking)) return add(path, {SourceKind::Material});
    if (std::ranges::any_of(names, needsUnpacking))
      refuse(path, fail("it holds a model or a project. Unpack it first.").in(path));
  }

  /// `folder` is empty for the root.
  void addFolder(const std::string& folder, const Paths& paths) {
    std::vector<fs::path> files;
    Paths names;
    for (const std::string& path : paths) {
      if (!folder.empty() || !hasExtension(path, "hgt asc zip gz")) files.push_back(pathOf(path));
      names.push_back(fs::path(path).filename().string());
    }
    if (isTextureSet(names)) add(folder.empty() ? "." : folder, {SourceKind::Material}, files);

    std::map<std::string, RasterKind> rasters;
    for (const std::string& path : paths) {
      if (!left_.contains(path) || hasExtension(path, kLesserExtensions)) continue;
      const Result<RasterKind> kind = kindOfRaster(pathOf(path));
      kind ? void(rasters[path] = *kind) : refuse(path, kind.error().in(path));
    }
    const auto joinsFirst = [&](const auto& entry) {
      const SourceKind kind = entry.second.kinds[0];
      return entry.second.isTile && kind != SourceKind::Mask && kind == rasters.begin()->second.kinds[0];
    };
    if (!folder.empty() && rasters.size() > 1 && std::ranges::all_of(rasters, joinsFirst)) {
      return add(folder, rasters.begin()->second.kinds, files);
    }
    for (const auto& [path, raster] : rasters) add(path, raster.kinds, raster.files);
  }

  fs::path root_;
  std::set<std::string> all_, left_;
  std::vector<FoundSource> found_;
};

}  // namespace

std::vector<FoundSource> identifySources(const fs::path& folder) { return Sorter(folder).sort(); }

}  // namespace farfield::builder
