#include "world/detail.h"

#include "core/hash.h"

// Each octave is a pattern of stripes that run downhill, with a random phase at each point of a lattice (phasor noise;
// Tricard et al., 2019). Stripes fork where the phases disagree. The sides of one octave's gullies tilt the slope that
// the next one follows, so small gullies branch off large ones. Only exactly rounded operations are used, so that the
// ground is the same on every platform.

namespace farfield::world {
namespace {

// Changing any of these changes the ground of every stored world that has detail.

/// The first octave's amplitude in source cells, and what each next one keeps of it.
constexpr float kDetailAmplitude = 0.14f, kDetailFalloff = 0.46f;
/// The first octave has one stripe to a lattice square. Each next has fewer, so that gullies give way to outcrops.
constexpr float kDetailStripeFalloff = 0.8f;
/// How far the sides of a gully turn the finer ones that run into it.
constexpr float kDetailBranching = 0.7f;
/// How much rougher a rib is than the mean, and a gully's floor smoother.
constexpr float kDetailExposure = 0.9f;

/// Close to cos(2 pi turns).
vec4 detailWave(vec4 turns) {
  const vec4 whole = vec4(glm::ivec4(turns + 8.0f)) - 8.0f;  // A floor that vectorises; turns are above -8.
  const vec4 t = glm::abs(2.0f * (turns - whole) - 1.0f);
  return 2.0f * t * t * (3.0f - 2.0f * t) - 1.0f;
}

/// The cosine and sine of the stripes' phase, shorter than one near a fork. `across` is in turns per square.
vec2 detailStripes(ivec2 square, vec2 f, vec2 across, uint32_t seed) {
  vec4 phases;
  for (int i = 0; i < 4; ++i) phases[i] = unitFromHash(hashCell(square + ivec2(i & 1, i >> 1), seed));
  const vec4 turns = phases + glm::dot(f, across) - vec4(0, across.x, across.y, across.x + across.y);
  const vec2 s = f * f * (3.0f - 2.0f * f);
  const vec4 weights = vec4(1 - s.x, s.x, 1 - s.x, s.x) * vec4(1 - s.y, 1 - s.y, s.y, s.y);
  return {glm::dot(weights, detailWave(turns)), glm::dot(weights, detailWave(turns - 0.25f))};
}

}  // namespace

int Detail::octaves(dvec2 spacing) const {
  // Ground materials take over below lattice squares of this many metres.
  constexpr double kShortest = 4;
  if (strength <= 0) return 0;
  const double longest = spacing.x + spacing.y;
  int count = 1;
  while (count < 8 && longest >= kShortest * double(1 << count)) ++count;
  return count;
}

float Detail::wavelength(int octave) {
  // Where the stripes are wider than that, the changes of phase from square to square set the size of features.
  float waves = 1;
  for (int i = 0; i < octave; ++i) waves = std::max(waves * kDetailStripeFalloff, 0.6f);
  return 2 / (waves * float(1 << octave));
}

float Detail::amplitude(dvec2 spacing, int octave) const {
  float metres = strength * kDetailAmplitude * float(spacing.x + spacing.y) / 2;
  for (int i = 0; i < octave; ++i) metres *= kDetailFalloff;
  return metres;
}

float Detail::bound(dvec2 spacing) const {
  return amplitude(spacing, 0) + amplitude(spacing, 1) * (1 + kDetailExposure) / (1 - kDetailFalloff);
}

float detailAt(ivec2 cell, vec2 fraction, vec2 gradient, vec2 spacing, float strength, int octaves) {
  const float weight = detailWeight(glm::length(gradient));
  if (weight == 0) return 0;
  const float meanSpacing = (spacing.x + spacing.y) / 2;
  const vec2 stretch = spacing / meanSpacing;
  // A square and a fraction of it stay exact however far from the origin.
  ivec2 square = cell >> 1;
  vec2 f = (vec2(cell & 1) + fraction) / 2.0f;
  vec2 flow = gradient;
  float amplitude = kDetailAmplitude, waves = 1, exposure = 1, height = 0;
  for (int octave = 0; octave < octaves; ++octave) {
    square += ivec2(f);
    f -= vec2(ivec2(f));
    const vec2 side = vec2(-flow.y, flow.x) / std::sqrt(glm::dot(flow, flow) + 0.02f);
    const vec2 wave = detailStripes(square, f, side * stretch * waves, uint32_t(octave));
    const float size = std::sqrt(glm::dot(wave, wave) + 0.1f);
    // Nearly -|sin(phase / 2)|: narrow crests between wide troughs.
    const float rib = 1.25f - 2 * std::sqrt(0.5f - 0.5f * wave.x / size);
    height += amplitude * exposure * rib;
    exposure = glm::mix(exposure, 1 + kDetailExposure * rib, 0.5f);
    flow -= side * (kDetailBranching * weight * wave.y / size);
    amplitude *= kDetailFalloff;
    waves *= kDetailStripeFalloff;
    square *= 2;
    f = f * 2.0f + vec2(0.375f, 0.6875f);  // So that the lattices do not line up.
  }
  return height * (weight * strength * meanSpacing);
}

}  // namespace farfield::world
