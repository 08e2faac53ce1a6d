// The result of sort.wgsl, for vertex shaders.
#include "forest/tree.wgsl"

var<storage> binStarts: array<u32, kBins + 1u>;
var<storage> sortedTrees: array<u32>;

struct SortedTree {
  tree: Tree,
  // The share of its pixels that the mesh shows, and not the card.
  fade: f32,
  // False for the surplus in the last batch of cards.
  present: bool,
}

fn sortedTree(firstBin: u32, bins: u32, place: u32) -> SortedTree {
  let slot = binStarts[firstBin] + place;
  let entry = sortedTrees[slot];
  return SortedTree(treeAt(entry & 0xffffffu), f32(entry >> 24u) / 255.0, slot < binStarts[firstBin + bins]);
}
