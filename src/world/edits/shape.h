#pragma once

#include <mutex>
#include <span>

#include "world/edits/edit_grid.h"
#include "world/edits/edits.layout.h"

namespace farfield::world {

/// Whatever a feature holds is a whole number of these, so that a site stores it exactly.
constexpr double kHeadingStep = 0x1p-12, kPlaceStep = 0x1p-8, kHeightStep = 0x1p-10, kDepthStep = 0x1p-4,
                 kRateStep = 0x1p-12;
constexpr float kDeepestEarthwork = 100, kWidestLine = 1000;

inline double snapped(double value, double step) { return std::floor(value / step + 0.5) * step; }

struct ShapePoint {
  dvec2 at{0};
  /// Of the finished surface, and the most that the land beside it is cut or filled.
  float height = 0, depth = 0;
  /// Lines only: the metres from its start, and the unit direction of its curve.
  double along = 0;
  vec2 heading{0};

  bool operator==(const ShapePoint&) const = default;
};

/// A species is drawn for a free place with the chance 1 - exp(-rate), so rates add up.
struct Sowing {
  uint32_t species = 0;
  float rate = 0;

  bool operator==(const Sowing&) const = default;
};

/// A run of a road or a river, or the part of an area or a lake that lies near one tile.
struct Shape {
  enum class Kind : uint8_t { Area, Road, Lake, River };
  /// The order in which the kinds shape the ground. Buildings and props only stand on it.
  enum class Stage : uint8_t { Strokes, Areas, Lakes, Rivers, Roads, Buildings, Props };

  Kind kind = Kind::Area;
  /// Of its feature. Within a kind, later ones lie over earlier ones.
  uint32_t order = 0;
  /// An index into Manifest::layers, or -1.
  int material = -1;
  /// Of a line. A lake that has one keeps its banks, and the islands that are more than so high above its level.
  float halfWidth = 0;
  /// It shapes the ground.
  bool graded = false;
  std::vector<Sowing> mix;
  /// Their height is that of any water.
  std::vector<ShapePoint> points;
  /// How deep the water's own bed is dug.
  float bed = 0;

  bool operator==(const Shape&) const = default;
  [[nodiscard]] bool isRoad() const { return kind == Kind::Road; }
  [[nodiscard]] bool isArea() const { return kind == Kind::Area; }
  /// As against a ring.
  [[nodiscard]] bool isLine() const { return kind == Kind::Road || kind == Kind::River; }
  [[nodiscard]] bool isWater() const { return kind == Kind::Lake || kind == Kind::River; }
  [[nodiscard]] Stage stage() const {
    return isArea() ? Stage::Areas : isRoad() ? Stage::Roads : isLine() ? Stage::Rivers : Stage::Lakes;
  }
  /// How far from a point it may change anything.
  [[nodiscard]] double reachAt(const ShapePoint& point) const;
  [[nodiscard]] Region region() const;
};

struct PlantedTree {
  uint32_t order = 0, species = 0;
  dvec2 at{0};
  /// In metres and radians.
  float height = 0, yaw = 0;

  bool operator==(const PlantedTree&) const = default;
};

/// The width of the bank beside a cut or fill. Its twin is in terrain/edits/features.wgsl.
inline float bankWidth(float depth) { return 4 + 3 * depth; }

/// Appends the parts of a shape that reach into a region.
void appendClipped(const Shape& shape, const Region& region, std::vector<Shape>& parts);

/// With fewer points, so that it strays by at most `tolerance` sideways and a quarter of that in height (Douglas and
/// Peucker, 1973).
Shape simplified(const Shape& shape, double tolerance);

/// The features of one tile. Where they are exact, it is split until each cell has few segments. That waits
/// for the first use of a quarter, which most tiles of a pack never come to.
class Features {
 public:
  struct Cell {
    /// By their stages, and each kind in order.
    std::vector<Shape> shapes;
    /// One more than the index of the first of its four quarters, or zero.
    uint32_t quarters = 0;
  };

  Features(const EditGrid& grid, TileKey key, std::vector<Shape> shapes, std::vector<PlantedTree> trees);

  [[nodiscard]] const Cell& whole() const { return whole_; }
  [[nodiscard]] const Cell& quarter(const Cell& cell, int which) const;
  /// The smallest that holds all of a tile of this level or a finer one.
  [[nodiscard]] const Cell& cellHolding(TileKey key) const;
  [[nodiscard]] const std::vector<PlantedTree>& trees() const { return trees_; }

 private:
  [[nodiscard]] bool isWorthSplitting(const Cell& cell, int level) const;
  void split() const;

  EditGrid grid_;
  TileKey key_;
  Cell whole_;
  std::vector<PlantedTree> trees_;
  /// Threads share a tile.
  mutable std::once_flag splitting_;
  mutable std::vector<Cell> parts_;
};

}  // namespace farfield::world
