#include "builder/file_count.h"

#include <algorithm>

#include "builder/terrain/file_limit.h"

namespace farfield::builder {
namespace {

/// The viewer, the labs, the manifest and the sky, with some to spare.
constexpr int kFixedFiles = 64;

Result<world::TreeList> withJoinedCells(const world::TreeList& list, size_t speciesCount, SiteWriter& site) {
  world::TreeList joined{list.origin, 2 * list.cellSize, (list.cellCount + 1) / 2};
  for (int i = 0; i < joined.cellCount.x * joined.cellCount.y; ++i) {
    const ivec2 cell(i % joined.cellCount.x, i / joined.cellCount.x);
    std::vector<world::Tree> trees;
    for (const ivec2 corner : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)}) {
      const ivec2 part = 2 * cell + corner;
      if (part.x == list.cellCount.x || part.y == list.cellCount.y) continue;
      const world::FileRef& file = list.cells[size_t(part.y) * size_t(list.cellCount.x) + size_t(part.x)].file;
      if (!file) continue;
      FF_TRY(const Bytes bytes, site.read(file));
      FF_TRY(const auto more, world::decodeTrees(bytes, list.regionOf(part), speciesCount));
      trees.insert(trees.end(), more.begin(), more.end());
    }
    world::TreeListCell& made = joined.cells.emplace_back(world::FileRef(), uint32_t(trees.size()));
    if (trees.empty()) continue;
    FF_TRY(made.file, site.add(world::encodeTrees(trees, joined.regionOf(cell))));
  }
  return joined;
}

}  // namespace

int expectedFilesBesideTiles(const Recipe& recipe) {
  // Three maps in two sizes; a model, and three maps in four sizes. Of each, the starter set has seven.
  constexpr size_t kPerMaterial = 6, kPerSpecies = 13, kStarters = 7, kPerProp = 7;
  return kFixedFiles + int(kPerMaterial * std::max(recipe.materials.size(), kStarters) +
                           kPerSpecies * std::max(recipe.species.size(), kStarters) + kPerProp * recipe.props.size());
}

int filesBesideTiles(const world::Manifest& manifest) {
  return kFixedFiles +
         int(world::filesOf({.layers = manifest.layers, .species = manifest.species, .props = manifest.props}).size());
}

Result<world::TreeList> inFewerFiles(world::TreeList list, int files, size_t speciesCount, SiteWriter& site) {
  const auto holdsTrees = [](const world::TreeListCell& cell) { return cell.count > 0; };
  while (std::ranges::count_if(list.cells, holdsTrees) > std::max(files, 1)) {
    FF_TRY(list, withJoinedCells(list, speciesCount, site));
  }
  return list;
}

void reportFileCount(const std::filesystem::path& folder, const world::Terrain& terrain, const Progress& progress) {
  namespace fs = std::filesystem;
  int files = 0;
  uintmax_t bytes = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    if (entry->path().filename() == ".git") entry.disable_recursion_pending();
    if (!entry->is_regular_file(error)) continue;
    ++files;
    bytes += entry->file_size(error);
  }
  const bool tooMany = files > mostFiles(terrain.heights.samples);
  progress.note(concat("The site has ", files, " files, ", std::ceil(double(bytes) / 1e5) / 10, " MB in all.",
                       tooMany ? " itch.io takes 1000 files, and Cloudflare Pages 20000." : ""));
}

}  // namespace farfield::builder
