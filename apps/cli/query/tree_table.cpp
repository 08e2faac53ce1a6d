#include "cli/query/tree_table.h"

#include <atomic>

#include <tbb/parallel_for.h>

#include "cli/query/number_lines.h"

namespace farfield::cli {
namespace {

constexpr size_t kMaxExportedTrees = 10'000'000;
/// Of the grids on which trees are placed: each cell takes time, whether or not a tree stands in it.
constexpr double kMaxSearchedCells = 4e8;

/// Quoted where it must be. An apostrophe keeps a spreadsheet from running it as a formula.
std::string csvCell(std::string text) {
  const size_t start = text.find_first_not_of(" \t\r\n");
  if (start != std::string::npos && std::string_view("=+-@").find(text[start]) != std::string_view::npos)
    text.insert(0, "'");
  if (text.find_first_of("\",;\t\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string rowsOf(std::span<const world::Tree> trees, const world::Manifest& manifest) {
  std::string rows;
  for (const world::Tree& tree : trees) {
    const world::Species& species = manifest.species[tree.species];
    appendNumbers(rows, {tree.position.x, tree.position.y, tree.position.z}, 3);
    rows += concat(",", csvCell(species.name), ",");
    appendNumbers(rows, {species.height * tree.scale, glm::degrees(tree.yaw)}, 2);
    if (const auto& place = manifest.terrain.georeference) {
      const dvec2 lonLat = place->lonLatOf(xz(tree.position));
      appendNumbers(rows += ',', {lonLat.x, lonLat.y}, 8);
    }
    rows += '\n';
  }
  return rows;
}

Error tooManyTrees() {
  return fail("the region is too large for one table of at most ", kMaxExportedTrees,
              " trees. Give a smaller --region.");
}

}  // namespace

Result<TreeTable> tableOfTrees(stream::SiteFolder& site, const Region& region) {
  const world::Manifest& manifest = site.manifest();
  double cellsPerSquareMetre = 0;
  for (const world::Species& species : manifest.species) {
    if (!species.listed) cellsPerSquareMetre = std::max(cellsPerSquareMetre, 1.0 / (species.spacing * species.spacing));
  }
  const double cells = cellsPerSquareMetre * region.size().x * region.size().y;
  if (cells > kMaxSearchedCells) return tooManyTrees();

  const auto side = int(std::sqrt(cells) / 256) + 1;
  const auto corner = [&](int x, int y) { return glm::mix(region.low, region.high, dvec2(x, y) / double(side)); };
  std::vector<std::string> blocks(size_t(side) * size_t(side));
  std::atomic<size_t> count = 0;
  tbb::parallel_for(0, side * side, [&](int block) {
    if (count > kMaxExportedTrees) return;
    world::Surface surface = site.surface();
    const int x = block % side, y = block / side;
    const auto trees = world::treesIn(manifest, surface, site, {corner(x, y), corner(x + 1, y + 1)});
    if (!trees) return;
    count += trees->size();
    if (count <= kMaxExportedTrees) blocks[size_t(block)] = rowsOf(*trees, manifest);
  });
  FF_CHECK(site.status());
  if (count > kMaxExportedTrees) return tooManyTrees();
  TreeTable table{concat("x,y,z,species,height,yaw", manifest.terrain.georeference ? ",lon,lat\n" : "\n"), count};
  for (std::string& block : blocks) table.csv += std::exchange(block, {});
  return table;
}

}  // namespace farfield::cli
