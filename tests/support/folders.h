#pragma once

#include <filesystem>
#include <optional>

namespace farfield::test {

/// An empty folder that is removed with this.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

/// The folder of real data that FARFIELD_TEST_DATA names. Tests that need it are skipped without it.
std::optional<std::filesystem::path> realData();

}  // namespace farfield::test
