#pragma once

#include "reference/trace/ground_index.h"
#include "world/edits/volumes_near.h"
#include "world/ground/native/ground_sampler.h"

namespace farfield::reference {

/// What covers the ground. All threads share it.
struct Soil {
  /// Without layers, the ground is smooth and of one colour.
  std::optional<world::GroundSampler> layers;
  vec3 plainColor{0};
  /// What multiplies the relief, and how far from the smooth surface it then reaches.
  float amplitude = 1;
  vec2 reach{0};
  /// A terrain whose masks are the site's drape, so that a world::Surface can filter it.
  world::Terrain drape;
  /// See Manifest::shoreLayers.
  ivec2 shoreLayers{-1};
  world::Climate climate;
  /// The height field may have openings.
  bool volumes = false;
};

/// A point in space, and the smooth surface nearest to it.
struct GroundProbe {
  double distance = 0;
  dvec3 foot{0};
  vec3 normal{0, 1, 0};
  /// Along the normal: how far the point is above the smooth surface, and above the relief.
  double gap = 0, clearance = 0;
};

/// Finds where rays meet the exact ground, with its relief as real displacement. For one thread.
class GroundTracer {
 public:
  /// The view decides only how finely rays step: by about a pixel.
  GroundTracer(const Soil& soil, world::Surface surface, GroundIndex& index, const View& view);

  /// A ray that starts under the ground, or comes in under the world's edge, hits nothing until it has come out.
  std::optional<GroundProbe> trace(const Ray& ray);
  /// The ray starts above the ground, or in a cave.
  bool blocks(const Ray& ray, bool withRelief);

  world::GroundSample materialAt(const GroundProbe& probe);
  world::GroundSample materialOn(const world::WallHit& wall);

 private:
  struct March {
    const Ray& ray;
    bool withRelief;
    bool above;
    /// The last probe above the ground, and the first one in it.
    GroundProbe before, after;
  };

  [[nodiscard]] double pixelWidthAt(dvec3 position) const;
  [[nodiscard]] bool showsRelief(dvec3 position) const;
  [[nodiscard]] vec3 draped(vec3 albedo, dvec3 position);
  world::GroundSample layersAt(const GroundProbe& probe);
  GroundProbe fullProbe(const Ray& ray, double distance);
  /// Away from relief, it has only the distance and a clearance that is measured straight up.
  GroundProbe probe(const March& march, double distance);
  [[nodiscard]] double stepFrom(const March& march, const GroundProbe& probe) const;
  bool isCut(dvec3 position);
  bool cross(March& march);

  const Soil& soil_;
  world::Surface surface_, drape_;
  GroundIndex& index_;
  View view_;
  std::vector<float> masks_;
};

}  // namespace farfield::reference
