#include "world/edits/edit_tile.h"

namespace farfield::world {

std::shared_ptr<const EditTile> emptyEditTile() {
  static const auto kEmpty = std::make_shared<const EditTile>();
  return kEmpty;
}

}  // namespace farfield::world
