#include "import/packed_files.h"

namespace farfield::import {
namespace {

constexpr std::string_view kZipStart = "/vsizip/{", kGzipStart = "/vsigzip/";

}  // namespace

std::string zipFolder(const std::string& path) { return concat(kZipStart, path, "}"); }

std::string gzipName(const std::string& path) { return concat(kGzipStart, path); }

std::filesystem::path fileBehind(std::string_view name) {
  if (name.starts_with(kZipStart)) return name.substr(kZipStart.size(), name.find("}/") - kZipStart.size());
  return name.substr(name.starts_with(kGzipStart) ? kGzipStart.size() : 0);
}

std::string startOfFile(const std::string& name, size_t bytes) {
  Bytes start(bytes);
  start.resize(readStart(name, start));
  return {start.begin(), start.end()};
}

}  // namespace farfield::import
