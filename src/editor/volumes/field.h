#pragma once

#include <algorithm>

#include "editor/volumes/work.h"

namespace farfield::editor {

/// In metres. No carving changes the field farther from its walls, and softening reads no farther from a point.
constexpr float kFieldReach = 3, kSofteningReach = 3;

/// One segment of a carving.
struct Stretch {
  Stretch(const Carving& carving, size_t point);

  /// How far inside it a point lies, but for the carving's bumps; how far over its floor; and over its line.
  [[nodiscard]] vec3 depthsOf(dvec3 point) const {
    const vec3 offset = point - start;
    const float share = glm::dot(offset, way) * perSquare;
    const vec3 away = offset - way * std::clamp(share, 0.0f, 1.0f);
    const Carving::Manner& manner = carving->manner;
    const float distance = manner.banked
                               ? std::max(away.y, (glm::length(xz(away)) + away.y) / std::numbers::sqrt2_v<float>)
                               : glm::length(away);
    return {manner.radius - distance, offset.y - way.y * share + manner.floor, away.y};
  }

  const Carving* carving;
  dvec3 start;
  vec3 way;
  float perSquare;
};

/// The stretches that matter somewhere, in the order of their carvings.
using Stretches = std::vector<const Stretch*>;

/// From -1 to 1. It changes by at most three over a unit along any axis.
class Noise {
 public:
  float at(dvec3 point);

 private:
  /// The cube that it was last asked about, and its corners.
  ivec3 cube_{INT32_MAX};
  std::array<float, 8> corners_{};
};

/// About the distance from the nearest rock, in metres: negative inside it. A point's value depends on nothing but the
/// point, so tiles agree on their borders.
class RockField {
 public:
  /// `carvings` are all that there are, in order. Both arguments must outlive it.
  RockField(std::span<const Carving* const> carvings, Land& land, float cell)
      : all_(carvings), land_(land), cell_(cell) {}

  /// `ground` is what the height field alone would give.
  float at(dvec3 point, float ground, std::span<const Stretch* const> stretches) {
    return carvedOn(std::clamp(ground, -kFieldReach, kFieldReach), point, ground, stretches);
  }
  /// What more stretches make of a value.
  float carvedOn(float value, dvec3 point, float ground, std::span<const Stretch* const> stretches);
  /// What lines a wall there, if any carving says.
  [[nodiscard]] std::optional<uint8_t> liningAt(dvec3 point, float ground, bool facesUp,
                                                std::span<const Stretch* const> stretches) const;

  struct Narrowed {
    Stretches stretches;
    /// The least and the greatest that the field may be.
    vec2 range{0};
    /// Something may have changed it.
    bool carved = false;
  };
  /// For a sphere in which the ground's field has this range: what matters to values that are within `band` of zero.
  [[nodiscard]] Narrowed narrowed(const Stretches& stretches, dvec3 centre, float radius, vec2 ground,
                                  float band) const;

 private:
  /// Calls `visit(carving, depth)` for each carving, with how far inside it the point lies. That may change `value`.
  void forEachCarving(std::span<const Stretch* const> stretches, dvec3 point, float ground, const float& value,
                      auto&& visit) const;
  [[nodiscard]] float bumpAt(const Carving::Manner& manner, dvec3 point) const;
  float softened(const Carving& carving, dvec3 point);
  float foundBy(const Carving& carving, ivec3 node, double spacing);

  /// The 27 nodes that a softening has last read.
  struct Taps {
    const Carving* carving = nullptr;
    ivec3 middle{0};
    std::array<float, 27> values{};
  };

  std::span<const Carving* const> all_;
  Land& land_;
  float cell_;
  std::array<Taps, 61> taps_;
  mutable Noise swells_, ledges_;
};

}  // namespace farfield::editor
