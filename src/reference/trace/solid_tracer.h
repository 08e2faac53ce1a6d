#pragma once

#include "reference/model/model_tracer.h"
#include "reference/trace/ray.h"
#include "stream/native/site_folder.h"
#include "world/box_tree.h"

namespace farfield::reference {

struct SolidHit {
  double distance = 0;
  ModelSurface surface;
};

/// Traces every solid as its full mesh. Props are at rest, and masonry has the mean colour of each face. Any thread may
/// use it.
class SolidTracer {
 public:
  static Result<SolidTracer> of(stream::SiteFolder& site, const View& view);

  [[nodiscard]] std::optional<SolidHit> trace(const Ray& ray) const;
  [[nodiscard]] bool blocks(const Ray& ray) const;

 private:
  /// It stands where it is drawn, so that rays are straight.
  struct Item {
    ModelTracer model;
    dvec3 origin{0};
    world::BoxTree::Bounds bounds;
    mat3 modelFromWorld{1};
  };

  Status addMasonry(const world::SolidList& solids, const world::Manifest& manifest);
  /// Calls `visit(item, ray in its space)`, which gives the distance that the ray still reaches.
  void walk(const Ray& ray, const auto& visit) const;
  [[nodiscard]] dvec3 drawn(dvec3 position) const;

  View view_;
  std::vector<Item> items_;
  std::optional<world::BoxTree> tree_;
};

}  // namespace farfield::reference
