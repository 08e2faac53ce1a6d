#pragma once

#include <filesystem>
#include <span>

#include "core/result.h"
#include "farfield/source.h"

namespace farfield {

Result<Bytes> readFile(const std::filesystem::path& path);

/// Writes beside `path` and renames, so that a failure leaves what was there whole.
Status writeFile(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);
Status writeFile(const std::filesystem::path& path, std::string_view text);

}  // namespace farfield
