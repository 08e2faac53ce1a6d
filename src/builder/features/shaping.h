#pragma once

#include "farfield/edits.h"
#include "import/vector/shape.h"
#include "world/surface.h"

namespace farfield::builder {

/// Lays features along the shapes of a vector file, and counts what it mends.
class Shaping {
 public:
  Shaping(const world::Terrain& terrain, world::Surface ground);

  /// A copy of the feature for each part of the shape that suits its type.
  std::vector<edits::Action> lay(const edits::Action& feature, const import::Shape& shape);

  /// As lines for the user.
  [[nodiscard]] std::vector<std::string> notes() const;

  /// Tracks come from a receiver; see mendTrack.
  bool recorded = false;

 private:
  void add(edits::Road road, const import::Shape& shape);
  void add(edits::River river, const import::Shape& shape);
  void add(edits::Track track, const import::Shape& shape);
  void add(edits::Area area, const import::Shape& shape);
  void add(const edits::Lake& lake, const import::Shape& shape);
  void add(edits::Building building, const import::Shape& shape);
  void add(edits::Label label, const import::Shape& shape);

  /// With the lines that end where they start, as plans and GPS devices draw outlines.
  [[nodiscard]] std::vector<import::Polygon> polygonsOf(const import::Shape& shape) const;

  Region world_;
  double cell_;
  world::Surface ground_;
  std::vector<edits::Action> laid_;
  uint64_t turned_ = 0, interrupted_ = 0, strayFixes_ = 0;
};

}  // namespace farfield::builder
