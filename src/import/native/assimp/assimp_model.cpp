#include "import/model/assimp_model.h"

#include <map>

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include "import/image_file.h"
#include "import/letter_case.h"
#include "import/model/visible_parts.h"
#include "import/native/assimp/fbx_groups.h"
#include "import/native/assimp/fbx_size.h"
#include "import/native/assimp/material_library.h"
#include "import/native/assimp/obj_size.h"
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
      const std::string library = takeMapOptions(std::string(bytes->begin(), bytes->end()), placements);
      files_[name].assign(library.begin(), library.end());
    }
    return new Assimp::MemoryIOStream(files_[name].data(), files_[name].size());
  }

  /// assimp carries on without a material library, which would leave the model grey. It tries other names first.
  [[nodiscard]] Status status() const { return files_.size() > 1 ? Status() : missing_; }

  /// By material.
  std::map<std::string, MapPlacements> placements;

 private:
  ModelFolder* folder_;
  std::map<std::string, Bytes> files_;
  Status missing_;
};

/// What a file says that assimp's scene does not.
struct Unread {
  std::map<std::string, MapPlacements> placements;
  std::set<std::string> lodGroups;
};

struct PlacedMesh {
  const aiMesh* mesh;
  aiMatrix4x4 modelFromMesh;
};

class SceneReader {
 public:
  SceneReader(const aiScene& scene, ModelFolder& folder, Unread unread)
      : scene_(&scene), folder_(&folder), unread_(std::move(unread)) {}

  Result<SourceModel> read() {
    const std::vector<PlacedMesh> placed = visibleMeshes();
    uint64_t triangles = 0, vertices = 0;
    for (const auto& [mesh, modelFromMesh] : placed) {
      FF_CHECK(checkModelSize(triangles += mesh->mNumFaces, vertices += mesh->mNumVertices));
    }
    for (const auto& [mesh, modelFromMesh] : placed) {
      FF_TRY(const uint32_t material, materialOf(*mesh));
      FF_CHECK(model_.add(meshOf(*mesh, material), glm::transpose(glm::make_mat4(&modelFromMesh.a1))));
    }
    return std::move(model_);
  }

 private:
  std::vector<PlacedMesh> visibleMeshes() {
    std::vector<PlacedMesh> all, kept;
    std::vector<PartRole> roles;
    // The root bears the file's name, which says nothing of its parts.
    std::vector<std::tuple<const aiNode*, aiMatrix4x4, PartRole>> pending = {{scene_->mRootNode, {}, {}}};
    while (!pending.empty()) {
      const auto [node, modelFromParent, role] = pending.back();
      pending.pop_back();
      const aiMatrix4x4 modelFromNode = modelFromParent * node->mTransformation;
      for (unsigned i = 0; i < node->mNumChildren; ++i) {
        PartRole parent = role;
        if (unread_.lodGroups.contains(node->mName.C_Str())) parent.level = int(i);
        pending.emplace_back(node->mChildren[i], modelFromNode, parent.child(node->mChildren[i]->mName.C_Str()));
      }
      for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
        all.push_back({scene_->mMeshes[index], modelFromNode});
        roles.push_back(role.withMesh(scene_->mMeshes[index]->mName.C_Str()));
      }
    }
    const std::vector<bool> visible = visibleParts(roles, model_.notes);
    for (size_t i = 0; i < all.size(); ++i) {
      if (visible[i]) kept.push_back(all[i]);
    }
    return kept;
  }

  const MapPlacements& placementsOf(const aiMesh& mesh) {
    return unread_.placements[scene_->mMaterials[mesh.mMaterialIndex]->GetName().C_Str()];
  }

  /// A vertex has one pair of texture coordinates, and colour matters most.
  MapPlacement placementOf(const aiMesh& mesh) {
    const MapPlacements& maps = placementsOf(mesh);
    return maps.color.value_or(maps.opacity.value_or(maps.normal.value_or(MapPlacement())));
  }

  SourceMesh meshOf(const aiMesh& mesh, uint32_t material) {
    const MapPlacement placement = placementOf(mesh);
    SourceMesh result{.vertices = std::vector<world::Vertex>(mesh.mNumVertices), .material = material};
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
      world::Vertex& vertex = result.vertices[i];
      vertex.position = glm::make_vec3(&mesh.mVertices[i].x);
      vertex.normal = mesh.HasNormals() ? glm::make_vec3(&mesh.mNormals[i].x) : vec3(0);
      if (mesh.HasTextureCoords(0)) {
        const vec2 uv = glm::make_vec2(&mesh.mTextureCoords[0][i].x) * placement.scale + placement.offset;
        vertex.uv = {uv.x, 1 - uv.y};
      }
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
    const MapPlacement placement = placementOf(mesh), ofNormals = placementsOf(mesh).normal.value_or(placement);
    if (placement.clamp) result.window.fill({Wrap::Clamp});
    if (ofNormals.scale == placement.scale && ofNormals.offset == placement.offset) {
      look.normalImage =
          model_.optionalImage("normal", imageOf(material, {aiTextureType_NORMALS, aiTextureType_HEIGHT}));
    }
    // Leaves would be solid squares without it, unless the colour image has the same holes.
    const Result<int> opacity = imageOf(material, {aiTextureType_OPACITY});
    if (!opacity && !hasHoles(look.colorImage)) return opacity.error();
    result.opacityImage = model_.optionalImage("opacity", opacity);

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

  [[nodiscard]] bool hasHoles(int image) const {
    if (image < 0) return false;
    const auto pixels = decodeImageFile(model_.images[size_t(image)].file);
    return pixels && std::ranges::any_of(pixels->pixels, [](vec4 pixel) { return pixel.a < 0.5f; });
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
  Unread unread_;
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
  Unread unread;
  if (name.ends_with(".fbx")) unread.lodGroups = lodGroupsOfFbx(text);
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
  unread.placements = std::move(system->placements);
  return SceneReader(*scene, folder, std::move(unread)).read();
}

}  // namespace farfield::import
