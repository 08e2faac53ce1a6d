#include "import/raster/grid.h"

#include <algorithm>
#include <atomic>
#include <memory>

#include "import/parallel.h"

namespace farfield::import {

Status checkGridSize(dvec2 size) {
  constexpr double kMaxSide = 131'073, kMaxSamples = 65'537.0 * 65'537;
  if (size.x <= kMaxSide && size.y <= kMaxSide && size.x * size.y <= kMaxSamples) return checkRoomForGrid(size);
  return fail("the grid has ", size.x, " x ", size.y,
              " samples. The limit is 131073 on a side, and 65537 x 65537 in all. ",
              "Crop it, or resample it with gdalwarp.");
}

void copyOverlap(const Samples& from, ivec2 fromFirst, Samples& to, ivec2 toFirst) {
  const Window shared = Window{fromFirst, fromFirst + from.size}.within({toFirst, toFirst + to.size});
  if (shared.empty()) return;
  for (int y = shared.first.y; y < shared.end.y; ++y) {
    std::copy_n(&from.at(shared.first.x - fromFirst.x, y - fromFirst.y), shared.size().x,
                &to.at(shared.first.x - toFirst.x, y - toFirst.y));
  }
}

Grid gridInMemory(Samples samples) {
  const auto all = std::make_shared<const Samples>(std::move(samples));
  return {all->size, [all](const Window& window) {
            Samples part(window.size());
            copyOverlap(*all, {0, 0}, part, window.first);
            return part;
          }};
}

Grid adjusted(Grid grid, std::function<Status(Samples&)> change) {
  return {grid.size,
          [read = std::move(grid.read), change = std::move(change)](const Window& window) -> Result<Samples> {
            FF_TRY(Samples samples, read(window));
            FF_CHECK(change(samples));
            return samples;
          }};
}

Grid labelled(Grid grid, std::string label) {
  return {grid.size, [read = std::move(grid.read), label = std::move(label)](const Window& window) {
            Result<Samples> samples = read(window);
            if (!samples) samples = samples.error().in(label);
            return samples;
          }};
}

Grid combined(std::span<const Grid> three, std::function<float(vec3)> combine) {
  return {three[0].size,
          [grids = std::vector(three.begin(), three.end()),
           combine = std::move(combine)](const Window& window) -> Result<Samples> {
            FF_TRY(Samples first, grids[0].read(window));
            FF_TRY(const Samples second, grids[1].read(window));
            FF_TRY(const Samples third, grids[2].read(window));
            for (size_t i = 0; i < first.pixels.size(); ++i) {
              first.pixels[i] = combine({first.pixels[i], second.pixels[i], third.pixels[i]});
            }
            return first;
          }};
}

Grid voidWhereZero(Grid values, Grid mask) {
  const ivec2 size = values.size;
  return {size, [values = std::move(values), mask = std::move(mask)](const Window& window) -> Result<Samples> {
            FF_TRY(Samples samples, values.read(window));
            FF_TRY(const Samples valid, mask.read(window));
            for (size_t i = 0; i < samples.pixels.size(); ++i) {
              if (valid.pixels[i] == 0) samples.pixels[i] = NAN;
            }
            return samples;
          }};
}

Status forEachBand(const Grid& grid, int multiple, const std::function<void(const Samples&, int)>& visit) {
  const int rows = divideRoundingUp(256, multiple) * multiple;
  for (int first = 0; first < grid.size.y; first += rows) {
    FF_TRY(const Samples band, grid.read({{0, first}, {grid.size.x, std::min(first + rows, grid.size.y)}}));
    visit(band, first);
  }
  return {};
}

Status forEachInParallel(int count, const std::function<Status(int)>& work) {
  Status outcome;
  std::atomic<bool> failed = false;
  isolated([&] {
    parallelFor(count, [&](int i) {
      if (failed) return;
      if (Status status = work(i); !status && !failed.exchange(true)) outcome = std::move(status);
    });
  });
  return outcome;
}

Result<Samples> readInPieces(const Window& window, int side,
                             const std::function<Result<Samples>(const Window&)>& make) {
  Samples samples(window.size());
  const ivec2 pieces = divideRoundingUp(window.size(), ivec2(side));
  FF_CHECK(forEachInParallel(pieces.x * pieces.y, [&](int i) -> Status {
    const ivec2 first = window.first + ivec2(i % pieces.x, i / pieces.x) * side;
    FF_TRY(const Samples piece, make(Window{first, first + side}.within(window)));
    copyOverlap(piece, first, samples, window.first);
    return {};
  }));
  return samples;
}

}  // namespace farfield::import
