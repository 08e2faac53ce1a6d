#include "farfield/shared_light.h"

namespace farfield {

const char* sharedLightWgsl() {
  return
#include "shared_light.inc"
      ;
}

}  // namespace farfield
