#pragma once

namespace farfield {

/// What the time of year does to plants and to the ground. The default is summer, which does nothing.
struct Season {
  static constexpr float kNoSnow = 1e9f;

  /// Of the species that shed their leaves: the share that has fallen, and how far the rest have turned.
  float bare = 0, turned = 0;
  /// How light the young leaves and grass are, and how far grass has gone to straw.
  float fresh = 0, withered = 0;
  /// The altitude from which snow lies.
  float snowLine = kNoSnow;

  bool operator==(const Season&) const = default;
};

}  // namespace farfield
