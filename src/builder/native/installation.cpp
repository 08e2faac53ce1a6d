#include "builder/page/installation.h"

#include "core/native/platform.h"

namespace farfield::builder {

std::filesystem::path runningProgram() {
  // Where there is a /proc, the dynamic linker knows the program only by the name that it was started with.
  std::error_code absent;
  auto program = std::filesystem::read_symlink("/proc/self/exe", absent);
  if (absent) program = std::filesystem::canonical(binaryOf(reinterpret_cast<const void*>(&runningProgram)), absent);
  return program;
}

std::filesystem::path installedData() { return runningProgram().parent_path().parent_path() / "share" / "farfield"; }

}  // namespace farfield::builder
