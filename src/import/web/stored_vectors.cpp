#include "import/vector/stored_vectors.h"

#include "import/web/host.h"

namespace farfield::import {

Result<std::optional<StoredVectors>> decodeVectors(const std::string& /*name*/) {
  return needsTheCommand("the browser reads vector files only as tree lists.");
}

}  // namespace farfield::import
