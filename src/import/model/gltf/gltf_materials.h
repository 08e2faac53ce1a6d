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
  Materials(File& file, SourceModel& model, bool prop) : file_(&file), model_(&model), prop_(prop) {}

  /// Each `motion` has a copy of its own; see world::ModelMaterial.
  Result<Material> of(const Json& primitive, int motion);

 private:
  Result<Material> read(const Json& material);
  void readFinish(const Json& material, const UvMapping& uv, SourceMaterial& result);
  /// -1 for an empty reference.
  Result<int> imageOf(const Json& reference);
  Result<SourceImage> readImage(const Json& index);

  File* file_;
  SourceModel* model_;
  bool prop_;
  std::map<std::pair<int, int>, Material> materials_;
  std::map<size_t, int> images_;
  uint64_t imageBytes_ = 0;
};

}  // namespace farfield::import::gltf
