#include "world/collider.h"

namespace farfield::world {

std::vector<vec3> trianglesOf(const Model& model, float tolerance) {
  std::vector<vec3> corners;
  if (model.lods.empty()) return corners;
  size_t level = 0;
  while (level + 1 < model.lods.size() && model.lods[level + 1].error < tolerance) ++level;
  for (const ModelPart& part : model.lods[level].parts) {
    for (uint32_t i = 0; i < part.indexCount; ++i)
      corners.push_back(model.vertices[model.indices[part.firstIndex + i]].position);
  }
  return corners;
}

Collider::Collider(std::vector<vec3> corners)
    : corners_(std::move(corners)), tree_(uint32_t(corners_.size() / 3), [this](uint32_t triangle) {
        const vec3* at = &corners_[3 * size_t(triangle)];
        return BoxTree::Bounds{glm::min(glm::min(at[0], at[1]), at[2]), glm::max(glm::max(at[0], at[1]), at[2])};
      }) {}

// Möller and Trumbore, 1997. Triangles overlap a little, so that no ray slips between two.
std::optional<Collider::Hit> Collider::raycast(vec3 origin, vec3 direction, float reach) const {
  constexpr float kOverlap = 1e-4f;
  std::optional<Hit> nearest;
  tree_.walk(origin, direction, reach, [&](uint32_t triangle) {
    const vec3* at = &corners_[3 * size_t(triangle)];
    const vec3 toB = at[1] - at[0], toC = at[2] - at[0], from = origin - at[0];
    const vec3 normal = glm::cross(toB, toC), turned = glm::cross(from, direction);
    const float facing = -glm::dot(normal, direction);
    const vec3 solved = vec3(glm::dot(from, normal), glm::dot(toC, turned), -glm::dot(toB, turned)) / facing;
    const bool inside = solved.y >= -kOverlap && solved.z >= -kOverlap && solved.y + solved.z <= 1 + kOverlap;
    if (inside && solved.x >= 0 && solved.x <= reach)
      nearest = Hit{reach = solved.x, facing > 0 ? normal : -normal, triangle};
  });
  return nearest;
}

}  // namespace farfield::world
