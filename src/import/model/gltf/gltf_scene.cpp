#include "import/model/gltf/gltf_scene.h"

#include <bit>
#include <set>

#include <glm/gtc/type_ptr.hpp>

#include "import/model/source_model.h"
#include "import/model/visible_parts.h"

namespace farfield::import::gltf {
namespace {

struct PlacedNode {
  glm::dmat4 modelFromNode{1};
  PartRole role;
  /// Whether the default scene shows it.
  bool shown = false;
  glm::dmat4 modelFromParent{1};
  /// The nearest node that moves: from this one up, and from its parent up.
  std::optional<size_t> mover, parentMover;
};

using PlacedNodes = std::map<size_t, PlacedNode>;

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

std::string nameOf(const Json& object) {
  const Json& name = member(object, "name");
  return name.is_string() ? name.get<std::string>() : "";
}

/// The nodes that MSFT_lod names as the coarser levels of others.
std::set<size_t> coarserNodes(const File& file) {
  std::set<size_t> coarser;
  for (const Json& node : member(file.root(), "nodes")) {
    for (const Json& level : member(node, "extensions", "MSFT_lod", "ids")) coarser.insert(level.get<size_t>());
  }
  return coarser;
}

/// The nodes to start from, and whether the default scene has each. Joints may lie outside it.
std::map<size_t, bool> rootNodes(const File& file) {
  const Json& nodes = member(file.root(), "nodes");
  const bool hasScenes = !member(file.root(), "scenes").empty();
  std::map<size_t, bool> roots;
  for (size_t i = 0; i < nodes.size(); ++i) roots[i] = !hasScenes;
  for (const Json& node : nodes) {
    for (const Json& child : member(node, "children")) roots.erase(child.get<size_t>());
  }
  if (!hasScenes) return roots;
  for (const Json& root : member(file.item("scenes", sizeOr(file.root(), "scene")), "nodes")) roots[root] = true;
  return roots;
}

/// Adds a node and all below it.
Status placeBranch(const File& file, const Animation& animation, size_t root, bool shown,
                   const std::set<size_t>& coarser, PlacedNodes& placed) {
  std::vector<std::pair<size_t, PlacedNode>> pending = {{root, {.shown = shown}}};
  while (!pending.empty()) {
    const auto [index, parent] = std::move(pending.back());
    pending.pop_back();
    if (placed.contains(index)) {
      if (shown) return fail("node ", index, " is its own ancestor or has two parents.");
      continue;
    }
    const Json& node = file.item("nodes", index);
    const bool isVisible = member(node, "extensions", "KHR_node_visibility").value("visible", true);
    placed[index] = {parent.modelFromNode * parentFromNode(node),           parent.role.child(nameOf(node)),
                     parent.shown && isVisible && !coarser.contains(index), parent.modelFromNode,
                     animation.moves(index) ? index : parent.mover,         parent.mover};
    for (const Json& child : member(node, "children")) pending.emplace_back(child.get<size_t>(), placed[index]);
  }
  return {};
}

Result<PlacedNodes> placeNodes(const File& file, const Animation& animation) {
  const std::set<size_t> coarser = coarserNodes(file);
  const std::map<size_t, bool> roots = rootNodes(file);
  PlacedNodes placed;
  for (const bool shown : {true, false}) {
    for (const auto& [root, inScene] : roots) {
      if (inScene == shown) FF_CHECK(placeBranch(file, animation, root, shown, coarser, placed));
    }
  }
  return placed;
}

Result<std::vector<glm::dmat4>> jointsOf(File& file, const Json& skin, const PlacedNodes& nodes) {
  const std::vector<size_t> indices = skin.at("joints");
  Numbers inverseBinds{16};
  if (skin.contains("inverseBindMatrices")) {
    FF_TRY(inverseBinds, file.accessor(skin["inverseBindMatrices"]));
    if (inverseBinds.width != 16 || inverseBinds.count() < indices.size()) {
      return fail("a skin has fewer matrices than joints. Export it again.");
    }
  }
  std::vector<glm::dmat4> joints;
  for (size_t i = 0; i < indices.size() && nodes.contains(indices[i]); ++i) {
    const auto jointFromMesh = inverseBinds.count() > 0 ? glm::make_mat4(&inverseBinds.values[16 * i]) : glm::dmat4(1);
    joints.push_back(nodes.at(indices[i]).modelFromNode * jointFromMesh);
  }
  if (joints.empty() || joints.size() < indices.size()) return fail("a skin lacks a joint. Export it again.");
  return joints;
}

/// With twice the steps until those between them add nothing. Nothing if the node is flat at rest.
std::optional<world::Motion> motionOf(const File& file, const Animation& animation, const PlacedNodes& nodes,
                                      size_t mover) {
  constexpr size_t kFewestSteps = 16, kMostSteps = 2048;
  constexpr double kTolerance = 0.003;
  const auto at = [&](double phase) {
    glm::dmat4 moved(1);
    for (std::optional<size_t> index = mover; index; index = nodes.at(*index).parentMover) {
      const PlacedNode& node = nodes.at(*index);
      moved = node.modelFromParent * animation.parentFromNode(file, *index, phase) * glm::inverse(node.modelFromNode) *
              moved;
    }
    return glm::transpose(moved);
  };
  for (size_t steps = std::clamp(std::bit_ceil(2 * animation.keys()), kFewestSteps, kMostSteps);; steps *= 2) {
    world::Motion motion;
    // Of the linear part, and of the translation, which counts against its own size.
    dvec2 strays(0);
    double reach = 1e-9;
    for (size_t step = 0; step <= steps; ++step) {
      const glm::dmat4 rows = at(double(step) / double(steps)), halfway = at((double(step) - 0.5) / double(steps));
      for (int row = 0; row < 3; ++row) {
        if (!(glm::length(rows[row]) < 1e12)) return std::nullopt;
        motion.rows.emplace_back(rows[row]);
        if (step == 0) continue;
        const glm::dvec4 miss = (rows[row] + glm::dvec4(*(motion.rows.end() - 4))) / 2.0 - halfway[row];
        strays = glm::max(strays, dvec2(glm::length(dvec3(miss)), std::abs(miss.w)));
        reach = std::max(reach, std::abs(rows[row].w));
      }
    }
    if (steps >= kMostSteps || std::max(strays.x, strays.y / reach) < kTolerance) return motion;
  }
}

PosedMesh posedMeshOf(const File& file, const Json& node) {
  const Json& weighted = node.contains("weights") ? node : file.item("meshes", node["mesh"]);
  return {node["mesh"], weighted.value("weights", std::vector<double>()),
          node.contains("skin") ? std::optional(node["skin"].get<size_t>()) : std::nullopt};
}

}  // namespace

Result<Scene> readScene(File& file, const Animation& animation, std::vector<std::string>& notes) {
  FF_TRY(const PlacedNodes nodes, placeNodes(file, animation));
  std::vector<size_t> withMesh;
  std::vector<PartRole> roles;
  for (const auto& [index, placed] : nodes) {
    const Json& node = file.item("nodes", index);
    if (!placed.shown || !node.contains("mesh")) continue;
    withMesh.push_back(index);
    roles.push_back(placed.role.withMesh(nameOf(file.item("meshes", node["mesh"]))));
  }
  const std::vector<bool> visible = visibleParts(roles, notes);

  Scene scene;
  uint64_t count = 0;
  std::map<size_t, int> motions;
  for (size_t i = 0; i < withMesh.size(); ++i) {
    if (!visible[i]) continue;
    const Json& node = file.item("nodes", withMesh[i]);
    PosedMesh posed = posedMeshOf(file, node);
    if (const std::optional<size_t> mover = nodes.at(withMesh[i]).mover; mover && !posed.skin) {
      const auto [known, isNew] = motions.try_emplace(*mover, -1);
      if (auto motion = isNew ? motionOf(file, animation, nodes, *mover) : std::nullopt) {
        known->second = int(scene.motions.size());
        scene.motions.push_back(*std::move(motion));
      }
      posed.motion = known->second;
    }
    if (posed.skin && !scene.joints.contains(*posed.skin)) {
      FF_TRY(scene.joints[*posed.skin], jointsOf(file, file.item("skins", *posed.skin), nodes));
    }
    FF_TRY(const auto instances, instancesOf(file, node, count));
    count += instances.size();
    std::vector<glm::dmat4>& places = scene.places[posed];
    for (const glm::dmat4& instance : instances) places.push_back(nodes.at(withMesh[i]).modelFromNode * instance);
  }
  return scene;
}

}  // namespace farfield::import::gltf
