#include "world/ground_layer.h"

#include <bit>

namespace farfield::world {

Status GroundLayer::check() const {
  const auto outside = [](float value, float low, float high) { return !(value >= low && value <= high); };
  if (outside(tileSize.x, 0.01f, 1e5f) || outside(tileSize.y, 1e-4f, 1e7f)) {
    return fail("tile_size must be from 0.01 to 100000 metres");
  }
  if (outside(relief, 0, 1e3f) || outside(datum, -1e6f, 1e6f)) return fail("relief must be from 0 to 1000 metres");
  if (outside(border, 0, 4)) return fail("border must be from 0 to 4");
  if (outside(variation, 0, 4)) return fail("variation must be from 0 to 4");
  if (outside(coverDensity, 0, 1)) return fail("cover_density must be from 0 to 1");
  if (outside(meanHeight, 0, 1) || outside(flatness, 0, 1.001f)) return fail("the means of its maps are damaged");
  int coarser = kMinGroundMapSize - 1;
  for (const GroundMapFiles& files : maps) {
    if (files.size <= coarser || files.size > kMaxGroundMapSize || !std::has_single_bit(unsigned(files.size)) ||
        !files.color || !files.finish || !files.relief) {
      return fail("its list of maps is damaged");
    }
    coarser = files.size;
  }
  return {};
}

}  // namespace farfield::world
