#pragma once

#include "terrain/mesh/survey.h"

namespace farfield::terrain {

/// At the corners of a node's four children, in rows of three.
using Nine = std::array<float, 9>;

/// Decides how far each corner of the quadtree wants the next finer level. A level sees the eye only to a quarter of
/// its cells, so in most frames its answers are those of the frame before.
class Splitting {
 public:
  /// The four children of a node.
  class Family {
   public:
    std::array<Survey::Measures, 4> measures;

   private:
    friend class Splitting;
    ivec2 first_{0};
    uint32_t measuredEpoch_ = 0, weighedEpoch_ = 0;
    Nine weights_;
  };

  /// Call this in each frame before the rest, with a survey that lasts as long.
  void begin(const Survey& survey);
  /// `first` is the north-west child. The answer lasts until a call for a distant family of that level.
  Family& family(Node first);
  /// From 0 to 1. Families that share a corner get the same number for it.
  const Nine& weights(int level, Family& family);

 private:
  static constexpr int kFamiliesPerSide = 32;

  /// All that a level's weights depend on besides the ground. Lengths are in metres.
  struct Viewpoint {
    /// From the world's north-west corner.
    dvec3 eye{0};
    float nearestGround = 0, errorPerDistance = 0, nearError = 0, shown = 0;
    /// In nodes, or zero where the finer level's window holds all.
    float reach = 0;

    bool operator==(const Viewpoint&) const = default;
  };
  struct Level {
    Viewpoint viewpoint;
    uint32_t epoch = 0;
    /// A square that wraps around.
    std::vector<Family> families;
  };

  /// The families of a level that touch a region are measured again.
  void forget(int number, const Region& region);
  [[nodiscard]] Viewpoint viewpointOf(int level) const;
  [[nodiscard]] float urgeOf(Node node, const Survey::Measures& measures, const Viewpoint& from) const;

  const Survey* survey_ = nullptr;
  /// From the finest.
  std::vector<Level> levels_;
  uint64_t tileChanges_ = 0;
  float curvature_ = 0;
  bool edited_ = false;
  uint32_t groundEpoch_ = 0, lastEpoch_ = 0;
};

}  // namespace farfield::terrain
