#include "builder/page/installation.h"

#include "builder/page/still_picture.h"
#include "import/web/host.h"

namespace farfield::builder {

std::filesystem::path installedData() { return "/share"; }

/// The page has a renderer of its own, so the builder carries none.
Result<Bytes> drawStill(const std::filesystem::path& /*site*/) {
  FF_CHECK(import::askHost("takeStill"));
  return import::hostData<uint8_t>();
}

}  // namespace farfield::builder
