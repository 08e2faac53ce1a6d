#pragma once

#include <filesystem>

namespace farfield::import {

/// Where the paths in a file may lead.
enum class Reach { Anywhere, OwnFolder };

/// Whether it leads out of the folder that it starts in, by its spelling alone.
inline bool leavesFolder(const std::filesystem::path& path) {
  const std::filesystem::path plain = path.lexically_normal();
  return plain.has_root_path() || (!plain.empty() && *plain.begin() == "..");
}

}  // namespace farfield::import
