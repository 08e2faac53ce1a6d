#include "support/folders.h"

#include <cstdlib>
#include <random>

namespace farfield::test {

ScratchFolder::ScratchFolder()
    : path_(std::filesystem::temp_directory_path() / ("farfield-test-" + std::to_string(std::random_device()()))) {
  std::filesystem::create_directories(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::optional<std::filesystem::path> realData() {
  const char* folder = std::getenv("FARFIELD_TEST_DATA");
  if (!folder || *folder == 0) return std::nullopt;
  return folder;
}

}  // namespace farfield::test
