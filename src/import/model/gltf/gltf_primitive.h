#pragma once

#include "import/model/gltf/gltf_materials.h"

namespace farfield::import::gltf {

struct PrimitiveSize {
  uint64_t triangles = 0, vertices = 0;
};

/// As the document declares it. Points and lines have none.
PrimitiveSize sizeOf(const File& file, const Json& primitive);

Result<SourceMesh> readPrimitive(File& file, const Json& primitive, const Material& material);

}  // namespace farfield::import::gltf
