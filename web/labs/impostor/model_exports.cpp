// How src/bake hands a model to the baker.
#include "labs/impostor/subject.h"
#include "labs/lab.h"
#include "world/manifest.h"

namespace farfield::labs {
namespace {

constexpr std::array kWrapModes{WGPUAddressMode_Repeat, WGPUAddressMode_ClampToEdge, WGPUAddressMode_MirrorRepeat};

/// As `Mesh.vertices` of src/bake/meshes.ts.
struct PageVertex {
  vec3 position, normal;
  vec2 uv;
  vec4 color;
};

world::Vertex placedVertex(const PageVertex& vertex, const mat4& modelFromMesh, const mat3& normalFromMesh) {
  const vec3 normal = normalFromMesh * vertex.normal;
  const vec4 color = glm::clamp(vertex.color, 0.0f, 1.0f);
  return {vec3(modelFromMesh * vec4(vertex.position, 1)), glm::length(normal) > 0 ? glm::normalize(normal) : vec3(0),
          vertex.uv, Rgba(vec4(srgbFromLinear(vec3(color)), color.a) * 255.0f + 0.5f)};
}

/// A corner without a normal gets a vertex of its own, with the face's.
void addTriangle(world::Model& model, uvec3 corners) {
  const auto at = [&](int corner) { return model.vertices[corners[corner]].position; };
  const vec3 face = glm::cross(at(1) - at(0), at(2) - at(0));
  if (!(glm::length(face) > 0)) return;
  for (int corner = 0; corner < 3; ++corner) {
    if (world::Vertex vertex = model.vertices[corners[corner]]; vertex.normal == vec3(0)) {
      vertex.normal = glm::normalize(face);
      corners[corner] = uint32_t(model.vertices.size());
      model.vertices.push_back(vertex);
    }
    model.indices.push_back(corners[corner]);
  }
}

}  // namespace

Subject& subject() {
  static Subject instance;
  return instance;
}

FF_EXPORT bridge::Reply impostorClearModel() {
  subject().model = {.lods = {{}}};
  subject().wraps.clear();
  return nullptr;
}

/// Frees its GPU memory, which matters on a device that the host goes on using.
FF_EXPORT bridge::Reply impostorForgetModel() {
  subject() = {};
  return nullptr;
}

FF_EXPORT bridge::Reply impostorAddImage(const uint8_t* file, size_t bytes) {
  subject().model.images.emplace_back(file, file + bytes);
  return nullptr;
}

/// Starts a part, which the meshes that follow belong to.
FF_EXPORT bridge::Reply impostorAddMaterial(const vec4* color, size_t /*bytes*/, int colorImage, int normalImage,
                                            double roughness, double alphaCutoff, bool twoSided, double translucency,
                                            int wrapAcross, int wrapDown) {
  subject().wraps.push_back({kWrapModes[size_t(wrapAcross)], kWrapModes[size_t(wrapDown)]});
  world::Model& model = subject().model;
  model.lods[0].parts.push_back({uint32_t(model.materials.size()), uint32_t(model.indices.size()), 0});
  model.materials.push_back(
      {*color, colorImage, normalImage, float(roughness), float(alphaCutoff), twoSided, float(translucency)});
  return nullptr;
}

FF_EXPORT bridge::Reply impostorAddMesh(const PageVertex* vertices, size_t vertexBytes, const uvec3* triangles,
                                        size_t triangleBytes, const mat4* modelFromMesh, size_t /*bytes*/) {
  world::Model& model = subject().model;
  const auto first = uint32_t(model.vertices.size()), count = uint32_t(vertexBytes / sizeof(PageVertex));
  const mat3 normalFromMesh = glm::transpose(glm::inverse(mat3(*modelFromMesh)));
  for (const PageVertex& vertex : std::span(vertices, count)) {
    model.vertices.push_back(placedVertex(vertex, *modelFromMesh, normalFromMesh));
    if (!std::isfinite(glm::length(model.vertices.back().position))) {
      return bridge::reply(fail("A vertex has a position that is not a number. Export the model again."));
    }
  }
  const bool mirrored = glm::determinant(*modelFromMesh) < 0;
  for (const uvec3 corners : std::span(triangles, triangleBytes / sizeof(uvec3))) {
    if (glm::any(glm::greaterThanEqual(corners, uvec3(count)))) {
      return bridge::reply(fail("A triangle uses a vertex that the mesh does not have. Export the model again."));
    }
    addTriangle(model, first + (mirrored ? uvec3(corners.x, corners.z, corners.y) : corners));
  }
  world::ModelPart& part = model.lods[0].parts.back();
  part.indexCount = uint32_t(model.indices.size()) - part.firstIndex;
  return nullptr;
}

/// The name and the model's file of each species of a site.
FF_EXPORT bridge::Reply impostorListSpecies(const uint8_t* file, size_t bytes) {
  const auto manifest = world::decodeManifest({file, bytes});
  if (!manifest) return bridge::reply(manifest.error());
  return bridge::reply(bridge::Json::array(manifest->species, [](const world::Species& species) {
    return bridge::Json::object({{"name", species.name}, {"file", species.model.name()}});
  }));
}

FF_EXPORT bridge::Reply impostorTakeSiteModel(const uint8_t* file, size_t bytes) {
  auto model = world::decodeModel({file, bytes});
  if (!model) return bridge::reply(model.error());
  subject().model = *std::move(model);
  subject().wraps.clear();
  return nullptr;
}

FF_EXPORT bridge::Reply impostorUploadModel() {
  subject().onGpu.emplace(device(), subject().model, impostor::kWholeImages);
  for (uint32_t material = 0; material < subject().wraps.size(); ++material)
    subject().onGpu->setSampler(material, device().createSampler({.wraps = subject().wraps[material]}));
  return nullptr;
}

FF_EXPORT bridge::Reply impostorModelIsReady() {
  const Status status = subject().onGpu->status();
  return status ? bridge::reply(bridge::Json(subject().onGpu->ready())) : bridge::reply(status);
}

}  // namespace farfield::labs
