#pragma once

#include "builder/recipe.h"

namespace farfield::builder {

/// Builds the whole site, reusing what earlier builds left in the folder and what shards left in `shardFolders`.
/// On failure, the site that was there is still whole.
Result<world::Manifest> buildSite(Recipe recipe, const std::filesystem::path& folder, const Progress& progress = {},
                                  std::span<const std::filesystem::path> shardFolders = {});

/// Does one share of the work on the heights, and publishes nothing.
Status buildShard(const Recipe& recipe, Shard shard, const std::filesystem::path& folder,
                  const Progress& progress = {});

}  // namespace farfield::builder
