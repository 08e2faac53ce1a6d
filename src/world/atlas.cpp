#include "world/atlas.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace farfield::world {

Result<AtlasLayout> atlasLayoutNamed(std::string_view name) {
  const auto found = std::ranges::find(kAtlasLayoutNames, name);
  if (found != kAtlasLayoutNames.end()) return AtlasLayout(found - kAtlasLayoutNames.begin());
  return fail("there is no layout '", name, "'. Use hemi-octahedral, octahedral, azimuth-elevation or ring");
}

AtlasGrid AtlasGrid::of(AtlasLayout layout) {
  // The octahedral layout has level views only with an odd count.
  constexpr std::array kFrames{12, 13, 16, 24};
  return {.layout = layout, .frames = kFrames[size_t(layout)]};
}

int AtlasGrid::tileCount() const {
  if (layout == AtlasLayout::Ring) return frames + 1;
  return frames * (layout == AtlasLayout::AzimuthElevation ? rows : frames);
}

ivec2 AtlasGrid::cells() const {
  const int columns = layout == AtlasLayout::Ring ? int(std::ceil(std::sqrt(tileCount()))) : frames;
  return {columns, divideRoundingUp(tileCount(), columns)};
}

Status AtlasGrid::check(int tilePixels) const {
  if (size_t(layout) >= kAtlasLayoutNames.size()) return fail("the impostor's layout is unknown");
  if (frames < 3 || frames > 64) return fail("an impostor needs 3 to 64 frames, not ", frames);
  if (rows < 1 || rows > 63) return fail("an impostor needs 1 to 63 rows, not ", rows);
  if (tilePixels < kMinTilePixels || tilePixels > 1024 || !std::has_single_bit(unsigned(tilePixels))) {
    return fail("an impostor's tile size must be a power of two from 16 to 1024, so that mips never mix tiles, not ",
                tilePixels);
  }
  const ivec2 size = cells() * tilePixels;
  if (std::max(size.x, size.y) > kMaxAtlasPixels) {
    return fail("the atlas would be ", size.x, " x ", size.y, " pixels, and the limit is ", kMaxAtlasPixels,
                " a side. Use fewer frames or smaller tiles");
  }
  return {};
}

TileOutline Atlas::outline(int tile) const {
  TileOutline result;
  std::memcpy(static_cast<void*>(&result), &outlines[size_t(tile) * sizeof result], sizeof result);
  return result;
}

Status Atlas::check() const {
  if (levels.empty() || levels[0].tilePixels != kMinTilePixels) return fail("the impostor lacks its smallest atlas");
  for (size_t i = 0; i < levels.size(); ++i) {
    const AtlasLevel& level = levels[i];
    FF_CHECK(grid.check(level.tilePixels));
    if (level.tilePixels != kMinTilePixels << i || !level.color || !level.normal || !level.shape) {
      return fail("the impostor lacks one of its atlases");
    }
  }
  if (radius <= 0 || solidity < 0 || solidity > 1 ||
      outlines.size() != size_t(grid.tileCount()) * sizeof(TileOutline) || silhouettes.size() != kSilhouetteRows) {
    return fail("the impostor's description is damaged");
  }
  return {};
}

}  // namespace farfield::world
