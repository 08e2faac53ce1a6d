#pragma once

#include "caves/lamps.layout.h"
#include "caves/meshes.h"

namespace farfield::caves {

/// How far lights see in each direction before they meet a wall. A cube is drawn once, and again when the meshes
/// around it have changed.
class LightCubes {
 public:
  /// For all lamps, and as many openings.
  static constexpr uint32_t kCount = 2 * wgsl::kMostLamps;

  /// The meshes must last for the frame.
  void begin(gpu::Frame& frame, std::span<const Mesh> meshes);
  /// A light's cube, which has the walls within `reach`; or -1 if there are none, or it is not ready yet. Those that
  /// are asked for first are drawn first.
  float cubeOf(gpu::Frame& frame, dvec3 position, float reach);

  [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_; }
  [[nodiscard]] bool settled() const { return settled_; }

 private:
  struct Cube {
    dvec3 position{NAN};
    /// Of the meshes that it was drawn with.
    uint64_t sum = 0;
    /// In frames.
    uint64_t drawn = 0, used = 0;
  };

  /// False while its shader is being compiled.
  bool draw(gpu::Frame& frame, uint32_t number, dvec3 position, float reach);

  std::array<Cube, kCount> cubes_;
  std::span<const Mesh> meshes_;
  gpu::Buffer buffer_;
  /// A pass needs a target.
  gpu::Texture face_;
  uint64_t frames_ = 0;
  int drawsLeft_ = 0;
  bool settled_ = true;
};

}  // namespace farfield::caves
