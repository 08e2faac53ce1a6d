#include "builder/water/cell_grid.h"

#include "import/parallel.h"
#include "world/water.h"

namespace farfield::builder {

CellGrid::CellGrid(const world::Surface& surface, const world::Climate& climate) : heights_(surface.terrain().heights) {
  // These bound the memory, and keep furrows and kerbs from steering a stream.
  constexpr double kMostCells = 3.3e6, kNarrowestCell = 4;
  const auto size = [&] { return ((heights_.samples - 1) >> shift_) + 1; };
  while ((double(size().x) * size().y > kMostCells || width() < kNarrowestCell) &&
         (2 << shift_) <= std::min(heights_.tileCells, 256))
    ++shift_;
  cells_ = Raster<Cell>(size(), Cell());
  // The largest worlds are read from a coarser level, which still gives a cell 16 samples or more.
  constexpr double kMostSamples = 1e8;
  int level = 0;
  while (double(heights_.samples.x >> level) * (heights_.samples.y >> level) > kMostSamples && level + 2 < shift_)
    ++level;
  const ivec2 tiles = heights_.tileCount(level);
  import::parallelFor(tiles.x * tiles.y, [&](int i) { read(surface, climate, {level, {i % tiles.x, i / tiles.x}}); });
  const bool whole =
      std::ranges::all_of(cells_.pixels, [](const Cell& cell) { return cell.low == std::floor(cell.low); });
  heightStep_ = std::max(float(heights_.step), whole ? 1.0f : 0.0f);
}

void CellGrid::read(const world::Surface& surface, const world::Climate& climate, world::TileKey tile) {
  const int side = heights_.tileCells << tile.level;
  const ivec2 corner = tile.at * side, last(glm::equal(tile.at + 1, heights_.tileCount(tile.level)));
  const world::Box own{corner, glm::min(corner + side + last, heights_.samples)};
  const auto samples = surface.tiles().tile(heights_, tile);
  world::Box{ivec2(0), ((own.size() - 1) >> tile.level) + 1}.forEach([&](ivec2 sample) {
    const float height = samples ? samples->at(sample.x, sample.y) : 0;
    const ivec2 at = corner + (sample << tile.level);
    Cell& cell = cells_.at(at.x >> shift_, at.y >> shift_);
    if (height < cell.low) cell = {height, cell.high, at & ((1 << shift_) - 1)};
    cell.high = std::max(cell.high, height);
  });
  world::Surface masks = surface;
  own.coarsened(shift_).forEach([&](ivec2 at) {
    Cell& cell = cells_.at(at.x, at.y);
    cell.sea =
        cell.low < climate.waterLevel.value_or(-INFINITY) && world::isDryLand(climate, masks, lowestIn(at)) == false;
  });
}

}  // namespace farfield::builder
