#pragma once

#include "builder/sources/identify.h"
#include "core/result.h"

namespace farfield::builder {

/// What a vector file can be, the likeliest first, by its first shapes and its name.
Result<std::vector<SourceKind>> kindsOfVectors(const std::filesystem::path& path);

}  // namespace farfield::builder
