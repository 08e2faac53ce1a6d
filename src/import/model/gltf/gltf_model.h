#pragma once

#include "import/model/model_folder.h"
#include "import/model/source_model.h"

namespace farfield::import {

/// The default scene of a glTF 2.0 or GLB file, at rest.
Result<SourceModel> readGltf(ModelFolder& folder);

}  // namespace farfield::import
