#pragma once

#include <optional>

#include "builder/terrain/terrain_recipe.h"
#include "world/rule.h"

namespace farfield::builder {

/// Something that is made in code instead of read from a file.
template <class T>
struct Generated {
  /// Must change whenever what `make` returns does: it is called only when the site holds nothing for this key.
  uint64_t key = 0;
  std::function<Result<T>()> make;

  explicit operator bool() const { return bool(make); }
};

/// The keys that say where a material lies or a species grows.
struct RuleRecipe {
  std::optional<vec2> altitude, slope;
  std::optional<MaskRecipe> mask;

  [[nodiscard]] bool isEmpty() const { return !altitude && !slope && !mask; }

  /// Adds its mask to `masks`, unless an equal one is there.
  [[nodiscard]] world::Rule resolve(std::vector<MaskRecipe>& masks) const;

  void fields(auto&& field) {
    field("altitude", altitude);
    field("slope", slope);
    field("mask", mask);
  }
};

}  // namespace farfield::builder
