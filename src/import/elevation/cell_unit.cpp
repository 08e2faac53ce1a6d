#include "import/elevation/cell_unit.h"

#include "import/elevation/grid_summary.h"

namespace farfield::import {
namespace {

/// Mean gradients, with the cells taken as metres. No surface is steeper than the first throughout. In degrees, the
/// second is a rise of 20 cm in a kilometre, and even a delta has more.
constexpr double kSteepestGround = 5, kFlattestInDegrees = 20;
/// Cells of level ground, which has no slope to tell by, are metres from this size.
constexpr double kSmallestLevelCell = 0.1;

/// Nothing if the slopes cannot tell.
Result<std::optional<bool>> isInDegrees(const SourceHeights& source) {
  if (!source.placement->fitsDegrees(source.metres.size)) return std::optional(false);
  FF_TRY(const GridSummary found, summaryOf(source.metres));
  const double cell = source.placement->cellSize(), gradient = found.meanRise / cell;
  if (gradient >= kFlattestInDegrees) return std::optional(true);
  const bool inMetres =
      gradient <= kSteepestGround && (gradient > 0 || cell >= kSmallestLevelCell || found.low > found.high);
  return inMetres ? std::optional(false) : std::nullopt;
}

}  // namespace

Status settleCellUnit(SourceHeights& source, std::optional<double> spacing, const Progress& progress) {
  if (!source.placement || !source.placement->crs.empty()) return {};
  FF_TRY(const std::optional<bool> degrees, isInDegrees(source));
  if (degrees.value_or(false)) {
    progress.assume("the file names no coordinate system, and its slopes make sense only in degrees (--crs).",
                    {"terrain.crs"});
    return source.placement->assignCrs(kLonLat);
  }
  if (spacing) {
    // Cell sizes without a coordinate system are often a writer's default.
    source.placement.reset();
    source.spacing = *spacing;
  } else if (!degrees) {
    const double cell = source.placement->cellSize();
    return fail("it names no coordinate system, and its slopes do not tell whether its cells of ", cell,
                " are degrees or metres. Give --crs EPSG:4326 for degrees, or --spacing ", cell, " for metres.");
  }
  return {};
}

}  // namespace farfield::import
