#pragma once

#include <functional>
#include <span>

#include "core/image.h"
#include "core/result.h"

namespace farfield::import {

/// A rectangle of samples; `end` is just past it.
struct Window {
  ivec2 first{0}, end{0};

  [[nodiscard]] ivec2 size() const { return end - first; }
  [[nodiscard]] bool empty() const { return end.x <= first.x || end.y <= first.y; }
  [[nodiscard]] double area() const { return empty() ? 0 : double(size().x) * size().y; }
  [[nodiscard]] Window grown(int margin) const { return {first - margin, end + margin}; }
  [[nodiscard]] Window within(const Window& other) const { return {max(first, other.first), min(end, other.end)}; }
};

using Samples = Raster<float>;

/// Samples that may be too many for memory. NaN marks a void.
struct Grid {
  ivec2 size{0};
  /// From any thread. The window lies within the grid. Files are read fastest in wide bands, from the top down.
  std::function<Result<Samples>(const Window&)> read;

  explicit operator bool() const { return bool(read); }
  [[nodiscard]] Window whole() const { return {{0, 0}, size}; }
};

/// Refuses what is past the builder's limits.
Status checkGridSize(dvec2 size);

/// Refuses what this platform has no memory for. Natively, the disk holds the site.
Status checkRoomForGrid(dvec2 size);

/// Copies the part where the two overlap. Each raster's first sample lies at the place given.
void copyOverlap(const Samples& from, ivec2 fromFirst, Samples& to, ivec2 toFirst);

Grid gridInMemory(Samples samples);

/// The grid with `change` applied to each window as it is read.
Grid adjusted(Grid grid, std::function<Status(Samples&)> change);

/// The grid with `change` applied to each value.
template <class Change>
Grid eachValue(const Grid& grid, const Change& change) {
  return adjusted(grid, [change](Samples& samples) {
    for (float& value : samples.pixels) value = change(value);
    return Status();
  });
}

/// The grid, with errors that say which file they are about.
Grid labelled(Grid grid, std::string label);

/// `combine` is given one sample of each of the three grids.
Grid combined(std::span<const Grid> three, std::function<float(vec3)> combine);

Grid voidWhereZero(Grid values, Grid mask);

/// Reads the whole grid in bands whose height is a multiple of `multiple`.
Status forEachBand(const Grid& grid, int multiple, const std::function<void(const Samples&, int firstRow)>& visit);

/// Runs `work` for 0 to `count - 1` on all cores, and gives an error if any did.
Status forEachInParallel(int count, const std::function<Status(int)>& work);

/// Fills a window from pieces at most `side` wide and high, made on all cores.
Result<Samples> readInPieces(const Window& window, int side, const std::function<Result<Samples>(const Window&)>& make);

}  // namespace farfield::import
