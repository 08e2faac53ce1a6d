#pragma once

#include "import/model/model_folder.h"
#include "import/model/model_options.h"
#include "import/model/source_model.h"

namespace farfield::import {

/// The default scene of a glTF 2.0 or GLB file, in its default pose.
Result<SourceModel> readGltf(ModelFolder& folder, const ModelOptions& options);

/// The addresses of its buffers and images, as it spells them. None if it cannot be read, which `readGltf` explains.
std::vector<std::string> filesNamedByGltf(ModelFolder& folder);

}  // namespace farfield::import
