#pragma once

#include "starter/plants/mesh.h"

/// The ways in which plants are shaped. Lengths are metres.
namespace farfield::starter {

/// An old tree of the woods is taller and stouter, and has lost its lower boughs. A young one has leaves to the ground.
enum class Age { Grown, Old, Young };

/// Whorls of branches on one straight trunk, like a spruce.
struct Spire {
  Trunk trunk;
  float crownBase = 0, crownRadius = 0;
  float whorlSpacing = 0.6f;
  /// How far the lowest branches fall, and the sprays on all of them, per metre outwards.
  float branchDroop = 0.5f, sprayDroop = 0.6f;
  /// The share by which branches may fall short.
  float raggedness = 0.3f;
  uint32_t seed = 0;
};

Plant grow(Spire spire, Age age = Age::Grown);

/// Clumps of foliage that fill an egg-shaped crown, and limbs that fork to reach them.
struct Crown {
  Trunk trunk;
  float base = 0, top = 0, radius = 0;
  /// The share of its height at which it is widest.
  float widestAt = 0.4f;
  int clumps = 60, cardsPerClump = 24;
  /// The half width and half height of a clump.
  vec2 clumpSize{1};
  float cardLength = 1.1f;
  /// How far limbs climb, and sprays fall, per metre outwards.
  float limbRise = 0.7f, sprayDroop = 0.3f;
  /// Below one, the foliage lies in level plates. Above, it stands upright as a column's does.
  float slenderness = 1;
  vec3 limbTint{1};
  uint32_t seed = 0;
};

Plant grow(Crown crown, Age age = Age::Grown);

/// Fronds that arch from the top of one stem, like a palm's.
struct Rosette {
  /// The stem curves, so that its top is `lean` to one side of its foot.
  float height = 0, radius = 0, lean = 0;
  int fronds = 0;
  float frondLength = 0, frondWidth = 0;
  /// In radians above the horizon: where the youngest and the oldest frond set out, and how far each bends down.
  float youngest = 1.3f, oldest = -0.3f, arch = 1.2f;
  /// How far the leaflets fall per metre from the midrib.
  float leafletDroop = 0.5f;
  uint32_t seed = 0;
};

Plant grow(const Rosette& rosette);

}  // namespace farfield::starter
