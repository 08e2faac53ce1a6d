#include "import/elevation/grid_summary.h"

namespace farfield::import {

Result<GridSummary> summaryOf(const Grid& grid) {
  GridSummary found;
  double rises = 0;
  FF_CHECK(forEachBand(grid, 1, [&](const Samples& band, int) {
    for (const float value : band.pixels) {
      found.low = value < found.low ? value : found.low;
      found.high = value > found.high ? value : found.high;
    }
    for (int y = 1; y < band.size.y; y += 4) {
      for (int x = 1; x < band.size.x; ++x) {
        const double rise = glm::length(dvec2(band.at(x - 1, y), band.at(x, y - 1)) - double(band.at(x, y)));
        if (!std::isfinite(rise)) continue;
        found.meanRise += rise;
        ++rises;
      }
    }
  }));
  found.meanRise /= std::max(rises, 1.0);
  return found;
}

double roughly(double value) {
  if (value == 0) return 0;
  const double unit = std::pow(10, std::floor(std::log10(std::abs(value))) - 2);
  return std::round(value / unit) * unit;
}

}  // namespace farfield::import
