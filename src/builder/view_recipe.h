#pragma once

#include "world/manifest.h"
#include "world/surface.h"

namespace farfield::builder {

/// A point of world.toml: [x, y, z], or a table with a longitude and a latitude.
struct PositionRecipe {
  dvec3 metres{0};
  std::optional<double> lon, lat;
  /// With those: its elevation, or its height over the ground.
  std::optional<double> y, above;

  void fields(auto&& field) {
    field("lon", lon);
    field("lat", lat);
    field("y", y);
    field("above", above);
  }
};

/// The [start] table, or one of [[tour]].
struct ViewRecipe {
  PositionRecipe eye, at;

  void fields(auto&& field) {
    field("eye", eye);
    field("at", at);
  }
};

ViewRecipe viewRecipeOf(const world::Viewpoint& view);
std::vector<ViewRecipe> tourRecipeOf(std::span<const world::Viewpoint> tour);

/// Sets the manifest's tour, and its start if there is one.
Status placeViews(const std::optional<ViewRecipe>& start, std::span<const ViewRecipe> tour, world::Surface surface,
                  world::Manifest& manifest);

}  // namespace farfield::builder
