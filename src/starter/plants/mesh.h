#pragma once

#include <span>

#include "starter/plants/skins.h"
#include "world/model.h"

namespace farfield::starter {

constexpr vec3 kUp(0, 1, 0);

inline vec3 level(float angle) { return {std::cos(angle), 0, std::sin(angle)}; }

/// A cross-section of a trunk or a limb.
struct Ring {
  vec3 centre{0};
  float radius = 0;
  vec3 tint{1};
};

/// One spray of foliage.
struct Card {
  vec3 base{0};
  /// From its base to its tip.
  vec3 reach{0};
  /// Roughly where its upper side faces.
  vec3 facing = kUp;
  /// Out of the mass of foliage that it is part of. Its normals lean that way, so that the mass is lit as a whole.
  vec3 outwards = kUp;
  vec3 tint{1};
};

/// Triangles of one texture.
class Mesh {
 public:
  void addLimb(std::span<const Ring> rings, int sides);
  void addCard(const Card& card);
  /// Rows of `columns` vertices. Seen from the front with the first row at the bottom, they run to the right.
  void addGrid(std::span<const world::Vertex> vertices, uint32_t columns);

  /// Adds it to the model's one level, with the canvas as its material's images.
  Status addTo(world::Model& model, const Canvas& canvas, world::ModelMaterial material) const;

 private:
  std::vector<world::Vertex> vertices_;
  std::vector<uint32_t> indices_;
};

/// For world::Vertex::color. Channels are cut off at one.
Rgba encodeColor(vec3 linear);

/// A tree or a bush before it has textures.
struct Plant {
  Mesh wood, foliage;

  [[nodiscard]] Result<world::Model> dressed(const Canvas& bark, const Spray& spray) const;
  [[nodiscard]] Result<world::Model> dressed(const Canvas& bark, const Canvas& leaves, float translucency) const;
};

/// A trunk with a flared foot that wanders by `crookedness` metres.
struct Trunk {
  float height = 0, radius = 0, crookedness = 0;
  vec3 footTint{1}, topTint{1};
  /// The share of its girth that it has lost at its top, where one that forks keeps some; and that its foot gains.
  float taper = 1, flare = 0.6f;

  [[nodiscard]] Ring at(float y) const;
  void addTo(Mesh& wood) const;
};

}  // namespace farfield::starter
