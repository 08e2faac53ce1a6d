#include "starter/plants/mesh.h"

#include <array>

#include "core/native/webp.h"

namespace farfield::starter {
namespace {

constexpr float kImageQuality = 82;

Image colorImageOf(const world::SourceMaps& maps) {
  Image image(maps.color.size);
  for (size_t i = 0; i < image.pixels.size(); ++i) {
    image.pixels[i] = encodeColor(maps.color.pixels[i]);
    image.pixels[i].a = maps.height.pixels[i] > Canvas::kBare ? 255 : 0;
  }
  return image;
}

Image normalImageOf(const world::SourceMaps& maps) {
  Image image(maps.normal.size);
  for (size_t i = 0; i < image.pixels.size(); ++i) {
    image.pixels[i] = Rgba(maps.normal.pixels[i] * vec3(127, -127, 127) + 128.0f, 255);
  }
  return image;
}

}  // namespace

Rgba encodeColor(vec3 linear) { return {glm::round(255.0f * srgbFromLinear(glm::clamp(linear, 0.0f, 1.0f))), 255}; }

void Mesh::addGrid(std::span<const world::Vertex> vertices, uint32_t columns) {
  const auto first = uint32_t(vertices_.size());
  vertices_.insert(vertices_.end(), vertices.begin(), vertices.end());
  for (uint32_t i = 0; i + columns < vertices.size(); ++i) {
    if (i % columns == columns - 1) continue;
    const uint32_t low = first + i, high = low + columns;
    indices_.insert(indices_.end(), {low, low + 1, high + 1});
    // A limb ends in a point.
    if (vertices_[high].position == vertices_[high + 1].position) continue;
    indices_.insert(indices_.end(), {low, high + 1, high});
  }
}

void Mesh::addLimb(std::span<const Ring> rings, int sides) {
  const float repeats = std::max(std::round(2 * kPi * rings[rings.size() / 4].radius), 1.0f);
  std::vector<world::Vertex> vertices;
  vec3 across = glm::normalize(vec3(0.9f, 0.1f, 0.37f));
  float run = 0;
  for (size_t i = 0; i < rings.size(); ++i) {
    const Ring &ring = rings[i], &before = rings[i == 0 ? 0 : i - 1], &after = rings[std::min(i + 1, rings.size() - 1)];
    const vec3 along = glm::normalize(after.centre - before.centre);
    across = glm::normalize(across - along * glm::dot(across, along));
    run += glm::distance(ring.centre, before.centre);
    for (int side = 0; side <= sides; ++side) {
      const vec2 turn = heading(2 * kPi * float(side % sides) / float(sides));
      const vec3 normal = across * turn.x + glm::cross(along, across) * turn.y;
      const vec2 uv(repeats * float(side) / float(sides), -run);
      vertices.push_back({ring.centre + normal * ring.radius, normal, uv, encodeColor(ring.tint)});
    }
  }
  addGrid(vertices, uint32_t(sides + 1));
}

void Mesh::addCard(const Card& card) {
  const float length = glm::length(card.reach);
  const vec3 right = glm::normalize(glm::cross(card.reach, card.facing));
  const vec3 front = glm::cross(right, card.reach) / length;
  // Its halves hang from the midrib, so that it never vanishes edge on.
  const vec3 middle = card.base + card.reach / 2.0f - 0.16f * length * front, wing = 0.46f * length * right;
  const auto corner = [&](vec3 position, vec2 uv, float aside, float brightness) {
    const vec3 normal = glm::normalize(front + 0.35f * aside * right + 0.6f * card.outwards);
    return world::Vertex{position, normal, uv, encodeColor(card.tint * brightness)};
  };
  addGrid(std::array{corner(card.base, {0, 0}, 0, 0.75f), corner(middle + wing, {0, 1}, 1, 0.95f),
                     corner(middle - wing, {1, 0}, -1, 0.95f), corner(card.base + card.reach, {1, 1}, 0, 1.1f)},
          2);
}

Status Mesh::addTo(world::Model& model, const Canvas& canvas, world::ModelMaterial material) const {
  material.colorImage = int(model.images.size());
  material.normalImage = material.colorImage + 1;
  FF_TRY(model.images.emplace_back(), encodeWebp(colorImageOf(canvas.maps()), kImageQuality));
  FF_TRY(model.images.emplace_back(), encodeWebp(normalImageOf(canvas.maps()), kImageQuality));
  model.lods.resize(1);
  model.lods[0].parts.push_back(
      {uint32_t(model.materials.size()), uint32_t(model.indices.size()), uint32_t(indices_.size())});
  model.materials.push_back(material);
  for (const uint32_t index : indices_) model.indices.push_back(index + uint32_t(model.vertices.size()));
  model.vertices.insert(model.vertices.end(), vertices_.begin(), vertices_.end());
  return {};
}

Result<world::Model> Plant::dressed(const Canvas& bark, const Spray& spray) const {
  // Cards are tinted by about 0.75 on average, which leaves room for brighter ones.
  Spray untinted = spray;
  untinted.color /= 0.75f;
  return dressed(bark, paintSpray(untinted), spray.translucency);
}

Result<world::Model> Plant::dressed(const Canvas& bark, const Canvas& leaves, float translucency) const {
  world::Model model;
  FF_CHECK(wood.addTo(model, bark, {}));
  FF_CHECK(foliage.addTo(model, leaves,
                         {.roughness = 0.75f, .alphaCutoff = 0.5f, .twoSided = true, .translucency = translucency}));
  return model;
}

Ring Trunk::at(float y) const {
  const float share = y / height;
  const vec3 wander(std::sin(5 * share) + 0.4f * std::sin(13 * share), 0, std::cos(7 * share) - 1 + share);
  const float girth = std::pow(std::max(1 - taper * share, 0.0f), 0.8f) + flare * std::exp(-y / (1.5f * radius));
  return {y * kUp + crookedness * share * wander, radius * girth,
          glm::mix(footTint, topTint, glm::smoothstep(0.02f, 0.45f, share))};
}

void Trunk::addTo(Mesh& wood) const {
  constexpr int kRings = 13;
  std::vector<Ring> rings;
  for (int i = 0; i <= kRings; ++i) rings.push_back(at(height * std::pow(float(i) / kRings, 1.8f)));
  if (taper < 1) rings.push_back({rings.back().centre + radius * kUp, 0, topTint});
  wood.addLimb(rings, radius > 0.1f ? 9 : 4);
  // Roots end well under the ground, so that they also meet it downhill.
  Random random(uint32_t(100 * height));
  for (int i = 0; i < 5 && radius > 0.15f; ++i) {
    const float turn = 2 * kPi * (float(i) + random.within(0.3f)) / 5, length = radius * random.between(0.8f, 1.3f);
    const auto ring = [&](float out, float up, float girth) {
      return Ring{level(turn + 0.05f * out * out * float(i % 3 - 1)) * (out * length) + up * radius * kUp,
                  girth * radius, footTint * vec3(0.85f, 0.95f, 0.75f)};
    };
    wood.addLimb(std::array{ring(0.45f, 2.6f, 0.45f), ring(1.1f, 0.8f, 0.55f), ring(2.3f, 0, 0.42f),
                            ring(3.9f, -0.6f, 0.3f), ring(5.2f, -3.4f, 0)},
                 5);
  }
}

}  // namespace farfield::starter
