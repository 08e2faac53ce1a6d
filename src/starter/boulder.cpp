#include <array>

#include "starter/grounds.h"
#include "starter/models.h"
#include "starter/plants/mesh.h"

namespace farfield::starter {
namespace {

/// A ball with slabs split off it, and the edges worn.
class Rock {
 public:
  Rock(vec3 centre, vec3 size, Random& random) : centre_(centre), size_(size) {
    for (vec3& face : faces_) face = random.direction() * random.between(1.05f, 1.6f);
  }

  /// As a cube's six faces, each of `cells` squares a side.
  void addTo(Mesh& mesh, uint32_t cells) const {
    for (int face = 0; face < 6; ++face) {
      const mat3 axes(face < 3 ? 1.0f : -1.0f);
      const vec3 out = axes[face % 3], right = axes[(face + 1) % 3], up = glm::cross(out, right);
      std::vector<world::Vertex> vertices;
      for (uint32_t i = 0; i < (cells + 1) * (cells + 1); ++i) {
        const vec2 within = vec2(uvec2(i % (cells + 1), i / (cells + 1))) * 2.0f / float(cells) - 1.0f;
        vertices.push_back(vertexAt(glm::normalize(out + within.x * right + within.y * up)));
        vertices.back().uv = 0.2f * size_.x * within * vec2(1, -1) + 0.37f * float(face);
      }
      mesh.addGrid(vertices, cells + 1);
    }
  }

 private:
  [[nodiscard]] vec3 surfaceAt(vec3 direction) const {
    constexpr float kSharpness = 28;
    direction = glm::normalize(direction);
    float sum = 1;
    for (const vec3& face : faces_) sum += std::pow(std::max(glm::dot(face, direction), 0.0f), kSharpness);
    return centre_ + size_ * direction * std::pow(sum, -1 / kSharpness);
  }

  [[nodiscard]] world::Vertex vertexAt(vec3 direction) const {
    const vec3 a = 0.04f * glm::normalize(glm::cross(direction, vec3(0.31f, 0.83f, 0.47f))),
               b = glm::cross(direction, a);
    const vec3 normal = glm::normalize(glm::cross(surfaceAt(direction + a) - surfaceAt(direction - a),
                                                  surfaceAt(direction + b) - surfaceAt(direction - b)));
    const vec3 position = surfaceAt(direction);
    const float moss = glm::smoothstep(0.45f, 0.9f, valueNoise(2.0f * xz(position), 1) + 0.25f - 0.6f * position.y);
    return {position, normal, vec2(0), encodeColor(glm::mix(vec3(1), vec3(0.5f, 0.58f, 0.33f), moss))};
  }

  vec3 centre_, size_;
  std::array<vec3, 18> faces_;
};

}  // namespace

Result<world::Model> makeBoulder() {
  Random random(8);
  Mesh mesh;
  Rock(vec3(0), {1.5f, 1.1f, 1.2f}, random).addTo(mesh, 10);
  for (int i = 0; i < 3; ++i) {
    const vec3 centre = 1.15f * level(1.7f * float(i)) - 0.25f * kUp;
    Rock(centre, vec3(0.6f, 0.5f, 0.5f) * random.between(0.6f, 1.1f), random).addTo(mesh, 4);
  }
  world::Model model;
  FF_CHECK(mesh.addTo(model, paintRock(512), {.roughness = 0.85f}));
  return model;
}

}  // namespace farfield::starter
