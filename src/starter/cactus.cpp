#include <array>

#include "starter/models.h"
#include "starter/plants/mesh.h"

namespace farfield::starter {
namespace {

/// Goes on upright from the last ring, and ends in a dome at `top`.
void addColumn(Mesh& mesh, std::vector<Ring> rings, float top) {
  const Ring last = rings.back();
  const vec3 dome(last.centre.x * 1.04f, top - last.radius, last.centre.z * 1.04f);
  rings.push_back({glm::mix(last.centre, dome, 0.5f), 1.1f * last.radius});
  for (const float angle : {0.0f, 0.6f, 1.1f})
    rings.push_back({dome + last.radius * std::sin(angle) * kUp, last.radius * std::cos(angle)});
  rings.push_back({dome + last.radius * kUp, 0});
  mesh.addLimb(rings, 10);
}

struct Arm {
  float bearing = 0, root = 0, reach = 0, top = 0;
};

}  // namespace

Result<world::Model> makeCactus() {
  Mesh mesh;
  addColumn(mesh, {{vec3(0), 0.25f, {0.9f, 0.6f, 0.55f}}, {0.7f * kUp, 0.28f}, {2.0f * kUp, 0.31f}}, 7.5f);
  for (const Arm& arm : std::array<Arm, 4>{
           {{0, 2.5f, 1.15f, 5.6f}, {2.9f, 3.1f, 1.05f, 6.2f}, {4.5f, 2.7f, 0.95f, 4.5f}, {1.4f, 3.8f, 0.8f, 5.1f}}}) {
    std::vector<Ring> elbow;
    for (int i = 0; i <= 6; ++i) {
      const float turn = kPi / 12 * float(i);
      elbow.push_back({level(arm.bearing) * arm.reach * std::sin(turn) + (arm.root + 0.8f * (1 - std::cos(turn))) * kUp,
                       std::min(0.13f + 0.03f * float(i), 0.215f)});
    }
    addColumn(mesh, elbow, arm.top);
  }
  world::Model model;
  FF_CHECK(mesh.addTo(model, paintBark(Bark::Ribbed, {0.105f, 0.14f, 0.06f}), {.roughness = 0.7f}));
  return model;
}

}  // namespace farfield::starter
