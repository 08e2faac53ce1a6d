#include "world/model.h"

#include "fuzz/require.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace farfield;
  const auto model = world::decodeModel({data, size});
  if (!model) return 0;
  for (const world::Vertex& vertex : model->vertices) test::require(!glm::any(glm::isnan(vertex.position)));
  for (const uint32_t index : model->indices) test::require(index < model->vertices.size());
  for (const world::ModelLod& lod : model->lods) {
    for (const world::ModelPart& part : lod.parts) {
      test::require(part.material < model->materials.size() &&
                    uint64_t(part.firstIndex) + part.indexCount <= model->indices.size());
    }
  }
  for (const world::ModelMaterial& material : model->materials) {
    test::require(std::max(material.colorImage, material.normalImage) < int(model->images.size()));
  }
  return 0;
}
