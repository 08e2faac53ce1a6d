#include "impostor/bake/sphere.h"

#include <algorithm>

namespace farfield::impostor {
namespace {

vec3 farthestFrom(std::span<const vec3> points, vec3 from) {
  return std::ranges::max(points, {}, [&](vec3 point) { return glm::dot(point - from, point - from); });
}

}  // namespace

Result<std::vector<vec3>> usedPositions(const world::Model& model) {
  std::vector<bool> used(model.vertices.size());
  if (!model.lods.empty()) {
    for (const world::ModelPart& part : model.lods[0].parts) {
      for (const uint32_t index : std::span(model.indices).subspan(part.firstIndex, part.indexCount))
        used[index] = true;
    }
  }
  std::vector<vec3> positions;
  for (size_t i = 0; i < used.size(); ++i) {
    if (used[i]) positions.push_back(model.vertices[i].position);
  }
  if (positions.empty() || farthestFrom(positions, positions[0]) == positions[0]) {
    return fail("the model has no triangles to bake. Export it as a mesh");
  }
  return positions;
}

Box boxAround(std::span<const vec3> points) {
  Box box{points[0], points[0]};
  for (const vec3 point : points) box = {glm::min(box.low, point), glm::max(box.high, point)};
  return box;
}

Sphere sphereAround(std::span<const vec3> points, vec3 centre) {
  return {centre, glm::distance(farthestFrom(points, centre), centre)};
}

// Steps ever less far towards the farthest point (Badoiu and Clarkson, 2003).
Sphere smallSphereAround(std::span<const vec3> points) {
  Sphere best = sphereAround(points, boxAround(points).centre());
  vec3 centre = best.centre;
  for (int step = 8; step < 72; ++step) {
    const vec3 farthest = farthestFrom(points, centre);
    if (const float radius = glm::distance(farthest, centre); radius < best.radius) best = {centre, radius};
    centre += (farthest - centre) / float(step);
  }
  return best;
}

}  // namespace farfield::impostor
