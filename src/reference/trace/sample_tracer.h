#pragma once

#include "caves/lamps.h"
#include "lighting/light.h"
#include "reference/trace/ground_tracer.h"
#include "reference/trace/solid_tracer.h"
#include "reference/trace/tree_tracer.h"

namespace farfield::reference {

/// All that threads share while they trace one picture.
struct Stage {
  stream::SiteFolder& site;
  View view;
  lighting::Light light;
  bool shadows = false;
  std::optional<double> waterLevel;
  Soil soil;
  Woods woods;
  SolidTracer solids;
  wgsl::Lamps lamps;
};

struct Sample {
  /// A solid counts as a tree, as it does in a frame's probe.
  enum class Kind { Sky, Ground, Tree, Water };

  Kind kind = Kind::Sky;
  vec3 radiance{0};
  double distance = 0;
};

/// Follows a ray from the eye and lights what it meets as docs/lighting.md says. For one thread.
class SampleTracer {
 public:
  explicit SampleTracer(const Stage& stage);

  /// `lots` are uniform in [0, 1), and choose the one ray that stands for all ambient light.
  Sample trace(vec2 pixel, vec3 lots);

  /// What it has built so far to speed rays up.
  [[nodiscard]] size_t bytes() const { return index_.bytes() + trees_.bytes(); }

 private:
  struct Spot {
    ModelSurface surface;
    /// Where rays to the sun start, and those to the sky, which relief does not stop.
    dvec3 sunFrom{0}, skyFrom{0};
    const world::Tree* tree = nullptr;
    /// It lies under the height field, where nothing is taken to pass the sky's light on.
    bool enclosed = false;
  };

  Spot spotOn(const GroundProbe& ground);
  Spot spotOn(const world::WallHit& wall);
  /// It takes the ray to be straight.
  world::WallHit wallAlong(const Ray& ray);
  bool isUnderground(dvec3 point);
  vec3 radianceFrom(const Spot& spot, vec3 toEye, vec3 lots);
  float sunlightInAir(dvec3 point);
  vec3 sunlightFrom(const Spot& spot, vec3 toEye);
  vec3 ambientFrom(const Spot& spot, vec3 direction);
  std::optional<double> distanceToWater(const Ray& ray);

  const Stage& stage_;
  world::Surface surface_;
  GroundIndex index_;
  GroundTracer ground_;
  TreeTracer trees_;
};

}  // namespace farfield::reference
