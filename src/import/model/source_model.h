#pragma once

#include <filesystem>
#include <map>

#include "import/model/texture_wrap.h"
#include "world/manifest.h"
#include "world/model.h"

namespace farfield::import {

/// After instancing.
constexpr uint64_t kMaxModelTriangles = 10'000'000, kMaxModelVertices = 30'000'000, kMaxModelInstances = 2'000'000;
constexpr size_t kMaxModelMaterials = 256;
/// Of a model and all the files that it names, and again of what they unpack to.
constexpr uint64_t kMaxModelBytes = uint64_t(1) << 30;

/// Of a mesh with neither a material nor vertex colours: stone grey, where white would glare like snow.
inline const vec4 kBareColor(0.35f, 0.35f, 0.35f, 1);

struct SourceImage {
  std::string name;
  Bytes file;
};

struct SourceMaterial {
  /// Its images are indices into SourceModel::images, as are those below.
  world::ModelMaterial look;
  /// Replaces the colour image's alpha.
  int opacityImage = -1;
  /// Its green multiplies the roughness and its blue the metal or, when `glossy`, its alpha multiplies one minus the
  /// roughness.
  int roughnessImage = -1;
  bool glossy = false;
  float normalScale = 1;
  /// Of the colour and normal images.
  UvWindow window;
};

/// Triangles in their own space. A zero normal stands for the face's.
struct SourceMesh {
  std::vector<world::Vertex> vertices;
  std::vector<uint32_t> indices;
  uint32_t material = 0;
};

class VertexTransform {
 public:
  explicit VertexTransform(const glm::dmat4& matrix);

  [[nodiscard]] bool mirrors() const { return mirrors_; }
  world::Vertex operator()(world::Vertex vertex) const;

 private:
  glm::dmat4 matrix_;
  glm::dmat3 cofactors_;
  bool mirrors_;
};

/// What every model format is read into.
struct SourceModel {
  std::filesystem::path path;
  std::vector<world::Vertex> vertices;
  std::vector<SourceMaterial> materials;
  /// The triangles of each material.
  std::vector<std::vector<uint32_t>> indices;
  std::vector<SourceImage> images;
  /// See world::Model.
  std::vector<world::Motion> motions;
  float period = 1;
  /// Without an author or a licence when the file names none.
  world::Credit credit;
  /// All that were read, and their hash.
  std::vector<std::filesystem::path> files;
  uint64_t hash = 0;
  /// What was assumed or left out, for the user.
  std::vector<std::string> notes;
  /// The key of a [[species]] that answers a note, by the note's index.
  std::map<size_t, std::string> keysOfNotes;

  void advise(std::string note, std::string key) {
    keysOfNotes[notes.size()] = std::move(key);
    notes.push_back(std::move(note));
  }

  /// For a map that the model can be drawn without: an error becomes a note, and -1.
  int optionalImage(std::string_view kind, const Result<int>& image);
  Result<uint32_t> addMaterial(const SourceMaterial& material);
  Status add(const SourceMesh& mesh, const glm::dmat4& modelFromMesh);
};

/// Readers count first, so that a small file that multiplies itself is refused before it takes any memory.
Status checkModelSize(uint64_t triangles, uint64_t vertices);
Status checkInstanceCount(uint64_t instances);
Status checkMaterialCount(size_t materials);

/// From linear colour and alpha.
Rgba packColor(vec4 color);

}  // namespace farfield::import
