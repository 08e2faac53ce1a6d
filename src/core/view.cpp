#include "core/view.h"

namespace farfield {

View View::of(const Camera& camera, uvec2 size) {
  const auto unitOr = [](dvec3 v, dvec3 otherwise) { return glm::length(v) > 1e-9 ? glm::normalize(v) : otherwise; };
  const dvec3 forward = unitOr(toGlm(camera.at) - toGlm(camera.eye), {0, 0, -1});
  const dvec3 right = unitOr(glm::cross(forward, toGlm(camera.up)), {1, 0, 0});
  return {.eye = toGlm(camera.eye),
          .right = right,
          .up = glm::cross(right, forward),
          .forward = forward,
          .size = size,
          .focal = float(0.5 * size.y / std::tan(glm::radians(camera.fovY) / 2))};
}

mat4 View::clipFromWorld() const {
  const vec2 scale = 2.0f / vec2(size);
  const vec3 x = scale.x * (focal * right + jitter.x * forward);
  const vec3 y = scale.y * (focal * up - jitter.y * forward);
  return glm::transpose(mat4(vec4(x, 0), vec4(y, 0), vec4(0, 0, 0, nearPlane), vec4(forward, 0)));
}

vec3 View::ray(vec2 pixel) const {
  const vec2 offset = (pixel - jitter - 0.5f * vec2(size)) / focal;
  return forward + offset.x * right - offset.y * up;
}

std::array<vec3, 4> View::sidePlanes() const {
  const vec2 half = (0.5f * vec2(size) + 1.0f) / focal;  // The extra pixel covers the jitter.
  return {glm::normalize(half.x * forward + right), glm::normalize(half.x * forward - right),
          glm::normalize(half.y * forward + up), glm::normalize(half.y * forward - up)};
}

vec3 View::drawnPosition(dvec3 position) const {
  vec3 offset = position - eye;
  offset.y -= curvature * glm::dot(xz(offset), xz(offset));
  return offset;
}

}  // namespace farfield
