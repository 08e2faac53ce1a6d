#include "import/model/assimp/assimp_model.h"

#include <map>

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include "import/letter_case.h"
#include "import/model/assimp/fbx_size.h"
#include "import/model/assimp/obj_size.h"
#include "import/text_encoding.h"

namespace farfield::import {
namespace {

/// Gives assimp the model and its material library through the ModelFolder.
class FolderSystem final : public Assimp::IOSystem {
 public:
  FolderSystem(ModelFolder& folder, const std::string& modelName, Bytes model) : folder_(&folder) {
    files_[modelName] = std::move(model);
  }

  bool Exists(const char* name) const override { return files_.contains(name); }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (!files_.contains(name)) {
      auto bytes = folder_->read(name);
      if (!bytes && missing_) missing_ = bytes.error();
      if (!bytes) return nullptr;
      files_[name] = *std::move(bytes);
    }
    return new Assimp::MemoryIOStream(files_[name].data(), files_[name].size());
  }

  /// assimp carries on without a material library, which would leave the model grey. It tries other names first.
  [[nodiscard]] Status status() const { return files_.size() > 1 ? Status() : missing_; }

 private:
  ModelFolder* folder_;
  std::map<std::string, Bytes> files_;
  Status missing_;
};

class SceneReader {
 public:
  SceneReader(const aiScene& scene, ModelFolder& folder) : scene_(&scene), folder_(&folder) {}

  Result<SourceModel> read() {
    std::vector<std::pair<const aiMesh*, aiMatrix4x4>> placed;
    std::vector<std::pair<const aiNode*, aiMatrix4x4>> pending = {{scene_->mRootNode, {}}};
    uint64_t triangles = 0, vertices = 0;
    while (!pending.empty()) {
      const auto [node, modelFromParent] = pending.back();
      pending.pop_back();
      const aiMatrix4x4 modelFromNode = modelFromParent * node->mTransformation;
      for (const aiNode* child : std::span(node->mChildren, node->mNumChildren)) {
        pending.emplace_back(child, modelFromNode);
      }
      for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
        const aiMesh* mesh = placed.emplace_back(scene_->mMeshes[index], modelFromNode).first;
        FF_CHECK(checkModelSize(triangles += mesh->mNumFaces, vertices += mesh->mNumVertices));
      }
    }
    for (const auto& [mesh, modelFromMesh] : placed) {
      FF_TRY(const uint32_t material, materialOf(*mesh));
      FF_CHECK(model_.add(meshOf(*mesh, material), glm::transpose(glm::make_mat4(&modelFromMesh.a1))));
    }
    return std::move(model_);
  }

 private:
  static SourceMesh meshOf(const aiMesh& mesh, uint32_t material) {
    SourceMesh result{.vertices = std::vector<world::Vertex>(mesh.mNumVertices), .material = material};
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
      world::Vertex& vertex = result.vertices[i];
      vertex.position = glm::make_vec3(&mesh.mVertices[i].x);
      vertex.normal = mesh.HasNormals() ? glm::make_vec3(&mesh.mNormals[i].x) : vec3(0);
      if (mesh.HasTextureCoords(0)) vertex.uv = {mesh.mTextureCoords[0][i].x, 1 - mesh.mTextureCoords[0][i].y};
      // These formats store vertex colours as they are displayed, and their alpha is wind data more often than not.
      if (mesh.HasVertexColors(0)) vertex.color = packColor({linearFromSrgb(glm::make_vec3(&mesh.mColors[0][i].r)), 1});
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices == 3) result.indices.insert(result.indices.end(), face.mIndices, face.mIndices + 3);
    }
    return result;
  }

  Result<uint32_t> materialOf(const aiMesh& mesh) {
    if (materials_.contains(mesh.mMaterialIndex)) return materials_[mesh.mMaterialIndex];
    const aiMaterial& material = *scene_->mMaterials[mesh.mMaterialIndex];
    SourceMaterial result;
    world::ModelMaterial& look = result.look;
    FF_TRY(look.colorImage, imageOf(material, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}));
    FF_TRY(look.normalImage, imageOf(material, {aiTextureType_NORMALS, aiTextureType_HEIGHT}));
    FF_TRY(result.opacityImage, imageOf(material, {aiTextureType_OPACITY}));

    // A colour image takes the place of the colour, which exporters leave at grey or black.
    aiColor3D diffuse(1);
    material.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
    if (material.GetName() == aiString(AI_DEFAULT_MATERIAL_NAME)) {
      look.color = mesh.HasVertexColors(0) ? vec4(1) : kBareColor;
    } else if (look.colorImage < 0) {
      look.color = {diffuse.r, diffuse.g, diffuse.b, 1};
    }
    // Neither format says what is cut out or two-sided. The cut is dropped again if the images have no holes.
    look.alphaCutoff = 0.5f;
    look.twoSided = true;
    FF_TRY(materials_[mesh.mMaterialIndex], model_.addMaterial(result));
    return materials_[mesh.mMaterialIndex];
  }

  /// The image of the first of `types` that the material has, or -1.
  Result<int> imageOf(const aiMaterial& material, std::initializer_list<aiTextureType> types) {
    aiString path;
    const auto has = [&](aiTextureType type) { return material.GetTexture(type, 0, &path) == AI_SUCCESS; };
    if (std::ranges::none_of(types, has) || path.length == 0) return -1;
    const std::string name = path.C_Str();
    if (images_.contains(name)) return images_[name];

    SourceImage image{name};
    if (const aiTexture* embedded = scene_->GetEmbeddedTexture(path.C_Str()); embedded && embedded->mHeight == 0) {
      const auto* bytes = reinterpret_cast<const uint8_t*>(embedded->pcData);
      image.file.assign(bytes, bytes + embedded->mWidth);
    } else {
      FF_TRY(image.file, folder_->read(name));
    }
    model_.images.push_back(std::move(image));
    return images_[name] = int(model_.images.size()) - 1;
  }

  const aiScene* scene_;
  ModelFolder* folder_;
  SourceModel model_;
  std::map<unsigned, uint32_t> materials_;
  std::map<std::string, int> images_;
};

}  // namespace

Result<SourceModel> readWithAssimp(ModelFolder& folder) {
  FF_TRY(Bytes file, folder.readModelFile());
  const std::string name = lowerCase(folder.modelPath().filename().string());
  const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
  FF_CHECK(checkNotUtf16(text));
  FF_CHECK(name.ends_with(".obj") ? checkObjSize(text) : checkFbxSize(text));
  Assimp::Importer importer;
  auto* system = new FolderSystem(folder, name, std::move(file));  // The importer deletes it.
  importer.SetIOHandler(system);
  // GlobalScale applies the unit that an FBX file states.
  const aiScene* scene = importer.ReadFile(name, aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                                     aiProcess_GlobalScale | aiProcess_TransformUVCoords);
  FF_CHECK(system->status());
  if (scene == nullptr || scene->mRootNode == nullptr) {
    return fail("it cannot be read (", importer.GetErrorString(), "). Export it again, as glTF if you can.");
  }
  return SceneReader(*scene, folder).read();
}

}  // namespace farfield::import
