#pragma once

#include "core/view.h"
#include "gpu/commands.h"

namespace farfield::gpu {

/// What a frame drew. Counts that the GPU decides are a few frames old.
struct DrawCounts {
  uint64_t terrainTriangles = 0;
  uint64_t meshTriangles = 0;
  uint64_t meshes = 0, cards = 0, crowns = 0;
};

/// One picture in the making.
struct Frame {
  Frame(Commands& commands, const View& view, double seconds, uint32_t noiseSeed = 0);

  /// For a kernel whose result lasts, and which therefore cannot be dropped: whether it can run now. If not, it is
  /// being compiled, and the frame is `lacking`.
  bool prepare(const Kernel& kernel, const Scope& inputs);

  Commands& commands;
  View view;
  /// The host's clock, which drives wind, water and fades.
  double seconds;
  /// See view.layout.wgsl.
  uint32_t noiseSeed;
  /// For a still picture: do all pending work now instead of spreading it over frames, and skip fades.
  bool immediate = false;
  /// Whether DrawCounts that need a read-back are wanted.
  bool counting = false;
  Compile compile = Compile::Now;
  /// Some state has not been brought up to date, so the frame cannot be shown.
  bool lacking = false;
  /// What view.wgsl needs.
  const Scope scope;
  DrawCounts counts;
};

}  // namespace farfield::gpu
