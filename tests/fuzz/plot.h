#pragma once

#include "world/manifest.h"
#include "world/surface.h"

namespace farfield::test {

/// A slope with the grid and the names of tests/fixtures/source.
struct Plot final : world::TileSource {
  Plot() {
    manifest.terrain.heights = {
        .samples = {9, 7}, .origin = {-40, -30}, .spacing = dvec2(10), .tileCells = 32, .tiles = {{}}};
    manifest.terrain.georeference = world::Georeference{.centre = {3, 0}};
    manifest.layers = {{.name = "turf"}, {.name = "paving", .paving = true}};
    manifest.species = {{.name = "planted"}, {.name = "surveyed"}};
    manifest.props = {{.name = "hut", .whole = {vec3(-2), vec3(2)}}};
    for (int i = 0; i < slope->side * slope->side; ++i) slope->values.push_back(float(100 + i % slope->side));
  }

  std::shared_ptr<const world::Tile> tile(const world::Pyramid& /*pyramid*/, world::TileKey /*key*/) override {
    return slope;
  }

  world::Manifest manifest;
  std::shared_ptr<world::Tile> slope = std::make_shared<world::Tile>(35);
};

}  // namespace farfield::test
