#pragma once

#include <limits>
#include <memory>
#include <optional>

#include "world/model.h"

namespace farfield::reference {

/// In the model's space. Distances count in lengths of `direction`.
struct ModelRay {
  vec3 origin{0}, direction{0, 0, -1};
  float from = 0, to = std::numeric_limits<float>::infinity();
};

struct ModelHit {
  float distance = 0;
  uint32_t triangle = 0;
  /// The weights of the triangle's second and third corner.
  vec2 weights{0};
  bool fromBehind = false;
};

struct ModelSurface {
  /// Linear.
  vec3 albedo{1};
  /// With the normal map. As glTF says, it is reversed on the back of a two-sided triangle.
  vec3 normal{0, 1, 0};
  /// Of the flat triangle, on the side that the ray came from.
  vec3 faceNormal{0, 1, 0};
  float roughness = 1, translucency = 0, metal = 0;
  vec3 emission{0};
};

/// Traces rays against a model's full mesh, with its images at full resolution. Any thread may use it.
class ModelTracer {
 public:
  static Result<ModelTracer> of(const world::Model& model);

  /// The nearest point that passes the alpha test. One-sided triangles are not seen from behind.
  [[nodiscard]] std::optional<ModelHit> trace(const ModelRay& ray) const;
  [[nodiscard]] ModelSurface surfaceAt(const ModelHit& hit) const;
  /// Whether light is stopped, by either side of a triangle.
  [[nodiscard]] bool blocks(const ModelRay& ray) const;

  /// The mesh lies between `bottom` and `top`, and within `radius` of the Y axis.
  struct Bounds {
    float bottom = 0, top = 0, radius = 0;
  };
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }

 private:
  struct Mesh;

  std::shared_ptr<const Mesh> mesh_;
  Bounds bounds_;
};

}  // namespace farfield::reference
