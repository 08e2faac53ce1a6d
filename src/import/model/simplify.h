#pragma once

#include "world/model.h"

namespace farfield::import {

/// A larger mesh is simplified to about this before it is stored.
constexpr size_t kMaxStoredTriangles = 300'000;

/// The flat pieces of a prop are planks and panes, and no leaves unless they have holes.
enum class ModelKind { Plant, Prop };

size_t triangleCount(const world::ModelLod& lod);

/// Gives a standing model of one level simpler ones, each with about half the triangles of the last, and orders all
/// for the vertex cache. Solid pieces are collapsed. Leaves are thinned out and the rest enlarged until the model
/// covers as much as before (Cook et al., "Stochastic Simplification of Aggregate Detail", 2007).
Status addLods(world::Model& model, ModelKind kind = ModelKind::Plant);

}  // namespace farfield::import
