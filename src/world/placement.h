#pragma once

#include "world/manifest.h"
#include "world/surface.h"

namespace farfield::world {

/// In metres: a plant that is lower stops nothing.
constexpr double kLowestTrunk = 1;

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

/// Appends the listed ones among them. False while one cannot be told.
bool addListedTrees(const Manifest& manifest, Surface& surface, TreeListSource& lists, const Region& region,
                    std::vector<Tree>& trees);

/// Appends the trees of one list cell that `keep` accepts, standing on the ground as Surface::at gives it at that
/// resolution. False while the cell or a tile is not at hand.
bool rootListedTrees(const Manifest& manifest, Surface& surface, TreeListSource& lists, ivec2 cell, double resolution,
                     const std::function<bool(const Tree&)>& keep, std::vector<Tree>& trees);

struct TreeCount {
  uint64_t trees = 0;
  /// False when the world is so large that only a sample of it was counted.
  bool exact = true;
};

/// The surface's tiles must be at hand when asked for.
TreeCount countTrees(const Manifest& manifest, Surface& surface, TreeListSource& lists);

}  // namespace farfield::world
