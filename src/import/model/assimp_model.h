#pragma once

#include "import/model/model_folder.h"
#include "import/model/source_model.h"

namespace farfield::import {

/// An OBJ or FBX file.
Result<SourceModel> readWithAssimp(ModelFolder& folder);

}  // namespace farfield::import
