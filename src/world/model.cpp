#include "world/model.h"

#include <algorithm>
#include <bit>

#include "world/integer_table.h"
#include "world/record.h"

namespace farfield::world {
namespace {

/// Position, normal, texture coordinates, colour, occlusion.
constexpr size_t kVertexColumns = 10;
constexpr float kPositionSteps = 32768, kNormalSteps = 127, kUvSteps = 16384;
constexpr size_t kMaxModelLods = 16, kMaxModelImages = 1024;

struct StoredModel {
  float positionStep = 1;
  Bytes vertices, indices;
  std::vector<ModelLod> lods;
  std::vector<ModelMaterial> materials;
  std::vector<Bytes> images;
  std::vector<Motion> motions;
  float period = 1;

  void fields(auto&& field) {
    field("position_step", positionStep);
    field("vertices", vertices);
    field("indices", indices);
    field("lods", lods);
    field("materials", materials);
    field("images", images);
    field("motions", motions);
    field("period", period);
  }
};

Vertex vertexFromRow(const int32_t* row, float positionStep) {
  const vec3 normal(row[3], row[4], row[5]);
  return {.position = vec3(row[0], row[1], row[2]) * positionStep,
          .normal = normal == vec3(0) ? vec3(0, 1, 0) : glm::normalize(normal),
          .uv = vec2(row[6], row[7]) / kUvSteps,
          .color = std::bit_cast<Rgba>(row[8]),
          .occlusion = uint8_t(row[9])};
}

bool isSoundMaterial(const ModelMaterial& material, const Model& model) {
  const auto isImage = [&](int index) { return index >= -1 && index < int(model.images.size()); };
  const vec4 shares(material.roughness, material.alphaCutoff, material.translucency, material.metal);
  return isImage(material.colorImage) && isImage(material.normalImage) && isImage(material.finishImage) &&
         isImage(material.emissionImage) && material.motion >= -1 && material.motion < int(model.motions.size()) &&
         shares == glm::clamp(shares, 0.0f, 1.0f) && material.color == glm::clamp(material.color, 0.0f, 1.0f);
}

bool isSoundLod(const ModelLod& lod, const Model& model) {
  uint64_t indexCount = 0;
  for (const ModelPart& part : lod.parts) {
    if (part.material >= model.materials.size() || part.indexCount == 0 || part.indexCount % 3 != 0) return false;
    if (uint64_t(part.firstIndex) + part.indexCount > model.indices.size()) return false;
    indexCount += part.indexCount;
  }
  return lod.error >= 0 && indexCount > 0 && indexCount <= model.indices.size();
}

bool isSoundModel(const Model& model) {
  const auto isWhole = [](const Motion& motion) { return motion.rows.size() >= 6 && motion.rows.size() % 3 == 0; };
  return model.period > 0 && std::ranges::all_of(model.motions, isWhole) && !model.lods.empty() &&
         model.lods.size() <= kMaxModelLods && model.images.size() <= kMaxModelImages &&
         std::ranges::all_of(model.indices, [&](uint32_t index) { return index < model.vertices.size(); }) &&
         std::ranges::all_of(model.lods, [&](const ModelLod& lod) { return isSoundLod(lod, model); }) &&
         std::ranges::all_of(model.materials, [&](const ModelMaterial& m) { return isSoundMaterial(m, model); });
}

}  // namespace

size_t memoryOf(const Model& model) {
  size_t bytes = model.vertices.size() * sizeof(Vertex) + model.indices.size() * sizeof(uint32_t);
  for (const Bytes& image : model.images) bytes += image.size();
  return bytes;
}

Bytes encodeModel(const Model& model) {
  float reach = 1e-6f;
  for (const Vertex& vertex : model.vertices) {
    for (int axis = 0; axis < 3; ++axis) reach = std::max(reach, std::abs(vertex.position[axis]));
  }
  const float step = reach / kPositionSteps;

  std::vector<int32_t> rows;
  rows.reserve(model.vertices.size() * kVertexColumns);
  for (const Vertex& vertex : model.vertices) {
    const ivec3 p(glm::round(vertex.position / step));
    const ivec3 n(glm::round(vertex.normal * kNormalSteps));
    const ivec2 uv(glm::clamp(glm::round(vertex.uv * kUvSteps), -1e9f, 1e9f));
    rows.insert(rows.end(),
                {p.x, p.y, p.z, n.x, n.y, n.z, uv.x, uv.y, std::bit_cast<int32_t>(vertex.color), vertex.occlusion});
  }
  const std::vector<int32_t> indices(model.indices.begin(), model.indices.end());
  return encodeRecord(StoredModel{step, encodeIntegerTable(rows, kVertexColumns), encodeIntegerTable(indices, 1),
                                  model.lods, model.materials, model.images, model.motions, model.period});
}

Result<Model> decodeModel(std::span<const uint8_t> bytes) {
  FF_TRY(StoredModel stored, decodeRecord<StoredModel>(bytes));
  const auto rows = decodeIntegerTable(stored.vertices, kVertexColumns);
  const auto indices = decodeIntegerTable(stored.indices, 1);
  if (!rows || !indices || stored.positionStep <= 0 || stored.positionStep > 1e6f) {
    return fail("the model's mesh is damaged");
  }

  Model model{.indices = {indices->begin(), indices->end()},
              .lods = std::move(stored.lods),
              .materials = std::move(stored.materials),
              .images = std::move(stored.images),
              .motions = std::move(stored.motions),
              .period = stored.period};
  model.vertices.resize(rows->size() / kVertexColumns);
  for (size_t i = 0; i < model.vertices.size(); ++i) {
    model.vertices[i] = vertexFromRow(&(*rows)[i * kVertexColumns], stored.positionStep);
  }
  if (!isSoundModel(model)) return fail("the model refers to parts that it does not have");
  return model;
}

}  // namespace farfield::world
