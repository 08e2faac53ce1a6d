#pragma once

#include "builder/terrain/terrain_recipe.h"
#include "import/raster/grid.h"
#include "world/pyramid.h"

namespace farfield::builder {

/// The field at the pyramid's level-0 samples. Values are clamped to `range`.
inline import::Grid gridOfField(const Field& field, const world::Pyramid& pyramid, vec2 range) {
  return {pyramid.samples, [=](const import::Window& window) -> Result<import::Samples> {
            import::Samples samples(window.size());
            FF_CHECK(import::forEachInParallel(samples.size.y, [&](int y) {
              for (int x = 0; x < samples.size.x; ++x) {
                const float value = field.at(pyramid.origin + dvec2(window.first + ivec2(x, y)) * pyramid.spacing);
                samples.at(x, y) = std::isnan(value) ? 0 : glm::clamp(value, range.x, range.y);
              }
              return Status();
            }));
            return samples;
          }};
}

}  // namespace farfield::builder
