#include "builder/species/tree_cells.h"

#include <algorithm>
#include <fstream>
#include <ranges>

#include "builder/species/listed_trees.h"
#include "core/hash.h"
#include "core/image.h"
#include "import/trees/inventory.h"
#include "import/vector/stored_vectors.h"

namespace farfield::builder {
namespace {

/// Raise it when the same inputs give other cells, so that earlier builds are not reused.
constexpr int kTreeListRevision = 3;
/// A full cell is a download of about 150 KB, and every cell is an entry in the manifest.
constexpr uint32_t kTreesPerCell = 16384;
constexpr int64_t kMaxListCells = 65536;
/// Density is kept no finer than a few crowns, nor than this many samples across the world.
constexpr double kFinestDensityStep = 12, kMaxDensitySamples = 2048;

/// How one listed species looks from afar.
struct Stand {
  vec2 scale{1};
  float meanScale = 1;
  /// Where trees are densest, there is one in a square of this side.
  float spacing = 10;
  /// Samples of the density, in 255ths of the greatest.
  dvec2 origin{0};
  double step = 1;
  ivec2 size{0};
  Bytes density;

  [[nodiscard]] float densityAt(dvec2 position) const {
    const dvec2 at = (position - origin) / step;
    if (!Region{dvec2(0), dvec2(size - 1)}.contains(at)) return 0;
    const ivec2 corner = glm::min(ivec2(at), size - 2);
    const vec2 f(at - dvec2(corner));
    const auto value = [&](int x, int y) { return float(density[size_t(corner.y + y) * size.x + corner.x + x]) / 255; };
    return glm::mix(glm::mix(value(0, 0), value(1, 0), f.x), glm::mix(value(0, 1), value(1, 1), f.x), f.y);
  }

  void fields(auto&& field) {
    field("scale", scale);
    field("mean_scale", meanScale);
    field("spacing", spacing);
    field("origin", origin);
    field("step", step);
    field("size", size);
    field("density", density);
  }
};

struct BuiltTreeList {
  world::TreeList list;
  /// One for each species; that of one with no listed tree has no samples.
  std::vector<Stand> stands;
  std::vector<std::string> notes;

  void fields(auto&& field) {
    field("list", list);
    field("stands", stands);
    field("notes", notes);
  }
};

using Trees = std::deque<ListedTree>;

Region boundsOf(auto&& trees) {
  Region bounds{dvec2(INFINITY), dvec2(-INFINITY)};
  for (const ListedTree& tree : trees) {
    bounds = {glm::min(bounds.low, tree.position()), glm::max(bounds.high, tree.position())};
  }
  return bounds;
}

/// `step` is that of its density samples.
Stand standOf(const Trees& all, uint32_t species, double step) {
  auto trees = all | std::views::filter([&](const ListedTree& tree) { return tree.species == species; });
  if (trees.empty()) return {};
  const Region bounds = boundsOf(trees);
  Stand stand{.scale = {INFINITY, 0}, .origin = (glm::floor(bounds.low / step) - 1.0) * step, .step = step};
  stand.size = ivec2((bounds.high - stand.origin) / step) + 3;

  Raster<float> counts(stand.size);
  double squares = 0, count = 0;
  for (const ListedTree& tree : trees) {
    const dvec2 at = (tree.position() - stand.origin) / step;
    const vec2 f = glm::fract(at);
    for (const ivec2 corner : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)}) {
      const vec2 weight = glm::mix(1.0f - f, f, vec2(corner));
      counts.at(int(at.x) + corner.x, int(at.y) + corner.y) += weight.x * weight.y;
    }
    stand.scale = {std::min(stand.scale.x, tree.scale), std::max(stand.scale.y, tree.scale)};
    squares += tree.scale * tree.scale;
    ++count;
  }
  stand.meanScale = float(std::sqrt(squares / count));
  // Many rows at one spot, as when a plot's trees all have its centre, must not turn the rest to zero.
  const float greatest = std::min(std::ranges::max(counts.pixels), float(step * step));
  stand.spacing = float(step) / std::sqrt(greatest);
  for (const float value : counts.pixels)
    stand.density.push_back(uint8_t(std::lround(255 * std::min(value / greatest, 1.0f))));
  return stand;
}

world::TreeList gridOver(const Region& bounds, double cellSize) {
  const dvec2 origin = glm::floor(bounds.low / cellSize) * cellSize;
  return {origin, cellSize, ivec2((bounds.high - origin) / cellSize) + 1};
}

size_t cellIndexOf(const world::TreeList& list, const ListedTree& tree) {
  const ivec2 cell((tree.position() - list.origin) / list.cellSize);
  return size_t(cell.y) * size_t(list.cellCount.x) + size_t(cell.x);
}

/// The largest cells that are small enough, with their counts.
world::TreeList chooseCells(const Trees& trees) {
  const Region bounds = boundsOf(trees);
  const auto cellsAt = [&](double size) {
    const ivec2 count = gridOver(bounds, size).cellCount;
    return int64_t(count.x) * count.y;
  };
  double size = 2048;
  while (cellsAt(size) > kMaxListCells) size *= 2;
  for (;; size /= 2) {
    world::TreeList list = gridOver(bounds, size);
    list.cells.resize(size_t(cellsAt(size)));
    uint32_t fullest = 0;
    for (const ListedTree& tree : trees) fullest = std::max(fullest, ++list.cells[cellIndexOf(list, tree)].count);
    if (fullest <= kTreesPerCell || size <= 32 || cellsAt(size / 2) > kMaxListCells) return list;
  }
}

