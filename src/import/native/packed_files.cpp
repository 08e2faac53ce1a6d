#include "import/packed_files.h"

#include <cpl_compressor.h>
#include <cpl_string.h>
#include <cpl_vsi_virtual.h>

#include "import/native/gdal.h"

namespace farfield::import {

std::optional<std::vector<std::string>> openZip(const std::string& path) {
  startGdal();
  const std::unique_ptr<VSIDIR, decltype(&VSICloseDir)> folder(VSIOpenDir(zipFolder(path).c_str(), -1, nullptr),
                                                               VSICloseDir);
  if (!folder) return std::nullopt;
  std::vector<std::string> files;
  while (const VSIDIREntry* entry = VSIGetNextDirEntry(folder.get())) {
    if (!VSI_ISDIR(entry->nMode)) files.emplace_back(entry->pszName);
  }
  return files;
}

Status openGzip(const std::string& /*path*/) { return {}; }

std::optional<uint64_t> sizeOfFile(const std::string& name) {
  startGdal();
  VSIStatBufL stat;
  if (VSIStatL(name.c_str(), &stat) != 0 || !VSI_ISREG(stat.st_mode)) return std::nullopt;
  return stat.st_size;
}

size_t readStart(const std::string& name, std::span<uint8_t> into) {
  startGdal();
  const VSIVirtualHandleUniquePtr file(VSIFOpenL(name.c_str(), "rb"));
  return file ? file->Read(into.data(), 1, into.size()) : 0;
}

std::optional<Bytes> decompress(Compression codec, std::span<const uint8_t> packed, size_t bytes) {
  const CPLCompressor* found = CPLGetDecompressor(codec == Compression::Zlib ? "zlib" : "zstd");
  if (!found) return std::nullopt;
  Bytes plain(bytes);
  void* into = plain.data();
  size_t length = bytes;
  const bool done = found->pfnFunc(packed.data(), packed.size(), &into, &length, nullptr, found->user_data);
  return done && length == bytes ? std::optional(std::move(plain)) : std::nullopt;
}

}  // namespace farfield::import
