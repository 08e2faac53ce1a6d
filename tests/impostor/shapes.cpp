#include "shapes.h"

#include "core/hash.h"
#include "core/native/webp.h"
#include "impostor/tile_choice.h"
#include "support/results.h"

namespace farfield::test {
namespace {

/// `vertexAt` takes the place on a grid, from 0 to 1. Triangles face the side from which u runs right and v up.
void addGrid(world::Model& model, ivec2 cells, const auto& vertexAt) {
  const auto first = uint32_t(model.vertices.size()), stride = uint32_t(cells.x + 1);
  for (int y = 0; y <= cells.y; ++y) {
    for (int x = 0; x <= cells.x; ++x) {
      model.vertices.push_back(vertexAt(vec2(x, y) / vec2(cells)));
      if (x == cells.x || y == cells.y) continue;
      for (const uint32_t step : {0U, 1U, stride + 1, 0U, stride + 1, stride}) {
        model.indices.push_back(first + uint32_t(y) * stride + uint32_t(x) + step);
      }
    }
  }
}

void addCard(world::Model& model, vec3 centre, vec3 halfRight, vec3 halfUp) {
  addGrid(model, {1, 1}, [&](vec2 uv) {
    return world::Vertex{centre + halfRight * (2 * uv.x - 1) + halfUp * (2 * uv.y - 1),
                         glm::normalize(glm::cross(halfRight, halfUp)), uv};
  });
}

/// Makes a part of the triangles that have none yet.
void closePart(world::Model& model, const world::ModelMaterial& material) {
  model.lods.resize(1);
  auto& parts = model.lods[0].parts;
  const uint32_t first = parts.empty() ? 0 : parts.back().firstIndex + parts.back().indexCount;
  parts.push_back({uint32_t(model.materials.size()), first, uint32_t(model.indices.size()) - first});
  model.materials.push_back(material);
}

}  // namespace

void addBall(world::Model& model, vec3 centre, float radius, vec3 color) {
  addGrid(model, {32, 16}, [&](vec2 uv) {
    const vec3 normal = impostor::directionAt(2 * kPi * uv.x, kPi * (uv.y - 0.5f));
    return world::Vertex{centre + radius * normal, normal, uv};
  });
  closePart(model, {.color = vec4(color, 1), .roughness = 0.8f});
}

void addPanel(world::Model& model, vec3 centre, vec3 halfRight, vec3 halfUp, const world::ModelMaterial& material) {
  addCard(model, centre, halfRight, halfUp);
  closePart(model, material);
  model.materials.back().twoSided = true;
}

world::Model ball(vec3 centre, float radius, vec3 color) {
  world::Model model;
  addBall(model, centre, radius, color);
  return model;
}

world::Model needleTree(Rgba hidden) {
  constexpr int kCards = 160;
  Image needles({64, 64}, hidden);
  for (int i = 0; i < 64 * 64; ++i) {
    if (i % 8 < 2) needles.pixels[size_t(i)] = {60, 140, 40, 255};
  }
  world::Model model{.images = {must(encodeWebp(needles))}};
  for (uint32_t i = 0; i < kCards; ++i) {
    const auto random = [&](uint32_t salt) { return unitFromHash(hash(i * 8 + salt)); };
    const float down = std::sqrt((float(i) + 0.5f) / kCards);
    const auto axes = impostor::ViewAxes::from(impostor::directionAt(2 * kPi * random(1), std::asin(random(2))));
    const vec3 out = impostor::directionAt(2 * kPi * random(3), 0) * 2.0f * down * std::sqrt(random(4));
    addCard(model, out + vec3(0, 7.5f - 7 * down, 0), 0.5f * axes.right, 0.5f * axes.up);
  }
  closePart(model, {.colorImage = 0, .alphaCutoff = 0.5f, .twoSided = true, .translucency = 0.3f});
  return model;
}

}  // namespace farfield::test
