#pragma once

#include "farfield/source.h"
#include "world/ground/maps.h"

namespace farfield::world {

/// Heights and cones without loss, in strips of rows that are small enough to decode within a frame.
class ReliefFile {
 public:
  static Bytes encode(const Raster<ReliefTexel>& relief);
  static Result<ReliefFile> open(std::span<const uint8_t> bytes, int side);

  [[nodiscard]] int strips() const { return int(strips_.size()); }
  /// The strips are of one size, and run from the top.
  [[nodiscard]] Result<Raster<ReliefTexel>> decodeStrip(int index) const;

  void fields(auto&& field) {
    field("strips", strips_);
    field("cone_step", coneStep_);
  }

 private:
  struct Strip {
    Bytes heights, cones;

    void fields(auto&& field) {
      field("heights", heights);
      field("cones", cones);
    }
  };

  std::vector<Strip> strips_;
  /// Every cone is a multiple of this, and is stored divided by it.
  uint8_t coneStep_ = 0;
  int side_ = 0;
};

}  // namespace farfield::world
