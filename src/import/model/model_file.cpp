#include "import/model/model_file.h"

#include <algorithm>

#include "import/letter_case.h"
#include "import/model/assimp_model.h"
#include "import/model/gltf/gltf_model.h"
#include "import/model/model_images.h"
#include "import/model/pieces.h"
#include "import/model/up_axis.h"
#include "import/model/vertex_colors.h"

namespace farfield::import {
namespace {

Result<SourceModel> readByExtension(ModelFolder& folder, const ModelOptions& options) {
  const std::string extension = lowerCase(folder.modelPath().extension().string());
  if (extension == ".gltf" || extension == ".glb") return readGltf(folder, options);
  if (!options.spins.empty())
    return fail("only the nodes of a glTF file can spin. Export it as one, or remove `spin`.");
  if (extension == ".obj" || extension == ".fbx") return readWithAssimp(folder);
  return fail("a model must be a .gltf, .glb, .obj or .fbx file. Unpack it, or export it as one of these.");
}

/// glTF and FBX define which way is up. OBJ does not.
void standUp(SourceModel& model, const std::string& up) {
  if (up == "z") turnZUp(model);
  if (!up.empty() || !seemsZUp(model)) return;
  if (lowerCase(model.path.extension().string()) == ".obj") {
    turnZUp(model);
    model.advise(R"(assumed that Z is up, since it rests on Z = 0. If not, set up = "y", or --up y)", "up");
  } else {
    model.advise(R"(it seems to lie on its side. To stand it up, set up = "z", or --up z)", "up");
  }
}

}  // namespace

Result<SourceModel> openModel(const std::filesystem::path& path, const ModelOptions& options) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return fail(path.string(), ": there is no such model file.");
  ModelFolder folder(path);
  auto source = readByExtension(folder, options);
  if (!source) return source.error().in(path.string());
  if (std::ranges::all_of(source->indices, &std::vector<uint32_t>::empty)) {
    return fail(path.string(), ": it has no triangles. Export the plant as a mesh, not as curves or points.");
  }
  source->path = path;
  source->files = folder.filesRead();
  source->hash = folder.hash();
  standUp(*source, options.up);
  if (!options.vertexColors && !options.prop) dropWindWeights(*source);
  if (options.vertexColors == false) dropVertexColors(*source);
  for (std::string& note : source->notes) note = concat(path.filename().string(), ": ", note);
  return source;
}

Result<world::Model> packModel(SourceModel source) {
  world::Model model{
      .vertices = std::move(source.vertices), .motions = std::move(source.motions), .period = source.period};
  world::ModelLod& full = model.lods.emplace_back();
  ModelImages images(source.images);
  for (size_t i = 0; i < source.materials.size(); ++i) {
    const std::vector<uint32_t>& indices = source.indices[i];
    if (indices.empty()) continue;
    fitWindow(source.materials[i].window, model.vertices, indices);
    const auto material = images.finish(source.materials[i]);
    if (!material) return material.error().in(source.path.string());
    addPart(model, full, uint32_t(model.materials.size()), indices);
    model.materials.push_back(*material);
  }
  model.images = images.take();
  weld(model);
  FF_CHECK(separateWood(model));
  return model;
}

Result<world::Model> readModel(const std::filesystem::path& path) {
  FF_TRY(SourceModel source, openModel(path));
  return packModel(std::move(source));
}

}  // namespace farfield::import
