#pragma once

#include <filesystem>

namespace farfield::builder {

std::filesystem::path runningProgram();

/// share/farfield beside the running program's folder, wherever the installation has been moved.
std::filesystem::path installedData();

}  // namespace farfield::builder
