#include "build/page/installation.h"

#include "core/native/platform.h"

namespace farfield::build {

std::filesystem::path installedData() {
  // Where there is a /proc, the dynamic linker knows the program only by the name that it was started with.
  std::error_code absent;
  auto program = std::filesystem::read_symlink("/proc/self/exe", absent);
  if (absent) program = std::filesystem::canonical(binaryOf(reinterpret_cast<const void*>(&installedData)), absent);
  return program.parent_path().parent_path() / "share" / "farfield";
}

}  // namespace farfield::build
