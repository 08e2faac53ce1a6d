#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "core/result.h"
#include "farfield/source.h"

namespace farfield::import {

// A "name" here is an absolute path, or stands for a file in an archive, spelt as GDAL does.

/// The folder that the files of a zip have their names in.
std::string zipFolder(const std::string& path);
std::string gzipName(const std::string& path);

/// The file on the disk that a name is, or is packed in.
std::filesystem::path fileBehind(std::string_view name);

/// The first bytes of a file, or as many as can be read.
std::string startOfFile(const std::string& name, size_t bytes);

// Each platform has its own of the rest.

/// The paths of its files, within `zipFolder`. Nothing if it is damaged.
std::optional<std::vector<std::string>> openZip(const std::string& path);
/// Makes `gzipName` readable.
Status openGzip(const std::string& path);

/// Nothing unless it is a plain file.
std::optional<uint64_t> sizeOfFile(const std::string& name);
/// Gives how many bytes could be read.
size_t readStart(const std::string& name, std::span<uint8_t> into);

enum class Compression { Zlib, Zstandard };
/// Nothing unless it unpacks to exactly so many bytes.
std::optional<Bytes> decompress(Compression codec, std::span<const uint8_t> packed, size_t bytes);

}  // namespace farfield::import
