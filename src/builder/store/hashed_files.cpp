#include "builder/store/hashed_files.h"

#include <charconv>

#include "core/native/file.h"
#include "world/file_ref.h"

namespace farfield::builder {

namespace fs = std::filesystem;

fs::path hashedName(uint64_t hash) { return fs::path(world::FileRef{hash}.name()).filename(); }

std::vector<HashedFile> hashedFilesIn(const fs::path& folder) {
  std::vector<HashedFile> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename().string();
    uint64_t hash = 0;
    std::from_chars(name.data(), name.data() + name.size(), hash, 16);
    const std::string ours = hashedName(hash).string();
    const bool draft = name.starts_with(ours + ".") && name.ends_with(".part");
    if (name == ours || draft) files.push_back({entry.path(), hash, draft});
  }
  return files;
}

Status writeWithFolders(const fs::path& path, std::span<const uint8_t> content) {
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  if (error) return fail("cannot create ", path.parent_path().string(), ": ", error.message());
  return writeFile(path, content);
}

}  // namespace farfield::builder
