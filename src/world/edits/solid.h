#pragma once

#include <string>
#include <variant>

#include "world/edits/shape.h"

/// What stands on the ground and is no plant. The ground's height takes no account of it.
namespace farfield::world {

/// One arch of a bridge, from the middle of a pier to the middle of the next.
struct Bay {
  /// The road's centre line over it, its half width, and its material as in Shape.
  std::vector<ShapePoint> deck;
  float halfWidth = 0;
  int material = -1;
  /// Heights: of the foundations, of where the arch leaves its piers, and of its underside's highest point.
  float foot = 0, springing = 0, crown = 0;
  /// The metres of solid masonry at its start and at its end.
  vec2 piers{0};
  /// The bridge ends there.
  bool first = false, last = false;

  bool operator==(const Bay&) const = default;
};

constexpr double kRotationStep = 0x1p-15, kStretchStep = 0x1p-20;

/// One copy of a model.
struct Prop {
  /// An index into Manifest::props.
  uint32_t model = 0;
  /// A quaternion, as in glTF; and the metres of a unit along each of the model's axes.
  vec4 rotation{0, 0, 0, 1};
  vec3 scale{1};
  /// Plants keep off it.
  bool clears = true;

  bool operator==(const Prop&) const = default;
  /// From the model's space to offsets in the world.
  [[nodiscard]] mat3 axes() const;
};

/// Upright walls under a roof. Its own axes run along its ridge and to the right of that, from the middle of its box at
/// the height of its eaves.
struct House {
  enum class Roof : uint8_t { Tiles, Slate, Flat };

  Roof roof = Roof::Tiles;
  /// Nearly a unit vector.
  vec2 ridge{1, 0};
  /// With the ground's height at each. Their order turns from the ridge to its right.
  std::vector<vec3> corners;

  bool operator==(const House&) const = default;
  /// Its half lengths, and in y how far its lowest ground is under its eaves.
  [[nodiscard]] vec3 reach() const;
};

constexpr size_t kMostHouseCorners = 500;
/// In metres: how far a ridge may be above the eaves, and how far walls go into the ground.
constexpr float kHighestRoof = 4, kFoundation = 2.5f;

struct Solid {
  /// Of its feature.
  uint32_t order = 0;
  std::string id;
  /// The origin of its mesh, which reaches no farther than `radius` from there.
  dvec3 position{0};
  float radius = 0;
  std::variant<Bay, Prop, House> form;

  bool operator==(const Solid&) const = default;
  /// Null for another form.
  [[nodiscard]] const Bay* bay() const { return std::get_if<Bay>(&form); }
  [[nodiscard]] const Prop* prop() const { return std::get_if<Prop>(&form); }
  [[nodiscard]] const House* house() const { return std::get_if<House>(&form); }
};

/// Those whose positions lie in one tile of EditGrid::featureLevel, by the stages of their features and then by their
/// orders.
using SolidList = std::vector<Solid>;

constexpr float kLargestSolid = 2000;

}  // namespace farfield::world
