#pragma once

#include "builder/terrain/terrain_recipe.h"
#include "core/progress.h"
#include "import/vector/coverage.h"
#include "world/terrain.h"

namespace farfield::builder {

/// By its file, or by a key that only vector files take.
bool isVectorMask(const MaskRecipe& mask);

/// Finds what is wrong with it that needs no terrain to tell.
Status checkVectorMask(const MaskRecipe& mask);

/// The shapes of a vector file as a mask.
struct VectorMask {
  std::shared_ptr<const import::Covered> covered;
  /// That it should be laid at, in metres.
  double spacing = 1;
  /// Of the shapes.
  uint64_t key = 0;

  static Result<VectorMask> read(const MaskRecipe& mask, const world::Terrain& terrain, const Progress& progress);

  /// From 0 to 1, before any inversion.
  [[nodiscard]] import::Grid on(const world::Pyramid& pyramid) const {
    return import::coverageOf(covered, pyramid.samples, pyramid.origin, pyramid.spacing);
  }
};

}  // namespace farfield::builder
