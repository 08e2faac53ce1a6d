#include "import/model/gltf/gltf_model.h"

#include "import/model/gltf/gltf_primitive.h"
#include "import/model/gltf/gltf_scene.h"

namespace farfield::import {
namespace gltf {
namespace {

Status checkRequiredExtensions(const Json& root) {
  // Those of textures and materials either have a fallback or are reported where a used texture needs them.
  constexpr std::array kUnderstood = {"KHR_draco_mesh_compression",
                                      "EXT_meshopt_compression",
                                      "KHR_meshopt_compression",
                                      "KHR_mesh_quantization",
                                      "EXT_mesh_gpu_instancing",
                                      "KHR_node_visibility",
                                      "MSFT_lod",
                                      "KHR_materials_",
                                      "KHR_texture_",
                                      "EXT_texture_",
                                      "KHR_lights_"};
  for (const Json& required : member(root, "extensionsRequired")) {
    const std::string name = required;
    if (std::ranges::none_of(kUnderstood, [&](const char* start) { return name.starts_with(start); })) {
      return fail("it needs the extension ", name, ", which Farfield does not read. Export it without.");
    }
  }
  return {};
}

Status checkSize(const File& file, const Scene& scene) {
  PrimitiveSize total;
  for (const auto& [posed, places] : scene.places) {
    // Each morph target in use is read as another copy is.
    const auto targets = uint64_t(std::ranges::count_if(posed.weights, [](double weight) { return weight != 0; }));
    for (const Json& primitive : file.item("meshes", posed.mesh).at("primitives")) {
      const PrimitiveSize size = sizeOf(file, primitive);
      total.triangles += size.triangles * places.size();
      total.vertices += size.vertices * (places.size() + targets);
      FF_CHECK(checkModelSize(total.triangles, total.vertices));
    }
  }
  return {};
}

/// Sketchfab and most other libraries write these extras; glTF itself has only `copyright`.
world::Credit creditOf(const Json& asset) {
  const auto text = [](const Json& value) { return value.is_string() ? value.get<std::string>() : ""; };
  const auto extra = [&](const char* name) { return text(member(asset, "extras", name)); };
  world::Credit credit{extra("title"), extra("author"), extra("license"), extra("source")};
  const std::string copyright = text(member(asset, "copyright"));
  if (!copyright.empty()) credit.author += credit.author.empty() ? copyright : "; " + copyright;
  return credit;
}

Result<SourceModel> readDocument(ModelFolder& folder, const ModelOptions& options) {
  File file(folder);
  FF_CHECK(file.load());
  FF_CHECK(checkRequiredExtensions(file.root()));
  SourceModel model{.credit = creditOf(member(file.root(), "asset"))};
  FF_TRY(const Animation animation, options.prop ? Animation::of(file, options.spins, model.notes) : Animation());
  FF_TRY(Scene scene, readScene(file, animation, model.notes));
  model.motions = std::move(scene.motions);
  if (options.prop) model.period = float(animation.period());
  FF_CHECK(checkSize(file, scene));

  Materials materials(file, model, options.prop);
  for (const auto& [posed, places] : scene.places) {
    for (const Json& primitive : file.item("meshes", posed.mesh).at("primitives")) {
      if (sizeOf(file, primitive).triangles == 0) continue;
      const bool skinned = posed.skin && primitive["attributes"].contains("JOINTS_0");
      Pose pose{posed.weights};
      if (skinned) pose.joints = scene.joints.at(*posed.skin);
      FF_TRY(const Material material, materials.of(primitive, skinned ? -1 : posed.motion));
      FF_TRY(const SourceMesh mesh, readPrimitive(file, primitive, material, pose));
      if (skinned) {
        FF_CHECK(model.add(mesh, glm::dmat4(1)));
      } else {
        for (const glm::dmat4& place : places) FF_CHECK(model.add(mesh, place));
      }
    }
  }
  return model;
}

}  // namespace
}  // namespace gltf

Result<SourceModel> readGltf(ModelFolder& folder, const ModelOptions& options) {
  try {
    return gltf::readDocument(folder, options);
  } catch (const gltf::Json::exception& error) {
    // The text begins with the library's own code for the error, in brackets.
    const std::string_view cause = error.what();
    return fail("it is not valid glTF (", cause.substr(cause.find(' ') + 1, 160), "). Download or export it again.");
  }
}

std::vector<std::string> filesNamedByGltf(ModelFolder& folder) {
  try {
    gltf::File file(folder);
    if (!file.load()) return {};
    std::vector<std::string> names;
    for (const char* list : {"buffers", "images"}) {
      for (const gltf::Json& item : gltf::member(file.root(), list)) {
        if (const std::string uri = item.value("uri", "data:"); !uri.starts_with("data:")) names.push_back(uri);
      }
    }
    return names;
  } catch (const gltf::Json::exception&) {
    return {};
  }
}

}  // namespace farfield::import
