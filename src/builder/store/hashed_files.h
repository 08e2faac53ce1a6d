#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "core/result.h"

namespace farfield::builder {

/// Data files and memos are both named by a hash.
std::filesystem::path hashedName(uint64_t hash);

struct HashedFile {
  std::filesystem::path path;
  uint64_t hash = 0;
  /// An unfinished write; see writeFile.
  bool draft = false;
};

/// Those of the folder's files that have such a name, or that of a draft of one.
std::vector<HashedFile> hashedFilesIn(const std::filesystem::path& folder);

Status writeWithFolders(const std::filesystem::path& path, std::span<const uint8_t> content);

}  // namespace farfield::builder
