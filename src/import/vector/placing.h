#pragma once

#include "import/raster/projection.h"
#include "import/vector/shape.h"
#include "world/terrain.h"

namespace farfield::import {

/// Stands for x and z in metres from the world's centre, where a coordinate system is asked for.
constexpr const char* kWorldCrs = "world";

/// The box around the image of a box.
Region mappedBox(const PointMap& map, const Region& box);

/// For people: in degrees if its system is given and allows that, and otherwise as it is.
std::string describeBox(const Region& box, const std::string& crs = {});

/// Takes shapes from one coordinate system into a region of the world.
class Placing {
 public:
  /// `crs` is as in `locate`, or kWorldCrs.
  static Result<Placing> from(const std::string& crs, const world::Terrain& terrain, const Region& region);

  /// Whether a box in that system comes near the region.
  [[nodiscard]] bool isNear(const Region& box) const;

  struct Placed {
    /// As in VectorFeature, but it may be empty.
    Shape shape;
    bool repaired = false;
    /// Some point of it lay in the region.
    bool touches = false;
  };
  [[nodiscard]] Placed place(Shape shape) const;

  /// For people: a box in that system, in degrees if it can be.
  [[nodiscard]] std::string describe(const Region& box) const { return describeBox(box, crs_); }
  /// The region, in the same terms.
  [[nodiscard]] std::string describeRegion() const { return describe(seen_); }

 private:
  [[nodiscard]] Shape nearPartOf(Shape shape) const;
  void project(Line& part, bool isRing) const;

  std::string crs_;
  PointMap toPosition_;
  Region region_;
  /// In the system: the box of the region, and a wider one, beyond which its projection is not to be trusted.
  Region seen_, near_;
  bool inDegrees_ = false;
};

}  // namespace farfield::import
