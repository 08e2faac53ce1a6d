#pragma once

#include "builder/site_writer.h"
#include "gpu/device.h"
#include "world/model.h"

namespace farfield::builder {

struct AtlasRecipe {
  /// One of world::kAtlasLayoutNames.
  std::string layout = "hemi-octahedral";
  /// See world::AtlasGrid. Without them, the layout's usual grid is taken.
  std::optional<int> frames, rows;
  int tileSize = 128;

  [[nodiscard]] Result<world::AtlasGrid> grid() const;

  void fields(auto&& field) {
    field("layout", layout);
    field("frames", frames);
    field("rows", rows);
    field("tile_size", tileSize);
  }
};

/// Bakes a model's impostor and adds its files to the site. It also sets the occlusion of the model's vertices.
Result<world::Atlas> bakeAtlas(gpu::Device& device, world::Model& model, const AtlasRecipe& recipe, SiteWriter& writer);

}  // namespace farfield::builder
