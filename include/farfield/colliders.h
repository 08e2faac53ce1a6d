#pragma once

#include <span>

#include "farfield/world.h"

namespace farfield {

/// Something that moves in the host's physics. One with a number that is not finite is ignored.
struct Body {
  /// Metres, and metres a second.
  Vec3 position, velocity;
  /// How far it reaches from there, with any rays that it casts. At most 100 counts.
  double radius = 1;
};

/// A piece of the world that stands still: a trunk, or else a mesh.
struct Collider {
  enum class Kind { Ground, Trunk, Rock, Bridge, Prop, Building };

  /// Never used again for another.
  std::uint32_t id = 0;
  Kind kind = Kind::Ground;
  /// The name of its species or of its prop's model; and the id of its feature. Either may be empty.
  std::string name, feature;
  Vec3 position;
  /// A trunk is an upright cylinder that stands on `position`.
  double radius = 0, height = 0;
  /// X, Y and Z from `position`; and three indices for each triangle, counter-clockwise from the front.
  std::vector<float> vertices;
  std::vector<std::uint32_t> indices;
};

/// What the host must do to its physics before the next step.
struct ColliderChanges {
  std::vector<Collider> added;
  /// Ids, from earlier calls.
  std::vector<std::uint32_t> removed;
  /// Indices of the bodies whose surroundings are not all there yet. Hold them still.
  std::vector<std::uint32_t> waiting;
  /// Those whose surroundings an edit has just changed. Wake them, and lift any that are now under the ground.
  std::vector<std::uint32_t> disturbed;
};

/// Keeps a physics engine supplied with the ground, trunks, rocks, bridges and props around its bodies, as those move
/// and as the world is edited. It needs no GPU. Files come with World::update or Renderer::draw.
class Colliders {
 public:
  explicit Colliders(std::shared_ptr<World> world);
  ~Colliders();

  /// Call it before each step, of at most a tenth of a second. The bodies need not be the same as last time.
  ColliderChanges update(std::span<const Body> bodies);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farfield
