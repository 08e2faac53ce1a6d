#include "import/model/up_axis.h"

#include <utility>

namespace farfield::import {

bool seemsZUp(const SourceModel& model) {
  vec3 low(INFINITY), high(-INFINITY);
  for (const world::Vertex& vertex : model.vertices) {
    low = glm::min(low, vertex.position);
    high = glm::max(high, vertex.position);
  }
  const vec3 size = high - low;
  // Roots reach a little below the ground. Y is the usual axis, so it is given the benefit of more doubt.
  const bool restsOnZ = low.z > -0.15f * size.z && low.z < 0.02f * size.z;
  const bool restsOnY = std::abs(low.y) < 0.25f * size.y;
  const bool isCard = size.z < 0.1f * std::max(size.x, size.y);
  return restsOnZ && !restsOnY && !isCard;
}

void turnZUp(SourceModel& model) {
  const auto turned = [](vec3 v) { return vec3(v.x, v.z, -v.y); };
  for (world::Vertex& vertex : model.vertices) {
    vertex.position = turned(vertex.position);
    vertex.normal = turned(vertex.normal);
  }
  for (world::Motion& motion : model.motions) {
    for (vec4& row : motion.rows) row = vec4(turned(row), row.w);
    for (size_t y = 1; y < motion.rows.size(); y += 3)
      motion.rows[y] = std::exchange(motion.rows[y + 1], -motion.rows[y]);
  }
}

}  // namespace farfield::import
