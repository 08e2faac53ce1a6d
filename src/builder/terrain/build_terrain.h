#pragma once

#include "builder/site_writer.h"
#include "builder/terrain/terrain_recipe.h"
#include "core/progress.h"

namespace farfield::builder {

/// Writes the tiles of the heights, masks and drape, on all cores and in bounded memory. It reuses what an earlier
/// build, a killed one or a shard has left in the site.
Result<world::Terrain> buildTerrain(const TerrainRecipe& recipe, std::span<const MaskRecipe> masks, SiteWriter& site,
                                    const Progress& progress);

/// Replaces the masks of a built terrain, for masks that depend on where the world lies. It leaves room in the site for
/// `otherFiles`.
Status buildMasks(world::Terrain& terrain, std::span<const MaskRecipe> masks, int otherFiles, SiteWriter& site,
                  const Progress& progress);

/// Writes one share of the height tiles and publishes nothing. Shards may write into one folder at once, or into
/// folders of their own, which SiteWriter::adopt gathers. `buildTerrain` then finds their work done.
Status buildTerrainShard(const TerrainRecipe& recipe, Shard shard, SiteWriter& site, const Progress& progress);

}  // namespace farfield::builder
