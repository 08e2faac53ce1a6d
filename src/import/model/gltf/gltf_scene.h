#pragma once

#include "import/model/gltf/gltf_animation.h"
#include "world/model.h"

namespace farfield::import::gltf {

/// A mesh in one shape.
struct PosedMesh {
  size_t mesh = 0;
  /// Of its morph targets.
  std::vector<double> weights;
  std::optional<size_t> skin;
  /// An index into Scene::motions, or -1.
  int motion = -1;

  auto operator<=>(const PosedMesh&) const = default;
};

/// What the default scene shows, without coarser levels of detail and shapes for collisions.
struct Scene {
  /// Where each stands in the model. A skin's joints take the place of that.
  std::map<PosedMesh, std::vector<glm::dmat4>> places;
  /// For each skin in use and each of its joints, from the mesh's space to the model's.
  std::map<size_t, std::vector<glm::dmat4>> joints;
  std::vector<world::Motion> motions;
};

Result<Scene> readScene(File& file, const Animation& animation, std::vector<std::string>& notes);

}  // namespace farfield::import::gltf
