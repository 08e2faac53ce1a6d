#pragma once

#include "core/math.h"

/// How a layer's maps are laid on the ground. The twins are in material/tiling.wgsl.
namespace farfield::world {

/// Up to three alternatives, heaviest first. Those that are absent weigh nothing.
struct GroundChoice {
  uvec3 ids{0};
  vec3 weights{0};
};

/// The choice among the heaviest three of `choice` and one more.
GroundChoice offerChoice(GroundChoice choice, uint32_t id, float weight);

/// Maps are projected from above (0), or from one of eight directions around a steep slope.
constexpr uint32_t kGroundProjections = 9;

/// The world's directions across a projection's maps and down them.
struct GroundProjection {
  vec3 across, down;
};

GroundProjection groundProjection(uint32_t id);

/// Where a position lies on a projection, in repeats. The middle of the maps is at the world's origin.
dvec2 projectedUv(uint32_t projection, dvec3 position, vec2 tileSize);

GroundChoice chooseProjections(vec3 normal);

/// Shuffled maps are cut into patches, one around each point of a grid with this many cells to a repeat.
constexpr int kPatchesPerRepeat = 2;

/// Among the corners of a cell, for a point within it. Bit 0 of an id is the corner's x, and bit 1 its y.
GroundChoice choosePatches(vec2 within);

/// The uv that a patch shows at its grid point, and the cosine and sine by which it turns the maps around that.
struct GroundPatch {
  vec2 uv, turn;
};

/// On steep ground patches turn little, or upside down, so that strata stay level.
GroundPatch groundPatch(ivec2 point, bool steep);

/// Alternatives whose share is no more than this of the heaviest one's are left out, and so are not traced.
constexpr float kFaintestShare = 0.15f;

/// What an alternative counts for in the blend, given that share and how far its height lies above its map's mean.
float heightBlendWeight(float share, float heightAboveMean);

/// On steep ground the chief layer's heights and normals are laid on a second time, this many metres to a repeat, as
/// the crags and gullies that are too small for the terrain and too large for the maps.
constexpr float kCragSize = 190;

/// How strongly crags show, from 0 to 1. They fade out where the layer or the projection changes, so one read serves,
/// and near the eye, where they would be a blur.
float cragStrength(vec3 normal, float eyeDistance, const GroundChoice& layers, const GroundChoice& projections);

}  // namespace farfield::world
