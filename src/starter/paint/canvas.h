#pragma once

#include <functional>

#include "starter/paint/random.h"
#include "world/ground/source_maps.h"

namespace farfield::starter {

struct Texel {
  /// Linear.
  vec3 color{0};
  float height = 0;
  float roughness = 0.9f;
};

/// A leaf, a needle, a blade of grass or a twig. Its ends are (x, y, height).
struct Blade {
  vec3 from{0}, to{0};
  float width = 0;
  vec3 color{0};
  /// The slope of its normal.
  vec2 tilt{0};
  /// A twig is as wide at its ends as in its middle.
  bool pointed = true;
};

/// Square maps that tile, on which the higher of two things shows. Lengths are metres, and y runs down the picture.
class Canvas {
 public:
  /// The height of a texel that nothing covers.
  static constexpr float kBare = -1000;

  /// `pixels` is a power of two.
  Canvas(int pixels, float side);

  [[nodiscard]] float side() const { return side_; }
  [[nodiscard]] const world::SourceMaps& maps() const { return maps_; }

  /// `uv` is from 0 to 1.
  [[nodiscard]] Texel at(vec2 uv) const;

  /// `texelAt` takes coordinates from 0 to 1.
  void fill(const std::function<Texel(vec2)>& texelAt);
  void paint(const Blade& blade);
  /// An angular stone, whose widest part is at the height `centre.z`.
  void paintStone(vec3 centre, float radius, vec3 color, Random& random);

  /// Sets the normals to the slopes of the heights.
  void deriveNormals();
  /// Halves the brightness for each `depth` that a texel lies below the mean of those within about `reach`.
  void darkenHollows(float reach, float depth);
  /// Leaves only features wider than about `reach`, which parallax can trace in few steps.
  void smoothHeights(float reach);
  /// Scales the colours so that those of covered texels have this mean, and gives it to the bare ones.
  void setMeanColor(vec3 mean);

 private:
  /// Calls `visit(index, position)` for the texels in a box, which may reach over the edges.
  void forTexels(vec2 low, vec2 high, const auto& visit) const;
  [[nodiscard]] Raster<float> blurredHeights(float reach) const;

  int pixels_;
  float side_;
  world::SourceMaps maps_;
};

}  // namespace farfield::starter
