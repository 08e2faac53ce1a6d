#pragma once

#include "reference/impostor/mesh_pictures.h"

namespace farfield::reference {

/// How an impostor differs from its ray-traced mesh. Ratios are of the impostor over the mesh.
struct ImpostorMatch {
  /// The sum over pixels of the smaller coverage, over that of the larger.
  double silhouetteIou = 0;
  double coverageRatio = 0;
  /// Of the covered area's mean luminance, clipped as on a screen: over all suns, and under each.
  double luminanceRatio = 0;
  std::vector<double> luminanceRatios;
  /// Of sRGB values from 0 to 1, before a blue sky, for each pixel that the mesh touches.
  double colorRmse = 0;

  [[nodiscard]] double worstLuminanceRatio() const;
};

struct TrialOptions {
  /// The model's height on screen. A very flat model is drawn smaller.
  float pixelsTall = 64;
  /// To the eye, in the model's space.
  std::vector<vec3> views;
  /// The azimuth of each sun from behind the eye, and its elevation, in degrees.
  std::vector<vec2> suns{{50, 40}, {0, 10}, {90, 10}, {180, 10}, {0, 45}, {110, 45}, {180, 45}, {0, 90}};
  /// Each view is shifted by a different fraction of a pixel, unless they are the steps of a motion.
  bool shifted = true;
  int raysPerSide = 8;
};

/// Directions that are spread evenly between two elevations, in degrees, and follow no atlas's grid.
std::vector<vec3> scatteredViews(int count, float lowest = 0, float highest = 70);

/// Pictures of a model's mesh, traced once, to hold its impostors against. They are lit by a sun without shadows and
/// by a sky that is blue above and brown below.
class ImpostorTrial {
 public:
  /// For each sun, a picture from each view.
  using Pictures = std::vector<std::vector<Radiances>>;

  static Result<ImpostorTrial> of(const world::Model& model, const world::Atlas& atlas, const TrialOptions& options);

  [[nodiscard]] const Pictures& traced() const { return traced_; }
  [[nodiscard]] Result<Pictures> draw(gpu::Device& device, impostor::Preview& preview, impostor::Variant variant) const;
  [[nodiscard]] ImpostorMatch match(const Pictures& drawn) const;

 private:
  std::vector<impostor::Shot> shots_;
  std::vector<lighting::Light> lights_;
  Pictures traced_;
};

/// The sRGB colour, from 0 to 1, of a pixel before the sky.
vec3 beforeSky(vec4 radiance);

}  // namespace farfield::reference
