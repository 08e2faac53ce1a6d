#pragma once

#include <bitset>

#include "world/edits/edit_grid.h"
#include "world/edits/edits.layout.h"

namespace farfield::world {

/// What strokes store. A fade says how much of what lay there is gone, and the other channels are then added:
///
///     height      = height * (1 - levelling) + lift
///     layer share = share * (1 - covering) + paint of that layer
///     sowing      = sowing * (1 - clearing) * (1 - felling of that species) + sowing of that species
///
/// The same two fades take away the plants of the rules.
using Channel = uint8_t;
constexpr Channel kLift = wgsl::kLift, kLevelling = wgsl::kLevelling, kCovering = wgsl::kCovering,
                  kFirstPaint = wgsl::kFirstPaint, kClearing = wgsl::kClearing, kFirstFelling = wgsl::kFirstFelling,
                  kFirstSowing = wgsl::kFirstSowing, kChannels = wgsl::kChannels;

/// Bits that say what an edit or a tile has to do with.
using EditKinds = uint8_t;
constexpr EditKinds kEditsHeights = 1, kEditsPaint = 2, kEditsPlants = 4, kEditsFeatures = 8, kEditsAll = 15;
/// Some fade is in use.
constexpr EditKinds kEditsFades = 16;
/// Of a Change: it is the rules of that kind that are new.
constexpr EditKinds kEditsRules = 32;
/// Of a tile: it has solids, or one under it does.
constexpr EditKinds kEditsSolids = 64;
/// The same for a volume. Of a Change: one is new there.
constexpr EditKinds kEditsVolume = 128;

constexpr EditKinds kindOf(Channel channel) {
  return channel < kCovering ? kEditsHeights : channel < kClearing ? kEditsPaint : kEditsPlants;
}
constexpr bool isFade(Channel channel) {
  return channel == kLevelling || channel == kCovering || (channel >= kClearing && channel < kFirstSowing);
}
/// Whether `fade` takes away what `channel` holds.
constexpr bool fades(Channel fade, Channel channel) {
  if (isFade(channel) || !isFade(fade) || kindOf(fade) != kindOf(channel)) return false;
  return fade < kFirstFelling || channel - kFirstSowing == fade - kFirstFelling;
}
/// Values are whole numbers of this. Levelling multiplies heights of kilometres, and needs the most digits.
constexpr double stepOf(Channel channel) {
  return channel == kLift ? 0x1p-10 : channel == kLevelling ? 0x1p-20 : channel >= kFirstSowing ? 0x1p-12 : 0x1p-8;
}

/// One channel of a tile. It is zero outside `box`, which counts samples from the tile's corner.
struct Plane {
  Channel channel = 0;
  Box box;
  std::vector<int32_t> values;

  bool operator==(const Plane&) const = default;
  [[nodiscard]] const int32_t* address(ivec2 at) const {
    return &values[size_t((at.y - box.low.y) * box.size().x + at.x - box.low.x)];
  }
  [[nodiscard]] int32_t at(ivec2 sample) const { return box.contains(sample) ? *address(sample) : 0; }
  /// Writes the values of these samples, in rows `stride` apart. Those outside `box` are left as they are.
  void copy(const Box& samples, float* to, int stride) const;

  /// At a fraction of a cell. Heights are cubic, and all else is linear.
  [[nodiscard]] double cubicAt(ivec2 cell, vec2 fraction) const;
  [[nodiscard]] float linearAt(ivec2 cell, vec2 fraction) const;
};

/// Planes in the order of their channels.
using Sheet = std::vector<std::shared_ptr<const Plane>>;

inline const Plane* planeOf(const Sheet& sheet, Channel channel) {
  for (const auto& plane : sheet) {
    if (plane->channel >= channel) return plane->channel == channel ? plane.get() : nullptr;
  }
  return nullptr;
}

EditKinds kindsOf(const Sheet& sheet);

/// What a sheet makes of a height, at a fraction of a cell.
double lifted(const Sheet& sheet, ivec2 cell, vec2 fraction, double height);

}  // namespace farfield::world
