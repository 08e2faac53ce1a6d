#include "fuzz/require.h"
#include "world/tree_list.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace farfield;
  constexpr size_t kSpecies = 3;
  const Region cell{{-512, 0}, {0, 512}};
  const auto trees = world::decodeTrees({data, size}, cell, kSpecies);
  if (!trees) return 0;
  for (const world::Tree& tree : *trees) {
    test::require(tree.species < kSpecies && cell.contains(xz(tree.position)) && std::isfinite(tree.scale));
  }
  return 0;
}
