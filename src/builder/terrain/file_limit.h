#pragma once

#include "world/terrain.h"

namespace farfield::builder {

/// The most files of a site with so many heights. itch.io takes 1,000, and Cloudflare Pages 20,000.
int mostFiles(ivec2 heightSamples);

/// How many more files there is room for, beside the terrain's tiles so far and `otherFiles`.
int filesLeft(const world::Terrain& terrain, int otherFiles);

/// Takes the smallest tiles, from its own size up, of which the pyramid has at most `files`. Where even the largest are
/// too many, it takes those, and the result is false.
bool fitTiles(world::Pyramid& pyramid, int files);

/// What the heights and the drape leave for masks and listed trees.
constexpr int kFilesKeptForCover = 120;

}  // namespace farfield::builder
