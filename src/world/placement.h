#pragma once

#include "world/manifest.h"
#include "world/surface.h"

namespace farfield::world {

/// Where the cells of a tree list come from.
class TreeListSource {
 public:
  virtual ~TreeListSource() = default;
  /// The cell's decoded trees. Null while they are not at hand; asking makes them come.
  virtual std::shared_ptr<const std::vector<Tree>> listedTrees(ivec2 cell) = 0;
};

/// Every tree whose trunk stands in the region, low edges included, high ones not; the same on every platform. Gives
/// nothing while a tile or list cell that it needs is not at hand.
std::optional<std::vector<Tree>> treesIn(const Manifest& manifest, Surface& surface, TreeListSource& lists,
                                         const Region& region);

struct TreeCount {
  uint64_t trees = 0;
  /// False when the world is so large that only a sample of it was counted.
  bool exact = true;
};

/// The surface's tiles must be at hand when asked for.
TreeCount countTrees(const Manifest& manifest, Surface& surface);

}  // namespace farfield::world
