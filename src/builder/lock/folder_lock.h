#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "core/result.h"

namespace farfield::builder {

/// Keeps other builds out of a site's folder, where each would delete the other's files as leftovers. The system
/// releases it when the process ends, so a killed build leaves none behind.
class FolderLock {
 public:
  /// Shards delete nothing, so they may share a folder with each other.
  enum class Kind { Sole, Shared };

  /// Creates the folder, and removes it again at the end if it is still empty.
  static Result<std::unique_ptr<FolderLock>> take(const std::filesystem::path& folder, Kind kind);

  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  FolderLock() = default;

  std::intptr_t handle_ = -1;
  /// Innermost first.
  std::vector<std::filesystem::path> created_;
};

}  // namespace farfield::builder
