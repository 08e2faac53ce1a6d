#pragma once

#include "core/math.h"

namespace farfield::world {

/// Synthesised relief finer than the source, which is part of the one surface: gullies and ribs that run downhill.
struct Detail {
  /// Zero for none; one looks like natural mountain ground.
  float strength = 0;

  /// On a grid of this spacing.
  [[nodiscard]] int octaves(dvec2 spacing) const;
  /// How many source cells apart an octave's gullies are, about.
  static float wavelength(int octave);
  /// In metres, on steep ground.
  [[nodiscard]] float amplitude(dvec2 spacing, int octave) const;
  /// The most that all octaves together move the ground.
  [[nodiscard]] float bound(dvec2 spacing) const;

  void fields(auto&& field) { field("strength", strength); }
};

/// How much of the detail a slope (rise per metre) gets: none on level ground such as lakes, roads and valley floors.
inline float detailWeight(float slope) {
  const float t = glm::clamp((slope - 0.06f) / 0.7f, 0.0f, 1.0f);
  return t * t * (3 - 2 * t);
}

/// The height that the first `octaves` add at a fraction of a source cell, where the smooth ground has `gradient`.
/// Its twin is in detail.wgsl.
float detailAt(ivec2 cell, vec2 fraction, vec2 gradient, vec2 spacing, float strength, int octaves);

}  // namespace farfield::world
