#pragma once

#include <filesystem>

#include "core/result.h"

namespace farfield::import {

/// The XML of a VRT file, with absolute paths, if it is a plain mosaic of files in or below its own folder.
Result<std::string> confinedVrt(const std::filesystem::path& path);

}  // namespace farfield::import
