#include <cstdint>

#include "import/native/assimp/fbx_size.h"
#include "import/native/assimp/obj_size.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view file(reinterpret_cast<const char*>(data), size);
  static_cast<void>(farfield::import::checkObjSize(file));
  static_cast<void>(farfield::import::checkFbxSize(file));
  return 0;
}
