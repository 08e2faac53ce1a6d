#pragma once

#include <filesystem>

#include "cli/shell/command.h"
#include "farfield/source.h"

namespace farfield::cli {

/// A builder::StillArtist that runs `farfield still`, so that a driver that crashes does not end the build.
Result<Bytes> drawStillApart(const std::filesystem::path& site);

void addStillCommand(Command program);

}  // namespace farfield::cli
