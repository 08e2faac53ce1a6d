#pragma once

#include <span>

#include "world/model.h"

namespace farfield::import {

/// The alpha of a model's cut-out materials, for finding holes.
class Cutouts {
 public:
  static Result<Cutouts> of(const world::Model& model);

  [[nodiscard]] bool isHole(uint32_t material, vec2 uv) const;
  /// Of the image that holds the material's holes; zero without one.
  [[nodiscard]] ivec2 imageSize(uint32_t material) const;

 private:
  std::vector<world::ModelMaterial> materials_;
  std::vector<Image> images_;
};

/// Triangles that hang together, such as a trunk or one leaf card.
struct Piece {
  std::vector<uint32_t> indices;
  float area = 0;
  vec3 centre{0};
  /// Of a sphere about the centre that holds it.
  float radius = 0;
  /// One for a plane, zero for a closed surface.
  float flatness = 0;
  bool hasHoles = false;
};

std::vector<Piece> piecesOf(const world::Model& model, const world::ModelPart& part, const Cutouts& cutouts);

/// Where bark and leaves share a material, gives the pieces without holes one that lets no light through.
Status separateWood(world::Model& model);

/// Adds the triangles as a part of `lod`, unless there are none.
void addPart(world::Model& model, world::ModelLod& lod, uint32_t material, std::span<const uint32_t> indices);

/// Merges equal vertices, drops unused ones, and orders the rest as they are used.
void weld(world::Model& model);

}  // namespace farfield::import
