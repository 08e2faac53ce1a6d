#include "import/model/trim.h"

#include <algorithm>
#include <optional>

#include "import/model/pieces.h"
#include "import/model/simplify.h"
#include "import/model/stance.h"

namespace farfield::import {
namespace {

/// The image is searched in this many cells each way. Cuts keep this many of them clear of what is solid, for the
/// blur of its mips.
constexpr int kCells = 128;
constexpr float kMarginCells = 2;
constexpr int kCutDirections = 16, kMostCuts = 8;
/// A cut must take this share off a card. Besides, a triangle costs as much as a square of this share of the model's
/// size.
constexpr float kLeastGain = 0.04f, kTriangleSide = 0.012f;
/// A mesh with more costs by its triangles.
constexpr size_t kMostTrimmedTriangles = 30'000;

using Polygon = std::vector<world::Vertex>;

Raster<uint8_t> solidCellsOf(const Cutouts& cutouts, uint32_t material) {
  const ivec2 size = glm::max(cutouts.imageSize(material), kCells);
  Raster<uint8_t> cells{ivec2(kCells)};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      if (!cutouts.isHole(material, (vec2(x, y) + 0.5f) / vec2(size)))
        cells.at(x * kCells / size.x, y * kCells / size.y) = 1;
    }
  }
  return cells;
}

/// The first and last solid cell of each row under a card, in texture coordinates. None where the image repeats on it.
std::vector<vec2> solidExtremes(std::span<const Polygon> card, const Raster<uint8_t>& cells) {
  vec2 low(INFINITY), high(-INFINITY);
  for (const Polygon& polygon : card) {
    for (const world::Vertex& vertex : polygon) {
      low = glm::min(low, vertex.uv);
      high = glm::max(high, vertex.uv);
    }
  }
  std::vector<vec2> points;
  if (!(std::max(high.x - low.x, high.y - low.y) < 1.5f && glm::length(low) < 1000)) return points;
  const ivec2 first(glm::floor(low * float(kCells))), last(glm::floor(high * float(kCells)));
  for (int y = first.y; y <= last.y; ++y) {
    const auto empty = [&](int x) { return cells.at(x & (kCells - 1), y & (kCells - 1)) == 0; };
    int left = first.x, right = last.x;
    while (left <= right && empty(left)) ++left;
    while (left < right && empty(right)) --right;
    if (left > right) continue;
    for (const int x : {left, right}) points.push_back((vec2(x, y) + 0.5f) / float(kCells));
  }
  return points;
}

world::Vertex between(const world::Vertex& a, const world::Vertex& b, float share) {
  const vec3 normal = glm::mix(a.normal, b.normal, share);
  return {glm::mix(a.position, b.position, share), glm::length(normal) > 1e-3f ? glm::normalize(normal) : a.normal,
          glm::mix(a.uv, b.uv, share), Rgba(glm::round(glm::mix(vec4(a.color), vec4(b.color), share)))};
}

/// Keeps what lies within `reach` along a direction in the image. Polygons that share an edge get the same point on it.
std::vector<Polygon> cut(std::span<const Polygon> card, vec2 direction, float reach) {
  std::vector<Polygon> kept;
  for (const Polygon& polygon : card) {
    Polygon rest;
    for (size_t i = 0; i < polygon.size(); ++i) {
      const world::Vertex &from = polygon[i], &to = polygon[(i + 1) % polygon.size()];
      const float before = glm::dot(from.uv, direction) - reach, after = glm::dot(to.uv, direction) - reach;
      if (before <= 0) rest.push_back(from);
      if (before < 0 && after > 0) rest.push_back(between(from, to, before / (before - after)));
      if (before > 0 && after < 0) rest.push_back(between(to, from, after / (after - before)));
    }
    if (rest.size() >= 3) kept.push_back(std::move(rest));
  }
  return kept;
}

/// As an area.
float costOf(std::span<const Polygon> card, float triangleCost) {
  float cost = 0;
  for (const Polygon& corners : card) {
    for (size_t i = 2; i < corners.size(); ++i) {
      const vec3 normal =
          glm::cross(corners[i - 1].position - corners[0].position, corners[i].position - corners[0].position);
      cost += glm::length(normal) / 2 + triangleCost;
    }
  }
  return cost;
}

/// Makes the cut that gains most, for as long as any does.
std::vector<Polygon> trimmed(std::vector<Polygon> card, float area, float triangleCost, const Raster<uint8_t>& cells) {
  const std::vector<vec2> solid = solidExtremes(card, cells);
  for (int cuts = 0; cuts < kMostCuts && !solid.empty(); ++cuts) {
    std::optional<std::vector<Polygon>> best;
    float least = costOf(card, triangleCost) - kLeastGain * area;
    for (int i = 0; i < kCutDirections; ++i) {
      const float angle = 2 * kPi * float(i) / kCutDirections;
      const vec2 direction(std::cos(angle), std::sin(angle));
      const vec2 farthest = std::ranges::max(solid, {}, [&](vec2 point) { return glm::dot(point, direction); });
      std::vector<Polygon> rest = cut(card, direction, glm::dot(farthest, direction) + kMarginCells / kCells);
      if (const float cost = costOf(rest, triangleCost); cost < least && !rest.empty()) {
        least = cost;
        best = std::move(rest);
      }
    }
    if (!best) break;
    card = std::move(*best);
  }
  return card;
}

/// Adds the vertices to the model, and returns the indices.
std::vector<uint32_t> trimPart(world::Model& model, const world::ModelPart& part, const Cutouts& cutouts,
                               float triangleCost) {
  const Raster<uint8_t> cells = solidCellsOf(cutouts, part.material);
  std::vector<uint32_t> indices;
  for (const Piece& piece : piecesOf(model, part, cutouts)) {
    std::vector<Polygon> card(piece.indices.size() / 3);
    for (size_t i = 0; i < piece.indices.size(); ++i) card[i / 3].push_back(model.vertices[piece.indices[i]]);
    for (const Polygon& polygon : piece.hasHoles ? trimmed(card, piece.area, triangleCost, cells) : card) {
      const auto first = uint32_t(model.vertices.size());
      for (uint32_t i = 2; i < polygon.size(); ++i) indices.insert(indices.end(), {first, first + i - 1, first + i});
      model.vertices.insert(model.vertices.end(), polygon.begin(), polygon.end());
    }
  }
  return indices;
}

}  // namespace

Status trimCards(world::Model& model) {
  if (triangleCount(model.lods[0]) > kMostTrimmedTriangles) return {};
  FF_TRY(const Cutouts cutouts, Cutouts::of(model));
  const ModelSize size = measureModel(model);
  world::Model result{.materials = model.materials, .images = model.images};
  for (const world::ModelLod& lod : model.lods) {
    world::ModelLod& copy = result.lods.emplace_back(lod.error);
    // Later levels are seen from farther away.
    const float side = kTriangleSide * std::max(size.height, 2 * size.radius) * std::sqrt(float(result.lods.size()));
    for (const world::ModelPart& part : lod.parts) {
      if (cutouts.imageSize(part.material).x > 0) {
        addPart(result, copy, part.material, trimPart(model, part, cutouts, side * side));
      } else {
        addPart(result, copy, part.material, std::span(model.indices).subspan(part.firstIndex, part.indexCount));
      }
    }
  }
  result.vertices = std::move(model.vertices);
  weld(result);
  model = std::move(result);
  return {};
}

}  // namespace farfield::import
