#pragma once

#include "support/gpu_test.h"
#include "terrain/slow_source.h"
#include "terrain/terrain.h"

namespace farfield::test {

/// Smooth hills with features from 60 m to a few kilometres.
double hills(dvec2 position);
TerrainSketch hillCountry();

/// A frame's depth buffer.
struct DepthPicture {
  View view;
  Raster<float> depth;

  [[nodiscard]] bool covers(ivec2 pixel) const { return depth.at(pixel.x, pixel.y) > 0; }
  /// In the world, with the Earth's curvature taken out again.
  [[nodiscard]] dvec3 pointAt(ivec2 pixel) const;
  /// How far the pixel's point would move on screen if it were this much lower.
  [[nodiscard]] double pixelsOf(double metres, ivec2 pixel) const;
  [[nodiscard]] std::vector<ivec2> pixels() const;
  [[nodiscard]] std::vector<ivec2> coveredPixels() const;
};

/// The terrain layer alone, drawing depth.
class TerrainRig {
 public:
  TerrainRig(gpu::Device& device, const TerrainSketch& sketch, terrain::Mode mode, float detail = 0);

  /// One frame, a sixtieth of a second after the last.
  void draw(const Camera& camera, bool immediate = false);
  /// Draws until all has arrived and is on screen.
  void settle(const Camera& camera);
  [[nodiscard]] bool loaded() const { return site.idle() && terrain.settled(); }
  [[nodiscard]] DepthPicture picture() const;
  /// The last frame's bindings, for running ground.wgsl before anything else is submitted.
  [[nodiscard]] const gpu::Scope& scope() const { return scope_; }

  [[nodiscard]] Vec3 above(dvec2 position, double metres);
  /// How far above the exact surface a pixel's point is drawn.
  [[nodiscard]] double errorAt(const DepthPicture& picture, ivec2 pixel);

  std::shared_ptr<SlowSource> source;
  world::Surface exact;
  stream::Site site;
  terrain::Settings settings;
  terrain::Terrain terrain;
  uvec2 size{160, 90};
  float pixelError = 1, curvature = 0;
  uint64_t triangles = 0;

 private:
  gpu::Device& device_;
  gpu::Texture depth_;
  gpu::Scope scope_;
  View view_;
  double seconds_ = 0;
};

}  // namespace farfield::test
