#include "world/pyramid.h"

namespace farfield::world {

int Pyramid::levels() const {
  int level = 0;
  while (tileCount(level) != ivec2(1)) ++level;
  return level + 1;
}

size_t Pyramid::indexOf(TileKey key) const {
  size_t index = size_t(key.at.y) * size_t(tileCount(key.level).x) + size_t(key.at.x);
  for (int level = 0; level < key.level; ++level) index += size_t(tileCount(level).x) * size_t(tileCount(level).y);
  return index;
}

}  // namespace farfield::world
