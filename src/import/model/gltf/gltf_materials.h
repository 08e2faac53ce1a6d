#pragma once

#include "import/model/gltf/gltf_file.h"
#include "import/model/source_model.h"

namespace farfield::import::gltf {

/// Which texture coordinates a material reads, and what KHR_texture_transform does to them.
struct UvMapping {
  int set = 0;
  glm::mat3x2 transform{1};

  bool operator==(const UvMapping&) const = default;
};

struct Material {
  /// Into SourceModel::materials.
  uint32_t index = 0;
  UvMapping uv;
};

/// Adds materials and their images to a model as its primitives ask for them.
class Materials {
 public:
  Materials(File& file, SourceModel& model) : file_(&file), model_(&model) {}

  Result<Material> of(const Json& primitive);

 private:
  Result<Material> read(const Json& material);
  /// -1 for an empty reference.
  Result<int> imageOf(const Json& reference);
  Result<SourceImage> readImage(const Json& index);

  File* file_;
  SourceModel* model_;
  std::map<int, Material> materials_;
  std::map<size_t, int> images_;
  uint64_t imageBytes_ = 0;
};

}  // namespace farfield::import::gltf