Result<world::TreeList> writeCells(const Trees& trees, SiteWriter& site) {
  world::TreeList list = chooseCells(trees);
  std::vector<std::vector<uint32_t>> members(list.cells.size());
  for (size_t i = 0; i < members.size(); ++i) members[i].reserve(list.cells[i].count);
  for (uint32_t i = 0; i < trees.size(); ++i) members[cellIndexOf(list, trees[i])].push_back(i);

  for (size_t i = 0; i < members.size(); ++i) {
    if (members[i].empty()) continue;
    std::vector<world::Tree> cell;
    for (const uint32_t index : members[i]) {
      const ListedTree& tree = trees[index];
      const dvec2 at = tree.position();
      cell.push_back({{at.x, 0, at.y}, tree.yaw, tree.scale, unitFromHash(hashCell(tree.at, 2)), tree.species});
    }
    // In rows, differences are small, and the order of the inventory does not matter.
    std::ranges::sort(cell, {}, [](const world::Tree& t) { return std::tie(t.position.z, t.position.x, t.species); });
    const Region region = list.regionOf({int(i) % list.cellCount.x, int(i) / list.cellCount.x});
    FF_TRY(list.cells[i].file, site.add(world::encodeTrees(cell, region)));
  }
  return list;
}

uint64_t keyOfTreeList(std::span<const SpeciesRecipe> recipes, const world::Terrain& terrain) {
  const Region extent = terrain.heights.extent();
  std::string options = concat("tree list ", kTreeListRevision, " ", extent.high.x, " ", extent.high.y);
  const auto files = inventoriesOf(recipes);
  for (const SpeciesRecipe& recipe : recipes) {
    const auto file = std::ranges::find(files, recipe.points) - files.begin();
    options += concat("\n", recipe.species.name, "\n", file, recipe.points.filename().string(), "\n", recipe.crs, "\n",
                      recipe.points.empty() ? 0 : recipe.species.height);
    for (const std::string& code : recipe.codes) options += "\n" + code;
    const Bytes columns = world::encodeRecord(recipe.listing.columns);
    options += concat("\n", recipe.listing.layer, "\n", hashBytes(columns));
  }
  uint64_t key = hashBytes(Bytes(options.begin(), options.end()), bool(terrain.georeference));
  if (terrain.georeference) key = hashBytes(world::encodeRecord(*terrain.georeference), key);
  if (const auto& centre = terrain.sourceCentre)
    key = hashBytes(std::span(reinterpret_cast<const uint8_t*>(&*centre), sizeof(dvec2)), key);

  Bytes block(1 << 20);
  for (const std::filesystem::path& file : files) {
    for (const std::filesystem::path& part : import::filesOfVectors(file)) {
      for (std::ifstream stream(part, std::ios::binary); stream;) {
        stream.read(reinterpret_cast<char*>(block.data()), std::streamsize(block.size()));
        key = hashBytes(std::span(block).first(size_t(stream.gcount())), key);
      }
    }
  }
  return key;
}

void describeFromAfar(SpeciesRecipe& recipe, const Stand& stand, uint64_t key) {
  world::Species& species = recipe.species;
  species.listed = true;
  species.scale = stand.scale;
  species.meanScale = stand.meanScale;
  species.density = stand.density.empty() ? 0 : 1;
  species.treeLine = species.clumping = 0;
  recipe.spacing = stand.spacing;
  recipe.rule = {};
  if (stand.density.empty()) return;
  const auto shared = std::make_shared<Stand>(stand);
  recipe.rule.mask = {.generated = {[shared](dvec2 at) { return shared->densityAt(at); }, stand.step, key}};
}

}  // namespace

Result<world::TreeList> buildTreeList(std::span<SpeciesRecipe> recipes, const world::Terrain& terrain, SiteWriter& site,
                                      const Progress& progress) {
  if (inventoriesOf(recipes).empty()) return world::TreeList{};
  const auto make = [&]() -> Result<BuiltTreeList> {
    FF_TRY(const ListedTrees listed, readListedTrees(recipes, terrain, progress));
    BuiltTreeList built{.notes = listed.notes};
    FF_TRY(built.list, writeCells(listed.trees, site));
    const dvec2 size = terrain.heights.extent().size();
    const double step = std::max(kFinestDensityStep, std::max(size.x, size.y) / kMaxDensitySamples);
    for (uint32_t i = 0; i < recipes.size(); ++i) built.stands.push_back(standOf(listed.trees, i, step));
    return built;
  };
  const uint64_t key = keyOfTreeList(recipes, terrain);
  FF_TRY(const BuiltTreeList built, site.cached<BuiltTreeList>(key, make));

  for (const std::string& note : built.notes) progress.note(note);
  for (size_t i = 0; i < recipes.size(); ++i) {
    if (recipes[i].points.empty()) continue;
    const std::string& name = recipes[i].species.name;
    if (!recipes[i].rule.isEmpty()) progress.note(concat("Species ", name, ": its list places it, not its rule"));
    if (built.stands[i].density.empty()) progress.note(concat("Species ", name, ": its list has no tree of it"));
    describeFromAfar(recipes[i], built.stands[i], key + 1 + i);
  }
  return built.list;
}

}  // namespace farfield::builder
