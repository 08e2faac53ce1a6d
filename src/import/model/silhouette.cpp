#include "import/model/silhouette.h"

#include <algorithm>
#include <array>

namespace farfield::import {
namespace {

constexpr int kSilhouettePixels = 192;

/// Azimuth and elevation in degrees. Meshes are mostly seen from near the ground.
constexpr std::array<std::array<float, 2>, 6> kSilhouetteViews = {
    {{10, 0}, {70, 5}, {130, -15}, {220, 15}, {280, 0}, {340, 45}}};

float edgeSide(vec2 from, vec2 to, vec2 point) {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

void coverTriangle(Raster<uint8_t>& view, const std::array<vec2, 3>& at, const glm::mat3x2& uvs, uint32_t material,
                   const Cutouts& cutouts) {
  const float area = edgeSide(at[0], at[1], at[2]);
  if (area == 0) return;
  const ivec2 low = glm::max(ivec2(glm::ceil(glm::min(at[0], glm::min(at[1], at[2])))), 0);
  const ivec2 high = glm::min(ivec2(glm::floor(glm::max(at[0], glm::max(at[1], at[2])))), view.size - 1);
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      if (view.at(x, y) != 0) continue;
      const vec2 p(x, y);
      const vec3 weights = vec3(edgeSide(at[1], at[2], p), edgeSide(at[2], at[0], p), edgeSide(at[0], at[1], p)) / area;
      view.at(x, y) = std::min({weights.x, weights.y, weights.z}) >= 0 && !cutouts.isHole(material, uvs * weights);
    }
  }
}

}  // namespace

Silhouettes::Silhouettes(const world::Model& model, const world::ModelLod& lod, const Cutouts& cutouts, vec3 centre,
                         float radius)
    : pixelSize_(2 * radius / kSilhouettePixels) {
  for (const auto& [azimuth, elevation] : kSilhouetteViews) {
    const vec2 angles = glm::radians(vec2(azimuth, elevation)), c = glm::cos(angles), s = glm::sin(angles);
    const vec3 right = vec3(c.x, 0, -s.x) / pixelSize_, up = vec3(-s.x * s.y, c.y, -c.x * s.y) / pixelSize_;
    Raster<uint8_t>& view = views_.emplace_back(ivec2(kSilhouettePixels));
    for (const world::ModelPart& part : lod.parts) {
      for (uint32_t i = part.firstIndex; i < part.firstIndex + part.indexCount; i += 3) {
        std::array<vec2, 3> at;
        glm::mat3x2 uvs;
        for (int corner = 0; corner < 3; ++corner) {
          const world::Vertex& vertex = model.vertices[model.indices[i + corner]];
          const vec3 offset = vertex.position - centre;
          at[corner] = vec2(glm::dot(offset, right), glm::dot(offset, up)) + kSilhouettePixels / 2.0f - 0.5f;
          uvs[corner] = vertex.uv;
        }
        coverTriangle(view, at, uvs, part.material, cutouts);
      }
    }
  }
}

float Silhouettes::area() const {
  size_t covered = 0;
  for (const auto& view : views_) covered += size_t(std::ranges::count(view.pixels, 1));
  return float(covered) * pixelSize_ * pixelSize_ / float(views_.size());
}

float Silhouettes::distanceTo(const Silhouettes& other) const {
  int between = 0, edges = 0;
  for (size_t i = 0; i < views_.size(); ++i) {
    const Raster<uint8_t>& view = views_[i];
    for (int y = 1; y < kSilhouettePixels; ++y) {
      for (int x = 1; x < kSilhouettePixels; ++x) {
        between += view.at(x, y) != other.views_[i].at(x, y);
        edges += (view.at(x, y) != view.at(x - 1, y)) + (view.at(x, y) != view.at(x, y - 1));
      }
    }
  }
  // A staircase of pixel edges is on average 4 / pi times as long as the curve that it follows.
  return pixelSize_ * float(between) / (float(std::max(edges, 1)) * kPi / 4);
}

}  // namespace farfield::import
