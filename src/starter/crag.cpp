#include <array>

#include "starter/models.h"

namespace farfield::starter {
namespace {

/// The metres that the rock's maps span.
constexpr float kRepeat = 7;

/// Flat, with the maps upright on it.
void addFace(Mesh& mesh, const std::array<vec3, 4>& corners, vec3 tint) {
  const vec3 normal = glm::normalize(glm::cross(corners[3] - corners[0], corners[2] - corners[1]));
  const vec3 across = glm::normalize(glm::cross(vec3(0.01f, 1, 0), normal)), down = glm::cross(across, normal);
  std::vector<world::Vertex> vertices;
  vertices.reserve(corners.size());
  for (const vec3 at : corners)
    vertices.push_back({at, normal, vec2(glm::dot(at, across), glm::dot(at, down)) / kRepeat, encodeColor(tint)});
  mesh.addGrid(vertices, 2);
}

/// A slab between joints, whose upper edge has broken off. `roughness` tilts it and its faces.
void addBlock(Mesh& mesh, vec3 foot, vec3 size, float roughness, Random& random) {
  constexpr size_t kSides = 6;
  const vec2 dip = vec2(0.14f, 0) * roughness + 0.3f * roughness * (random.inSquare() - 0.5f);
  const vec3 tint = random.varied(vec3(0.82f), 0.25f);
  const float turn = random.angle();
  std::array<std::array<vec3, kSides>, 3> rings{};
  for (size_t i = 0; i < kSides; ++i) {
    const vec3 out =
        level(turn - 2 * kPi * (float(i) + random.within(0.4f)) / kSides) * size * random.between(0.7f, 1.1f);
    const auto at = [&](float share, float height) {
      return foot + out * share + kUp * (height + glm::dot(xz(out), dip));
    };
    rings[0][i] = at(1 + roughness * random.within(0.12f), -0.6f);
    rings[1][i] = at(1 - roughness * random.unit() * 0.15f, size.y * random.between(0.9f - 0.45f * roughness, 0.95f));
    rings[2][i] = at(random.between(0.6f, 0.84f), size.y);
  }
  const vec3 top = foot + size.y * kUp;
  for (size_t i = 0; i < kSides; ++i) {
    const size_t next = (i + 1) % kSides;
    addFace(
        mesh,
        {foot - 1.5f * kUp, foot - 1.5f * kUp + 0.01f * (rings[0][next] - rings[0][i]), rings[0][i], rings[0][next]},
        0.6f * tint);
    addFace(mesh, {rings[0][i], rings[0][next], rings[1][i], rings[1][next]}, tint);
    addFace(mesh, {rings[1][i], rings[1][next], rings[2][i], rings[2][next]}, tint);
    addFace(mesh, {rings[2][i], rings[2][next], top, top}, tint);
  }
}

}  // namespace

Result<world::Model> makeCrag(const Canvas& rock, float roughness) {
  Random random(18);
  Mesh mesh;
  // Each bed steps back from the one under it. The lowest reach down to the steepest face.
  for (float y = -10; y < 4;) {
    const float thickness = y < -4 ? 3.6f : random.between(1, 2.8f), reach = 5.6f - 0.2f * std::abs(y + 2),
                turn = random.angle();
    for (int i = 0; i < 3; ++i) {
      const vec3 foot = level(turn + 2.1f * float(i)) * reach * random.between(0.35f, 0.8f) + y * kUp;
      const vec3 size(reach * random.between(0.6f, 1), thickness * random.between(0.85f, 1.4f),
                      reach * random.between(0.6f, 1));
      addBlock(mesh, foot, size, roughness, random);
    }
    y += thickness;
  }
  world::Model model;
  FF_CHECK(mesh.addTo(model, rock, {.roughness = 0.85f}));
  return model;
}

}  // namespace farfield::starter
