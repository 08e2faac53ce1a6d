#include "builder/impostor/impostor.h"

#include <algorithm>

#include "builder/impostor/level_files.h"
#include "impostor/native/bake_now.h"

namespace farfield::builder {

Result<world::AtlasGrid> AtlasRecipe::grid() const {
  FF_TRY(const world::AtlasLayout named, world::atlasLayoutNamed(layout));
  world::AtlasGrid result = world::AtlasGrid::of(named);
  result.frames = frames.value_or(result.frames);
  result.rows = rows.value_or(result.rows);
  FF_CHECK(result.check(tileSize));
  return result;
}

Result<world::Atlas> bakeAtlas(gpu::Device& device, world::Model& model, const AtlasRecipe& recipe,
                               SiteWriter& writer) {
  FF_TRY(const world::AtlasGrid grid, recipe.grid());
  FF_TRY(impostor::Baked baked, impostor::bakeNow(device, model, {.grid = grid, .tilePixels = recipe.tileSize}));
  for (impostor::AtlasMaps maps = std::move(baked.maps); maps.tilePixels >= world::kMinTilePixels;) {
    impostor::AtlasMaps half = impostor::halved(maps);
    FF_TRY(const LevelFiles files, encodeLevel(maps, half.shape));
    world::AtlasLevel& level = baked.atlas.levels.emplace_back(maps.tilePixels);
    FF_TRY(level.color, writer.add(files.color));
    FF_TRY(level.normal, writer.add(files.normal));
    FF_TRY(level.shape, writer.add(files.shape));
    maps = std::move(half);
  }
  std::ranges::reverse(baked.atlas.levels);
  return baked.atlas;
}

}  // namespace farfield::builder
