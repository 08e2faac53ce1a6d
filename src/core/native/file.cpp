#include "core/native/file.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

namespace farfield {

Result<Bytes> readFile(const std::filesystem::path& path) {
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  if (error) return fail("cannot read ", path.string(), ": ", error.message());
  Bytes bytes(size);
  std::ifstream file(path, std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(bytes.data()), std::streamsize(size))) {
    return fail("cannot read ", path.string(), ": ", std::strerror(errno));
  }
  return bytes;
}

Status writeFile(const std::filesystem::path& path, std::string_view text) {
  std::error_code error;
  // Renaming would replace a device or a pipe, such as /dev/stdout, instead of writing to it.
  const bool inPlace = std::filesystem::is_other(path, error);
  auto draft = path;
  if (!inPlace) draft += concat(".", std::random_device()(), ".part");

  std::ofstream file(draft, std::ios::binary);
  file.write(text.data(), std::streamsize(text.size()));
  file.close();
  error = file ? std::error_code() : std::error_code(errno, std::generic_category());
  if (!error && !inPlace) std::filesystem::rename(draft, path, error);
  if (!error) return {};

  std::error_code ignored;
  if (!inPlace) std::filesystem::remove(draft, ignored);
  return fail("cannot write ", path.string(), ": ", error.message());
}

Status writeFile(const std::filesystem::path& path, std::span<const std::uint8_t> bytes) {
  return writeFile(path, std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

}  // namespace farfield
