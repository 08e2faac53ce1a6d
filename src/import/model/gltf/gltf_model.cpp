#include "import/model/gltf/gltf_model.h"

#include <set>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "import/model/gltf/gltf_primitive.h"

namespace farfield::import {
namespace gltf {
namespace {

/// For each mesh, where it stands in the model.
using Placements = std::map<size_t, std::vector<glm::dmat4>>;

Status checkRequiredExtensions(const Json& root) {
  // Those of textures and materials either have a fallback or are reported where a used texture needs them.
  constexpr std::array kUnderstood = {"KHR_draco_mesh_compression",
                                      "EXT_meshopt_compression",
                                      "KHR_meshopt_compression",
                                      "KHR_mesh_quantization",
                                      "EXT_mesh_gpu_instancing",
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

glm::dmat4 matrixOf(dvec3 translation, glm::dvec4 rotation, dvec3 scale) {
  const glm::dquat turn = glm::normalize(glm::dquat::wxyz(rotation.w, rotation.x, rotation.y, rotation.z));
  return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(turn), scale);
}

glm::dmat4 parentFromNode(const Json& node) {
  glm::dmat4 matrix = matrixOf(vectorOr(node, "translation", dvec3(0)),
                               vectorOr(node, "rotation", glm::dvec4(0, 0, 0, 1)), vectorOr(node, "scale", dvec3(1)));
  for (int i = 0; node.contains("matrix") && i < 16; ++i) matrix[i / 4][i % 4] = node["matrix"].at(size_t(i));
  return matrix;
}

/// One identity, unless the node has EXT_mesh_gpu_instancing. `placed` instances came before it.
Result<std::vector<glm::dmat4>> instancesOf(File& file, const Json& node, uint64_t placed) {
  const Json& attributes = member(node, "extensions", "EXT_mesh_gpu_instancing", "attributes");
  std::map<std::string, Numbers> columns;
  uint64_t count = 1;
  for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
    if (!attributes.contains(name)) continue;
    count = sizeOr(file.item("accessors", attributes[name]), "count");
    FF_CHECK(checkInstanceCount(placed + count));
    FF_TRY(columns[name], file.accessor(attributes[name]));
  }
  FF_CHECK(checkInstanceCount(placed + count));

  std::vector<glm::dmat4> instances;
  const Numbers &translation = columns["TRANSLATION"], &rotation = columns["ROTATION"], &scale = columns["SCALE"];
  for (size_t i = 0; i < count; ++i) {
    const auto at = [&](const Numbers& column, glm::dvec4 absent) {
      return i < column.count() ? column.at(i) : absent;
    };
    instances.push_back(matrixOf(at(translation, glm::dvec4(0)), at(rotation, {0, 0, 0, 1}), at(scale, glm::dvec4(1))));
  }
  return instances;
}

/// Those of the default scene or, in a file with no scene, those that are nobody's child.
std::vector<size_t> rootNodes(const File& file) {
  if (!member(file.root(), "scenes").empty()) {
    return file.item("scenes", sizeOr(file.root(), "scene")).value("nodes", std::vector<size_t>());
  }
  const Json& nodes = member(file.root(), "nodes");
  std::set<size_t> roots;
  for (size_t i = 0; i < nodes.size(); ++i) roots.insert(i);
  for (const Json& node : nodes) {
    for (const Json& child : member(node, "children")) roots.erase(child.get<size_t>());
  }
  return {roots.begin(), roots.end()};
}

Result<Placements> placeMeshes(File& file) {
  std::vector<std::pair<size_t, glm::dmat4>> pending;
  for (const size_t root : rootNodes(file)) pending.emplace_back(root, 1);
  std::set<size_t> visited;
  Placements placements;
  uint64_t placed = 0;
  while (!pending.empty()) {
    const auto [index, modelFromParent] = pending.back();
    pending.pop_back();
    if (!visited.insert(index).second) return fail("node ", index, " is its own ancestor or has two parents.");
    const Json& node = file.item("nodes", index);
    const glm::dmat4 modelFromNode = modelFromParent * parentFromNode(node);
    for (const Json& child : member(node, "children")) pending.emplace_back(child.get<size_t>(), modelFromNode);
    if (!node.contains("mesh")) continue;
    FF_TRY(const auto instances, instancesOf(file, node, placed));
    placed += instances.size();
    for (const glm::dmat4& instance : instances) placements[node["mesh"]].push_back(modelFromNode * instance);
  }
  return placements;
}

Status checkSize(const File& file, const Placements& placements) {
  PrimitiveSize total;
  for (const auto& [mesh, places] : placements) {
    for (const Json& primitive : file.item("meshes", mesh).at("primitives")) {
      const PrimitiveSize size = sizeOf(file, primitive);
      total.triangles += size.triangles * places.size();
      total.vertices += size.vertices * places.size();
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

Result<SourceModel> readScene(ModelFolder& folder) {
  File file(folder);
  FF_CHECK(file.load());
  FF_CHECK(checkRequiredExtensions(file.root()));
  FF_TRY(const Placements placements, placeMeshes(file));
  FF_CHECK(checkSize(file, placements));

  SourceModel model{.credit = creditOf(member(file.root(), "asset"))};
  Materials materials(file, model);
  for (const auto& [index, places] : placements) {
    for (const Json& primitive : file.item("meshes", index).at("primitives")) {
      if (sizeOf(file, primitive).triangles == 0) continue;
      FF_TRY(const Material material, materials.of(primitive));
      FF_TRY(const SourceMesh mesh, readPrimitive(file, primitive, material));
      for (const glm::dmat4& place : places) FF_CHECK(model.add(mesh, place));
    }
  }
  return model;
}

}  // namespace
}  // namespace gltf

Result<SourceModel> readGltf(ModelFolder& folder) {
  try {
    return gltf::readScene(folder);
  } catch (const gltf::Json::exception& error) {
    // The text begins with the library's own code for the error, in brackets.
    const std::string_view cause = error.what();
    return fail("it is not valid glTF (", cause.substr(cause.find(' ') + 1, 160), "). Download or export it again.");
  }
}

}  // namespace farfield::import
