#pragma once

#include <nlohmann/json.hpp>

#include "core/native/file.h"
#include "import/image_file.h"
#include "import/model/model_file.h"
#include "support/folders.h"
#include "support/results.h"

namespace farfield::test {

using Json = nlohmann::json;

/// A glTF file to alter: one node with a unit square that stands on the X axis and faces +Z.
struct GltfSketch {
  static constexpr int kByte = 5121, kShort = 5123, kFloat = 5126;

  ScratchFolder folder;
  Bytes buffer;
  Json root = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                              "meshes": [{"primitives": [{}]}]})");

  GltfSketch() {
    attributes()["POSITION"] = accessor<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, "VEC3");
    attributes()["TEXCOORD_0"] = accessor<float>({0, 1, 1, 1, 1, 0, 0, 0}, "VEC2");
    primitive()["indices"] = accessor<uint16_t>({0, 1, 2, 0, 2, 3}, "SCALAR");
  }

  Json& primitive() { return root["meshes"][0]["primitives"][0]; }
  Json& attributes() { return primitive()["attributes"]; }

  size_t view(const void* data, size_t size) {
    root["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", size}});
    buffer.insert(buffer.end(), static_cast<const uint8_t*>(data), static_cast<const uint8_t*>(data) + size);
    return root["bufferViews"].size() - 1;
  }

  template <class T>
  size_t accessor(const std::vector<T>& values, const std::string& type, bool normalized = false) {
    const size_t width = type == "SCALAR" ? 1 : size_t(type.back() - '0');
    const int componentType = sizeof(T) == 4 ? kFloat : kByte + 2 * int(sizeof(T) - 1);
    root["accessors"].push_back({{"bufferView", view(values.data(), values.size() * sizeof(T))},
                                 {"componentType", componentType},
                                 {"normalized", normalized},
                                 {"type", type},
                                 {"count", values.size() / width}});
    return root["accessors"].size() - 1;
  }

  /// Gives the square a material whose texture 0 is the image at `uri`.
  Json& texturedMaterial(const std::string& uri) {
    primitive()["material"] = 0;
    root["images"][0]["uri"] = uri;
    root["textures"][0]["source"] = 0;
    root["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
    return root["materials"][0];
  }

  void addImage(const std::string& name, const Image& image) const { must(import::writePng(folder / name, image)); }

  std::filesystem::path write() {
    if (!root.contains("buffers")) root["buffers"][0]["uri"] = "mesh.bin";
    must(writeFile(folder / "mesh.bin", buffer));
    must(writeFile(folder / "model.gltf", root.dump()));
    return folder / "model.gltf";
  }

  world::Model read() { return must(import::readModel(write())); }
  std::string error() { return errorOf(import::readModel(write())); }
};

struct MeshFacts {
  vec3 low{INFINITY}, high{-INFINITY};
  /// The sum of the triangles' normals by their winding, each as long as its area.
  vec3 facing{0};
  size_t triangles = 0;
};

inline MeshFacts factsOf(const world::Model& model, size_t lod = 0) {
  MeshFacts facts;
  for (const world::ModelPart& part : model.lods[lod].parts) {
    for (uint32_t i = part.firstIndex; i < part.firstIndex + part.indexCount; i += 3, ++facts.triangles) {
      const auto at = [&](uint32_t corner) { return model.vertices[model.indices[i + corner]].position; };
      facts.facing += glm::cross(at(1) - at(0), at(2) - at(0)) / 2.0f;
      facts.low = glm::min(glm::min(facts.low, at(0)), glm::min(at(1), at(2)));
      facts.high = glm::max(glm::max(facts.high, at(0)), glm::max(at(1), at(2)));
    }
  }
  return facts;
}

}  // namespace farfield::test

#define EXPECT_VECTOR(actual, ...) EXPECT_LT(glm::distance((actual), (__VA_ARGS__)), 2e-3f)
