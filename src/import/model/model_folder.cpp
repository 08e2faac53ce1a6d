#include "import/model/model_folder.h"

#include <algorithm>
#include <array>

#include "core/hash.h"
#include "core/native/file.h"
#include "import/letter_case.h"
#include "import/model/source_model.h"

namespace farfield::import {
namespace {

namespace fs = std::filesystem;

/// The entry of `folder` with this name in any letter case, or an empty path.
fs::path entryNamed(const fs::path& folder, const std::string& name) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (lowerCase(entry.path().filename().string()) == lowerCase(name)) return entry.path();
  }
  return {};
}

/// The last `count` parts of `name` below `folder`, in any letter case, or an empty path.
fs::path entryEndingAs(const fs::path& folder, const fs::path& name, int count) {
  return entryNamed(count == 1 ? folder : entryEndingAs(folder, name.parent_path(), count - 1),
                    name.filename().string());
}

bool isBelow(const fs::path& file, const fs::path& folder) {
  return !folder.empty() && std::ranges::mismatch(folder, file).in1 == folder.end();
}

bool isImageName(const fs::path& file) {
  constexpr std::array kExtensions = {".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff",
                                      ".exr", ".tga", ".bmp",  ".gif",  ".ktx2"};
  return std::ranges::count(kExtensions, lowerCase(file.extension().string())) > 0;
}

/// Asset packs put models in one folder and their images in a `textures` folder beside it. Empty if `name` is not an
/// image that really lies in that folder.
fs::path sharedTexture(const fs::path& modelFolder, const fs::path& name) {
  std::error_code ignored;
  const fs::path folder = fs::canonical(modelFolder, ignored), textures = entryNamed(folder.parent_path(), "textures");
  for (const fs::path& file : {folder / name, entryNamed(textures, name.filename().string())}) {
    const fs::path target = fs::canonical(file, ignored);
    if (isBelow(target, textures) && isImageName(target) && fs::is_regular_file(target, ignored)) return target;
  }
  return {};
}

}  // namespace

Result<Bytes> ModelFolder::readModelFile() { return readWithinBudget(model_); }

Result<Bytes> ModelFolder::read(std::string name) {
  // Material libraries quote names, and leave spaces after them.
  constexpr std::string_view kAround = " \t\"";
  name.erase(name.find_last_not_of(kAround) + 1).erase(0, name.find_first_not_of(kAround));
  constexpr std::string_view kFileScheme = "file://";
  if (name.starts_with(kFileScheme)) name.erase(0, kFileScheme.size());
  if (name.find("://") != std::string::npos) {
    return fail("it refers to the address ", name, ", and models may not use the network. Put that file beside the ",
                "model and refer to it by name.");
  }
  std::ranges::replace(name, '\\', '/');
  const fs::path folder = model_.has_parent_path() ? model_.parent_path() : ".";
  const fs::path relative = fs::path(name).lexically_normal();
  const bool leavesFolder = relative.has_root_path() || relative.generic_string().starts_with("../");
  if (!leavesFolder && holds(folder / relative)) return readWithinBudget(folder / relative);

  constexpr int kMostParts = 4;
  for (int parts = kMostParts; parts > 0; --parts) {
    if (const fs::path file = entryEndingAs(folder, relative, parts); holds(file)) return readWithinBudget(file);
  }
  if (const fs::path file = entryEndingAs(folder, "textures" / relative.filename(), 2); holds(file))
    return readWithinBudget(file);
  if (const fs::path file = sharedTexture(folder, relative); !file.empty()) return readWithinBudget(file);

  std::error_code ignored;
  if (leavesFolder || fs::exists(folder / relative, ignored)) {
    return fail("it refers to ", name, ", which is not a file in the model's folder. Copy it beside the model.");
  }
  return fail("it needs the file ", name, ", which is missing. Put it beside the model.");
}

bool ModelFolder::holds(const fs::path& file) const {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) return false;
  // The model may itself be a link, into the folder where its files really are.
  const fs::path target = fs::canonical(file, ignored);
  return isBelow(target, fs::canonical(fs::absolute(model_, ignored).parent_path(), ignored)) ||
         isBelow(target, fs::canonical(model_, ignored).parent_path());
}

Result<Bytes> ModelFolder::readWithinBudget(const fs::path& file) {
  std::error_code error;
  const uint64_t size = fs::file_size(file, error);
  if (!error) bytesRead_ += size;
  if (bytesRead_ > kMaxModelBytes) {
    return fail("its files are larger than the limit of ", kMaxModelBytes >> 20, " MB. Export a simpler model.");
  }
  FF_TRY(Bytes bytes, readFile(file));
  hash_ = hashBytes(bytes, hash_);
  filesRead_.push_back(file);
  return bytes;
}

}  // namespace farfield::import
