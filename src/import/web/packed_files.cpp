#include "import/packed_files.h"

#include <fstream>

#include "import/web/host.h"

namespace farfield::import {

// The host lays an archive's files out under their names, and unpacks each when it is read.

std::optional<std::vector<std::string>> openZip(const std::string& path) {
  const auto files = askHost("openZip", {{"path", path}, {"folder", zipFolder(path)}});
  return files ? std::optional(files->get<std::vector<std::string>>()) : std::nullopt;
}

Status openGzip(const std::string& path) {
  FF_CHECK(askHost("openGzip", {{"path", path}, {"name", gzipName(path)}}));
  return {};
}

std::optional<uint64_t> sizeOfFile(const std::string& name) {
  std::error_code error;
  const uint64_t size = std::filesystem::file_size(name, error);
  return error ? std::nullopt : std::optional(size);
}

size_t readStart(const std::string& name, std::span<uint8_t> into) {
  return size_t(
      std::ifstream(name, std::ios::binary).read(reinterpret_cast<char*>(into.data()), std::ssize(into)).gcount());
}

std::optional<Bytes> decompress(Compression codec, std::span<const uint8_t> packed, size_t bytes) {
  const bool done = bool(askHost(codec == Compression::Zlib ? "inflate" : "unzstd", bytes, std::as_bytes(packed)));
  return done && hostDataBytes() == bytes ? std::optional(hostData<uint8_t>()) : std::nullopt;
}

}  // namespace farfield::import
